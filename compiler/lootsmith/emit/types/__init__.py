"""Typed definitions of the bundles.

Each module here is an output language, named as `lootsmith types` takes it, with a function `render(model) -> str`.
`_model` works out the types for all of them. `lootsmith --help` imports this package, so it imports little.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ...host.packages import module_names

if TYPE_CHECKING:
    from ...project.compilation import Compilation


def languages() -> list[str]:
    return module_names(__name__)


def render_types(game: "Compilation", language: str) -> str:
    """The source text of the game's types, in one of `languages()`."""
    from ._model import build_model

    text: str = import_module(f"{__name__}.{language}").render(build_model(game))
    return text
