"""Finds the modules of a package by its folder, so that adding a rule, format, page or command is adding one file."""

import pkgutil
from importlib import import_module
from types import ModuleType


def module_names(package: str) -> list[str]:
    """The modules and packages directly inside a package, sorted. A name that starts with `_` is a helper."""
    found = pkgutil.iter_modules(import_module(package).__path__)
    return sorted(module.name for module in found if not module.name.startswith("_"))


def modules(package: str) -> list[ModuleType]:
    """Import each module that `module_names` lists."""
    return [import_module(f"{package}.{name}") for name in module_names(package)]
