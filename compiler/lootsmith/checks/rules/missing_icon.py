"""Reports an `icon` that names no image in the project's icon folder."""

from collections.abc import Iterator

from ...base.codes import warning
from ...base.findings import Finding, at_value, fault
from ...base.suggest import Speller
from ...base.wording import quote
from ...host.icons import icon_files, icon_name
from ...project.compilation import Compilation
from ..rule import Rule

CODE = warning(
    "missing-icon",
    "An `icon` names no image in the project's icon folder, or there is a folder `icons` that the project file "
    "does not name. Letter case counts, as it does on most web hosts.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    folder = game.project.site.icons
    if folder is None:
        yield from _unnamed_folder(game)
        return
    files = icon_files(folder)
    speller = Speller(files)
    for entry in game.finished():
        icon = entry.value.get("icon")
        if isinstance(icon, str) and icon and icon_name(icon) not in files:
            message = f"There is no image {quote(icon)} in the folder {quote(folder.name)}."
            hint = speller.hint(icon_name(icon), "Put the image there, or correct the name.")
            yield fault(CODE, at_value(entry.value.at["icon"]), message, hint, path=("icon",))


def _unnamed_folder(game: Compilation) -> Iterator[Finding]:
    """Without such a folder, `icon` may well be meant for the game's own engine."""
    first = next((entry for entry in game.finished() if "icon" in entry.value), None)
    if first and (game.project.folders[0] / "icons").is_dir():
        message = "The encyclopedia shows no icons, since the project file does not say where they are."
        hint = 'Add icons = "icons" under [site] in lootsmith.toml.'
        yield fault(CODE, at_value(first.value.at["icon"]), message, hint, path=("icon",))
