"""Reports a translation whose placeholders are not those of its source."""

from collections.abc import Iterator

from ...analysis.translations import mismatches
from ...base.codes import error
from ...base.findings import Finding, fault
from ...base.placeholders import Difference
from ...base.wording import listing, quote
from ...project.compilation import Compilation
from ..rule import Rule

CODE = error(
    "placeholder-mismatch",
    "A translation lacks a placeholder of its source, such as `{player}` or `%s`, or has one that the source lacks. "
    "The game could not fill it in, so the translation is not used.",
)
RULE = Rule(CODE)


@RULE.whole_game
def check(game: Compilation) -> Iterator[Finding]:
    for each in (each for file in game.translations for each in file.messages):
        for form, difference in () if each.is_obsolete or each.is_fuzzy else mismatches(each):
            yield fault(CODE, each.places[1 + form], *_wording(difference))


def _wording(difference: Difference) -> tuple[str, str]:
    if difference.is_reordered:
        hint = "Keep the order, or number them as they stand in the source: %1$s, %2$d."
        return "This translation has its placeholders in another order, and the game fills them in order.", hint
    lacking, added = (
        listing(map(quote, each), "and") if each else "" for each in (difference.lacking, difference.added)
    )
    if lacking and added:
        return f"This translation has {added} where its source has {lacking}.", f"Write {lacking}, untranslated."
    if lacking:
        return f"This translation lacks {lacking}, which its source has.", "Copy it in exactly. The game fills it in."
    return f"This translation has {added}, which its source lacks.", "Take it out, as the game would not fill it in."
