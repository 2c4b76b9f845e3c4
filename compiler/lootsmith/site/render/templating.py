"""Loads the built-in templates and a project's overrides, renders pages and macros, and reads static assets.

A project's templates may be a stranger's. They are read up front from their one folder, so a name that a template
asks for never reaches the disk, and they run in Jinja's sandbox.
"""

import traceback
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType, FrameType, MappingProxyType
from typing import Any, TypeVar

import jinja2
from jinja2 import nodes
from jinja2.runtime import Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from ...base import codes
from ...base.findings import Finding, Place, Unreadable
from ...base.model import Source
from ...host.paths import is_inside, shown_path
from ...host.resources import resource
from ...host.template_files import EXTRA_STYLE, built_in_names, usage
from .words import say, say_count

T = TypeVar("T")
BUILT_IN = "lootsmith/"  # Before a name, this means our template even where the project overrides it.
_PARTS = "parts.html"
_CALL_MACRO = "lootsmith_macro"


@cache
def _built_in() -> Mapping[str, str]:
    names = (*built_in_names(), "serve/missing.html")
    return MappingProxyType({name: (resource("templates") / name).read_text("utf-8") for name in names})


def asset_names() -> list[str]:
    return [name for name in _built_in() if not name.endswith(".html")]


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
        own = {name: source.text for name, source in self._overrides.items() if _is_page(name)}
        self.is_overridden = bool(own)
        self._environment = _environment(_Loader(own), self.is_overridden)
        self._environment.globals |= {_CALL_MACRO: self.macro, "say": say, "say_count": say_count}
        self._loaded: dict[str, jinja2.Template] = {}
        self._macros: dict[str, Callable[..., Markup]] = {}
        for name in own:  # So that a mistake is found even in one that no page uses yet.
            self._report_errors(self._template, name)

    def asset(self, name: str) -> str:
        text = self._overrides[name].text if name in self._overrides else _built_in()[name]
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
        return self._report_errors(self._macros[name], *arguments, **named)

    def _find_macro(self, name: str) -> Callable[..., Markup]:
        macro: Callable[..., Markup] = getattr(self._template(_PARTS).module, name)
        return _ignoring_later_arguments(macro) if self.has(_PARTS) and isinstance(macro, Macro) else macro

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
        likeliest = _PARTS if self.has(_PARTS) else min(filter(_is_page, self._overrides))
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


def _is_page(name: str) -> bool:
    return name.endswith(".html")


def _override_names(folder: Path) -> list[str]:
    files = sorted([*folder.glob("*"), *folder.glob("kinds/*.html")])
    names = (file.relative_to(folder).as_posix() for file in files)
    own = [name for name in names if _is_page(name) or name == EXTRA_STYLE or name in _built_in()]
    used = usage(folder, (file.stem for file in folder.glob("kinds/*.html")))
    return list(dict.fromkeys([*own, *filter(_is_page, [*used.named, *used.computed])]))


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


class _Loader(jinja2.BaseLoader):
    """Gives a project's template if it has one of that name, or else the built-in one."""

    def __init__(self, overrides: Mapping[str, str]) -> None:
        built_in = {name: text for name, text in _built_in().items() if _is_page(name)}
        self._texts = {**built_in, **overrides, **{BUILT_IN + name: text for name, text in built_in.items()}}
        if _PARTS in overrides:  # It starts with all of our macros, put on its first line to keep its line numbers.
            start = f'{{% import "{BUILT_IN}{_PARTS}" as lootsmith_parts %}}'
            start += "".join(f"{{% set {name} = lootsmith_parts.{name} %}}" for name in _macro_names())
            self._texts[_PARTS] = start + overrides[_PARTS]

    def load(
        self, environment: jinja2.Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> jinja2.Template:
        if name not in self._texts:
            raise jinja2.TemplateNotFound(name)
        code = _compile(name, self._texts[name], environment.sandboxed)
        return environment.template_class.from_code(environment, code, globals or {})


@lru_cache(256)
def _compile(name: str, text: str, is_sandboxed: bool) -> CodeType:
    """Cached, since compiling takes longer than making a page. Code holds no state, so sites can share it."""
    environment = _environment(None, is_sandboxed)
    if name != BUILT_IN + _PARTS:
        return environment.compile(text, name, name)
    # Jinja ties a call to the macro in the same file. Ours look the name up instead, to find a project's own.
    tree = environment.parse(text, name, name)
    for call in list(tree.find_all(nodes.Call)):
        if isinstance(call.node, nodes.Name) and call.node.name in _macro_names():
            call.args.insert(0, nodes.Const(call.node.name, environment=environment))
            call.node.name = _CALL_MACRO
    return environment.compile(tree, name, name)


@cache
def _macro_names() -> tuple[str, ...]:
    return tuple(macro.name for macro in _environment(None, False).parse(_built_in()[_PARTS]).find_all(nodes.Macro))


def _environment(loader: jinja2.BaseLoader | None, is_sandboxed: bool) -> jinja2.Environment:
    environment = (ImmutableSandboxedEnvironment if is_sandboxed else jinja2.Environment)(
        loader=loader,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    # These two are random, and the same content must give the same bytes.
    del environment.globals["lipsum"], environment.filters["random"]
    return environment
