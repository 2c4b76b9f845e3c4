"""The words that the site's scripts show. The scripts hold none, and ask for each whole phrase by its key."""

from ..render.context import Context
from .scripts import data_script

WORDS_SCRIPT = "words.js"
_LOCALE = "en"  # How the pages write numbers, which lists read back in order to sort.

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
    words = data_script("words", {"locale": _LOCALE, "phrases": _PHRASES})
    return "\n".join((context.templates.asset("page.js"), words, context.templates.asset(WORDS_SCRIPT)))
