"""Our templates and a project's overrides go in; prepared rows are turned into HTML, and static files are read.

A project's templates may be a stranger's. They are read up front from their one folder, so a name that a template
asks for never reaches the disk, and they run in Jinja's sandbox.
"""

import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from ...base import codes
from ...base.findings import Finding, Place, Unreadable
from ...base.model import Source
from ...host.paths import is_inside, shown_path
from ...host.resources import resource

T = TypeVar("T")
BUILT_IN = "lootsmith/"  # Before a name, this means our template even where the project overrides it.
_EXTRA_STYLE = "extra.css"


@cache
def _built_in() -> dict[str, str]:
    files = sorted(resource("templates").iterdir())
    return {file.name: file.read_text("utf-8") for file in files if file.suffix in (".html", ".css", ".js", ".svg")}


def asset_names() -> list[str]:
    return [name for name in _built_in() if not name.endswith(".html")]


def template_faults(folder: Path) -> list[Finding]:
    """The first mistake in each of a project's templates that can be found without making a page."""
    with suppress(Unreadable):  # Together first, since a site can then reuse what was compiled.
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
    def __init__(self, folder: Path | None, only: Sequence[str] = ()) -> None:
        self._overrides = {name: _read(folder, name) for name in only or _override_names(folder)} if folder else {}
        own = tuple((name, source.text) for name, source in self._overrides.items() if name.endswith(".html"))
        self.is_overridden = bool(own)
        self._environment = _environment(own)
        self._loaded: dict[str, jinja2.Template] = {}
        self._macros: dict[str, Callable[..., Markup]] = {}
        for name, _ in own:  # So that a mistake is found even in one that no page uses yet.
            self._guarded(self._template, name)

    def asset(self, name: str) -> str:
        text = self._overrides[name].text if name in self._overrides else _built_in()[name]
        if name == "style.css" and _EXTRA_STYLE in self._overrides:
            text += "\n" + self._overrides[_EXTRA_STYLE].text
        return text

    def has(self, name: str) -> bool:
        return name in self._overrides

    def page(self, name: str, values: dict[str, Any]) -> str:
        return self._guarded(lambda: self._template(name).render(values))

    def part(self, macro: str, *arguments: Any) -> Markup:
        """Call a macro of parts.html, or ours where the project's own parts.html does not define it."""
        if macro not in self._macros:
            self._macros[macro] = self._guarded(self._macro, macro)
        return self._guarded(self._macros[macro], *arguments)

    def _macro(self, name: str) -> Callable[..., Markup]:
        own = getattr(self._template("parts.html").module, name, None)
        found: Callable[..., Markup] = own or getattr(self._template(BUILT_IN + "parts.html").module, name)
        return found

    def _template(self, name: str) -> jinja2.Template:
        if name not in self._loaded:
            self._loaded[name] = self._environment.get_template(name)
        return self._loaded[name]

    def _guarded(self, work: Callable[..., T], *arguments: Any) -> T:
        try:
            return work(*arguments)
        except Exception as error:  # A template can raise anything that Python can.
            if not self.is_overridden:
                raise
            raise self._blame(error) from None

    def _blame(self, error: Exception) -> Unreadable:
        """Point at the innermost line of the project's own that was running."""
        lines = [_template_line(frame, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        own = [(name, line) for name, line in lines if name in self._overrides]
        likeliest = "parts.html" if self.has("parts.html") else min(filter(_is_page, self._overrides))
        name, line = own[-1] if own else (likeliest, 1)
        reason = f"there is no template '{error}'" if isinstance(error, jinja2.TemplateNotFound) else str(error)
        source = self._overrides[name]
        return Unreadable(
            codes.SYNTAX,
            Place(source, source.offset(line, 1)),
            f"This template cannot be rendered: {(reason or type(error).__name__).rstrip('.')}.",
            "Fix it, or delete the file to go back to the built-in template.",
        )


def _template_line(frame: FrameType, line: int) -> tuple[str, int]:
    """Jinja translates the line numbers of a page that it renders, but not those of a macro called from Python."""
    template = frame.f_globals.get("__jinja_template__")
    return frame.f_code.co_filename, template.get_corresponding_lineno(line) if template else line


def _is_page(name: str) -> bool:
    return name.endswith(".html")


def _override_names(folder: Path) -> list[str]:
    files = sorted([*folder.glob("*"), *folder.glob("kinds/*.html")])
    names = (file.relative_to(folder).as_posix() for file in files)
    return [name for name in names if _is_page(name) or name == _EXTRA_STYLE or name in _built_in()]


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


@lru_cache(4)
def _environment(overrides: tuple[tuple[str, str], ...]) -> jinja2.Environment:
    """Kept between sites, since compiling the templates takes longer than making a page."""
    ours = {name: text for name, text in _built_in().items() if _is_page(name)}
    texts = ours | dict(overrides) | {BUILT_IN + name: text for name, text in ours.items()}
    environment = (ImmutableSandboxedEnvironment if overrides else jinja2.Environment)(
        loader=jinja2.FunctionLoader(lambda name: (texts[name], name, None) if name in texts else None),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    # The same content gives the same bytes.
    del environment.globals["lipsum"], environment.filters["random"]
    return environment
