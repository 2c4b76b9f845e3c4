"""The base of every error that the runtime raises."""


class LootsmithError(Exception):
    """Catch this to catch anything that the rules refuse."""


class NoAnswerError(LootsmithError):
    """Arithmetic has no answer for the stats at hand, as when it divides by one that is 0. A skill then refuses."""
