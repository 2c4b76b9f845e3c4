"""Chooses the images, fonts, scripts and style sheets of a project's templates folder that are published."""

from pathlib import Path

from ...host.template_files import ASSETS, EXTRA_STYLE, built_in_names, usage
from ...project.compilation import Compilation
from .redact import public_files


def own_assets(game: Compilation) -> dict[str, Path]:
    """By their paths on the site. One that takes the place of a built-in file is not among them."""
    folder = game.project.site.templates
    if folder is None:
        return {}
    used = usage(folder, game.entries)
    files = used.named | {name: used.computed[name] for name in public_files(game, used.computed)}
    return {
        f"assets/{name}": file
        for name, file in files.items()
        if name.lower().endswith(ASSETS) and name not in (*built_in_names(), EXTRA_STYLE)
    }
