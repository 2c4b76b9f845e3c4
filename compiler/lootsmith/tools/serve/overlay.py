"""The bar that the preview adds to each page: the latest findings, and the script that reloads the page."""

from collections.abc import Sequence
from functools import cache

from markupsafe import Markup

from ...base.findings import Finding
from ...host.resources import resource
from ...report.text import render_text, summary

_GROUPS_SHOWN = 30  # Of errors, and again of warnings, since a warning is often the cause of an error.
_STALE = " This is the last good version of the page."


def with_overlay(page: bytes, version: str, findings: Sequence[Finding], entry_count: int, is_stale: bool) -> bytes:
    errors = [finding for finding in findings if finding.severity == "error"]
    warnings = [finding for finding in findings if finding.severity != "error"]
    overlay = _file("overlay.html").format(
        version=version,
        severity="error" if errors else "warning",
        state="open" if errors else "" if warnings else "hidden",
        title=summary(findings, entry_count).splitlines()[-1] + _STALE * is_stale,
        report="".join(render_text(each, most=_GROUPS_SHOWN) for each in (errors, warnings)),
        style=_file("overlay.css"),
        script=_file("overlay.js"),
    )
    before, end, after = page.rpartition(b"</body>") if b"</body>" in page else (page, b"", b"")
    return before + overlay.encode(errors="backslashreplace") + end + after


@cache
def _file(name: str) -> Markup:
    return Markup((resource("templates") / "serve" / name).read_text("utf-8"))
