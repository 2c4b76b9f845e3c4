"""The base of every error that the runtime raises."""


class LootsmithError(Exception):
    """Catch this to catch anything that the rules refuse."""
