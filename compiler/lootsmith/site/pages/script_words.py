"""The words that the site's scripts show. The scripts hold none, and ask for each whole phrase by its key."""

from ...base.languages import ENGLISH
from ..render.context import Context
from ..render.language import current_language
from ..render.words import phrase
from .scripts import data_script

WORDS_SCRIPT = "words.js"
# Lists read numbers back in order to sort. A browser may not know the language, or may have other separators for it.
_NUMBER_IN = """lootsmith.numberIn = (text) =>
  +text.replaceAll(lootsmith.separators[0], "").replace(lootsmith.separators[1], ".").replace("\\u2212", "-");
"""

# No phrase changes with its count, so that none needs plural forms.
_PHRASES = {
    "theme": "Switch between light and dark",
    "search": "Search",
    "results": "Results",
    "searchFailed": "Search could not be loaded. Type to try again.",
    "nothingFound": "Nothing matches.",
    "found": "{count} found",
    "partlyFound": "{count} found with some of these words",
    "seeAll": "See all results",
    "allKinds": "All",
    "kindCount": "{kind} ({count})",
    "allRows": "{count} in all",
    "someRows": "{count} of {total}",
    "filters": "Filters",
    "sortBy": "Sort by",
    "compareItem": "Compare {name}",
    "compareTicked": "Compare {count}",
    "removeItem": "Remove {name}",
    "clearTicks": "Clear ticks",
    "sideBySide": "Side by side",
    "close": "Close",
    "compareFailed": "The figures could not be loaded.",
    "tryAgain": "Try again",
}


def page_script(context: Context) -> str:
    """The script that every page loads first. With the words in it, no page repeats them or needs another tag."""
    language = current_language()
    locale = language.locale.language if language.locale else ENGLISH
    if language.locale and language.locale.territory:
        locale += f"-{language.locale.territory}"
    words = data_script("words", {"locale": locale, "phrases": {key: phrase(each) for key, each in _PHRASES.items()}})
    parts = [context.templates.asset("page.js"), words, context.templates.asset(WORDS_SCRIPT)]
    if language.locale:
        parts += data_script("separators", language.separators), _NUMBER_IN
    return "\n".join(parts)
