"""Compiles the built-in templates and a project's overrides, so that each set of macros can call the other's."""

import re
from collections.abc import Mapping, MutableMapping
from functools import cache, lru_cache
from types import CodeType, MappingProxyType
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ...host.resources import resource
from ...host.template_files import built_in_names
from .language import current_language
from .markup import as_html

BUILT_IN = "lootsmith/"  # Before a name, this means our template even where the project overrides it.
PARTS = "parts.html"
_PLAIN_PHRASE = re.compile(r'\{\{ say\("([^"<>&{}\\]*)"\) \}\}')
CALL_MACRO = "lootsmith_macro"


@cache
def built_in_texts() -> Mapping[str, str]:
    names = (*built_in_names(), "serve/missing.html")
    return MappingProxyType({name: (resource("templates") / name).read_text("utf-8") for name in names})


def is_page(name: str) -> bool:
    return name.endswith(".html")


class Loader(jinja2.BaseLoader):
    """Gives a project's template if it has one of that name, or else the built-in one."""

    def __init__(self, overrides: Mapping[str, str]) -> None:
        built_in = {name: text for name, text in built_in_texts().items() if is_page(name)}
        if current_language().is_untranslated:  # Plain text is quicker than a call on every page.
            built_in = {name: _PLAIN_PHRASE.sub(r"\1", text) for name, text in built_in.items()}
        self._texts = {**built_in, **overrides, **{BUILT_IN + name: text for name, text in built_in.items()}}
        if PARTS in overrides:  # It starts with all of our macros, put on its first line to keep its line numbers.
            start = f'{{% import "{BUILT_IN}{PARTS}" as lootsmith_parts %}}'
            start += "".join(f"{{% set {name} = lootsmith_parts.{name} %}}" for name in _macro_names())
            self._texts[PARTS] = start + overrides[PARTS]

    def load(
        self, environment: jinja2.Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> jinja2.Template:
        if name not in self._texts:
            raise jinja2.TemplateNotFound(name)
        code = _compile(name, self._texts[name], environment.sandboxed)
        template = environment.template_class.from_code(environment, code, dict(globals or {}))
        # Jinja's generated code calls `escape` for every value. If it stops using that name, pages are only slower.
        template.root_render_func.__globals__["escape"] = as_html
        return template


@lru_cache(256)
def _compile(name: str, text: str, is_sandboxed: bool) -> CodeType:
    """Cached, since compiling takes longer than making a page. Code holds no state, so sites can share it."""
    environment = new_environment(None, is_sandboxed)
    if name != BUILT_IN + PARTS:
        return environment.compile(text, name, name)
    # Jinja ties a call to the macro in the same file. Ours look the name up instead, to find a project's own.
    tree = environment.parse(text, name, name)
    for call in list(tree.find_all(nodes.Call)):
        if isinstance(call.node, nodes.Name) and call.node.name in _macro_names():
            call.args.insert(0, nodes.Const(call.node.name, environment=environment))
            call.node.name = CALL_MACRO
    return environment.compile(tree, name, name)


@cache
def _macro_names() -> tuple[str, ...]:
    return tuple(
        macro.name for macro in new_environment(None, False).parse(built_in_texts()[PARTS]).find_all(nodes.Macro)
    )


def new_environment(loader: jinja2.BaseLoader | None, is_sandboxed: bool) -> jinja2.Environment:
    environment = (ImmutableSandboxedEnvironment if is_sandboxed else jinja2.Environment)(
        loader=loader,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
    )
    # These two are random, and the same content must give the same bytes.
    del environment.globals["lipsum"], environment.filters["random"]
    return environment
