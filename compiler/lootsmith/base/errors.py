"""The compiler's one exception. Mistakes in content are findings, and are never raised."""


class UsageError(Exception):
    """A path that was given does not exist, or the output folder cannot be written."""
