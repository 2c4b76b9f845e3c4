"""Loads the built-in templates and a project's overrides, renders pages and macros, and reads static assets.

A project's templates may be a stranger's. They are read up front from their one folder, so a name that a template
asks for never reaches the disk, and they run in Jinja's sandbox.
"""

import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

import jinja2
from jinja2.runtime import Macro
from markupsafe import Markup

from ...base import codes
from ...base.findings import Finding, Place, Unreadable
from ...base.model import Source
from ...host.paths import is_inside, shown_path
from ...host.template_files import EXTRA_STYLE, usage
from .template_loader import CALL_MACRO, PARTS, Loader, built_in_texts, is_page, new_environment
from .words import say, say_count

T = TypeVar("T")


def asset_names() -> list[str]:
    return [name for name in built_in_texts() if not name.endswith(".html")]


def template_faults(folder: Path) -> list[Finding]:
    """The first mistake in each of a project's templates that can be found without making a page."""
    with suppress(Unreadable):  # Usually there are none, and one pass shows that.
        Templates(folder)
        return []
    findings = []
    for name in _override_names(folder):
        try:
            Templates(folder, [name])
        except Unreadable as error:
            findings.append(error.finding)
    return findings


class Templates:
    def __init__(self, folder: Path | None, only: Iterable[str] = ()) -> None:
        self._overrides = {name: _read(folder, name) for name in only or _override_names(folder)} if folder else {}
        own = {name: source.text for name, source in self._overrides.items() if is_page(name)}
        self.is_overridden = bool(own)
        self._environment = new_environment(Loader(own), self.is_overridden)
        self._environment.globals |= {CALL_MACRO: self.macro, "say": say, "say_count": say_count}
        self._loaded: dict[str, jinja2.Template] = {}
        self._macros: dict[str, Callable[..., Markup]] = {}
        for name in own:  # So that a mistake is found even in one that no page uses yet.
            self._report_errors(self._template, name)

    def asset(self, name: str) -> str:
        text = self._overrides[name].text if name in self._overrides else built_in_texts()[name]
        if name == "style.css" and EXTRA_STYLE in self._overrides:
            text += "\n" + self._overrides[EXTRA_STYLE].text
        return text

    def has(self, name: str) -> bool:
        return name in self._overrides

    def page(self, name: str, values: dict[str, Any]) -> str:
        return self._report_errors(lambda: self._template(name).render(values))

    def macro(self, name: str, /, *arguments: Any, **named: Any) -> Markup:
        """Call a macro of parts.html, or ours where the project's own parts.html does not define it."""
        if name not in self._macros:
            self._macros[name] = self._report_errors(self._find_macro, name)
        if self.is_overridden:
            return self._report_errors(self._macros[name], *arguments, **named)
        return self._macros[name](*arguments, **named)

    def _find_macro(self, name: str) -> Callable[..., Markup]:
        macro: Callable[..., Markup] = getattr(self._template(PARTS).module, name)
        return _ignoring_later_arguments(macro) if self.has(PARTS) and isinstance(macro, Macro) else macro

    def _template(self, name: str) -> jinja2.Template:
        if name not in self._loaded:
            self._loaded[name] = self._environment.get_template(name)
        return self._loaded[name]

    def _report_errors(self, work: Callable[..., T], /, *arguments: Any, **named: Any) -> T:
        try:
            return work(*arguments, **named)
        except Unreadable:  # From a macro that this one called.
            raise
        except Exception as error:  # A template can raise anything that Python can.
            if not self.is_overridden:
                raise
            raise self._locate_error(error) from None

    def _locate_error(self, error: Exception) -> Unreadable:
        """A finding at the innermost line of a project's template that was running."""
        lines = [_template_line(frame, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        own = [(name, line) for name, line in lines if name in self._overrides]
        likeliest = PARTS if self.has(PARTS) else min(filter(is_page, self._overrides))
        name, line = own[-1] if own else (likeliest, 1)
        reason = f"there is no template '{error}'" if isinstance(error, jinja2.TemplateNotFound) else str(error)
        source = self._overrides[name]
        return Unreadable(
            codes.SYNTAX,
            Place(source, source.offset(line, 1)),
            f"This template cannot be rendered: {(reason or type(error).__name__).rstrip('.')}.",
            "Fix it, or delete the file to go back to the built-in template.",
        )


def _ignoring_later_arguments(macro: Macro) -> Callable[..., Markup]:
    """A macro that was copied from an earlier version does not take the arguments that have been added since."""

    def call(*arguments: Any, **named: Any) -> Markup:
        names = named if macro.catch_kwargs else (*macro.arguments, "caller")
        known = {key: value for key, value in named.items() if key in names}
        return Markup(macro(*arguments[: None if macro.catch_varargs else len(macro.arguments)], **known))

    return call


def _template_line(frame: FrameType, line: int) -> tuple[str, int]:
    """Jinja translates the line numbers of a page that it renders, but not those of a macro called from Python."""
    template = frame.f_globals.get("__jinja_template__")
    return frame.f_code.co_filename, template.get_corresponding_lineno(line) if template else line


def _override_names(folder: Path) -> list[str]:
    files = sorted([*folder.glob("*"), *folder.glob("kinds/*.html")])
    names = (file.relative_to(folder).as_posix() for file in files)
    own = [name for name in names if is_page(name) or name == EXTRA_STYLE or name in built_in_texts()]
    used = usage(folder, (file.stem for file in folder.glob("kinds/*.html")))
    return list(dict.fromkeys([*own, *filter(is_page, [*used.named, *used.computed])]))


def _read(folder: Path, name: str) -> Source:
    file = folder / name
    source = Source(shown_path(file), name)
    if not is_inside(file, folder) or not file.is_file():
        raise Unreadable(codes.UNREADABLE_FILE, Place(source, 0), "This is not a file inside the templates folder.")
    try:
        source.text = file.read_text("utf-8-sig")
    except (OSError, UnicodeDecodeError):
        raise Unreadable(codes.UNREADABLE_FILE, Place(source, 0), "This cannot be read as UTF-8 text.") from None
    return source
