"""The rules that judge content, one to a file."""

from ...base.codes import CODES, Code


def known_codes() -> dict[str, Code]:
    """Every code that a finding can have, by name."""
    return CODES
