"""Reports a file in the project's templates folder that the encyclopedia does not use."""

from collections.abc import Iterator

from ...base.codes import warning
from ...base.findings import Finding, Place, fault
from ...base.model import Source
from ...base.suggest import Speller
from ...host.paths import is_inside, printable, shown_path
from ...host.template_files import ASSETS, EXTRA_STYLE, built_in_names, usage
from ...project.compilation import Compilation
from ..rule import Rule

CODE = warning(
    "unused-template",
    "A file in the templates folder replaces no built-in file, and no template or style sheet that is used names it. "
    "It has no effect, and is not published. Letter case counts, as it does on most web hosts.",
)
RULE = Rule(CODE)
_NOTES = (".md", ".txt", "readme", "license", "licence", "~")  # Such as a font's licence, or an editor's backup.


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    project = game.project
    folder, icons = project.site.templates, project.site.icons
    if folder is None or not game.is_whole or any(is_inside(layer, folder) for layer in project.folders):
        return
    kinds = [*project.kinds, *game.entries]
    speller = Speller([*built_in_names(), EXTRA_STYLE, *(f"kinds/{kind}.html" for kind in kinds)])
    for name, file in usage(folder, kinds).unused.items():
        if name.lower().endswith(_NOTES) or (icons and file.is_relative_to(icons)):
            continue
        if not is_inside(file, folder):
            hint = "It is a link that leads out of the folder. Copy what it leads to."
        elif name.lower().endswith((".html", *ASSETS)):
            hint = speller.hint(name, f"Name it in a template or in {EXTRA_STYLE}, or delete it.")
        else:
            hint = "Only templates, style sheets, scripts, images and fonts can be used. Move it elsewhere."
        place = Place(Source(shown_path(file), printable(name)), 0)
        yield fault(CODE, place, "Nothing uses this file in the templates folder.", hint)
