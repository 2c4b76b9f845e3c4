"""Describes what is public, one fact to a line, and compares two such descriptions.

`python tests/public_surface.py` prints the lines for whichever Lootsmith is on the path.
"""

import ast
import inspect
import re
import textwrap
from collections import defaultdict
from enum import Enum
from inspect import Parameter, Signature
from pathlib import Path

import click

import lootsmith
import lootsmith.runtime
from lootsmith.cli import main

_SPECIAL_METHODS = ("__bool__", "__getitem__", "__iter__", "__len__")
_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def describe():
    """Every public name, signature, command, flag and template name."""
    return {*describe_module(lootsmith), *describe_module(lootsmith.runtime), *describe_command(main), *_templates()}


def describe_module(module):
    yield f"module {module.__name__}"
    for name in module.__all__:
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.ismodule(value):
            yield from describe_module(value)
        elif inspect.isclass(value):
            yield from _describe_class(path, value)
        elif callable(value):
            yield f"function {path}{_format(inspect.signature(value))}"
        else:
            yield f"value {path}"


def _describe_class(path, cls):
    yield f"class {path}"
    own = [base for base in cls.__mro__ if base.__module__.split(".")[0] == cls.__module__.split(".")[0]]
    for base in cls.__mro__[1:-1]:
        if base not in own or _is_exported(base):
            yield f"base {path}: {base.__name__}"
    if issubclass(cls, Enum):
        yield from (f"member {path}.{name} = {member.value!r}" for name, member in cls.__members__.items())
        return
    has_constructor = any("__init__" in vars(base) or "__new__" in vars(base) for base in own)
    if has_constructor and not getattr(cls, "_is_protocol", False):
        yield f"constructor {path}{_format(inspect.signature(cls))}"
    elif not issubclass(cls, Exception) and not getattr(cls, "_is_protocol", False):
        yield f"constructor {path}()"
    for name in {name for base in own for name in _member_names(base)}:
        if name.startswith("_") and name not in _SPECIAL_METHODS:
            continue
        member = getattr(cls, name, None)
        if inspect.isroutine(member):
            yield f"method {path}.{name}{_format(inspect.signature(member))}"
        else:
            yield f"attribute {path}.{name}"


def _is_exported(cls):
    modules = [lootsmith, lootsmith.runtime, *filter(inspect.ismodule, vars(lootsmith.runtime).values())]
    public = [module for module in modules if "._" not in module.__name__]
    return any(cls.__name__ in getattr(module, "__all__", ()) for module in public)


def _member_names(cls):
    """What the class defines or annotates, and what its methods assign to `self`."""
    yield from vars(cls)
    yield from inspect.get_annotations(cls)
    for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(cls)))):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self":
            yield node.attr


def _format(signature):
    """The signature without annotations and private parameters, in a form that `_parse` reads."""
    parameters = [
        each.replace(annotation=Parameter.empty, default=_literal(each.default))
        for each in signature.parameters.values()
        if not each.name.startswith("_")
    ]
    return str(Signature(parameters))


def _literal(default):
    """A default that is not a literal is recorded by its name, or else by the name of its type."""
    if default is Parameter.empty or default is None or type(default) in (bool, int, float, str, tuple):
        return default
    return f"<{getattr(default, '__name__', type(default).__name__)}>"


def describe_command(command, path="lootsmith", parent=None):
    """A command's arguments and required options are written as a signature, so that the same rules apply to them."""
    parameters, context = [], click.Context(command, parent, **command.context_settings)
    for each in command.get_params(context):
        details = each.to_info_dict()
        if isinstance(each, click.Argument):
            kind = Parameter.VAR_POSITIONAL if each.nargs < 0 else Parameter.POSITIONAL_ONLY
            is_optional = not each.required and each.nargs > 0
            parameters.append(Parameter(each.name, kind, default=each.default if is_optional else Parameter.empty))
            yield from (f"choice {path} {choice}" for choice in details["type"].get("choices", ()))
            continue
        if each.required:
            parameters.append(Parameter(each.name, Parameter.KEYWORD_ONLY))
        for flag in (*each.opts, *each.secondary_opts):
            yield f"flag {path} {flag}{'' if each.is_flag else ' VALUE'}{' ...' if each.multiple else ''}"
            yield from (f"choice {path} {flag} {choice}" for choice in details["type"].get("choices", ()))
            if not each.is_flag and details["default"] is not None:
                yield f"default {path} {flag} {details['default']}"
    yield f"command {path}{Signature(sorted(parameters, key=lambda each: each.kind))}"
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from describe_command(command.get_command(context, name), f"{path} {name}", context)


def _templates():
    """The built-in files that the manual names, which a project may replace or extend."""
    checkout = Path(lootsmith.__file__).parents[2]
    manual = (checkout / "docs" / "encyclopedia.md").read_text(encoding="utf-8")
    for name in re.findall(r"`(\w+\.\w+)`", manual):
        if (checkout / "templates" / name).is_file():
            yield f"template {name}"


def broken(promised, current):
    """The promised lines that no longer hold. A signature holds while every call that it allowed means the same."""
    signatures = defaultdict(list)
    for line in current:
        if "(" in line:
            signatures[line.partition("(")[0]].append(_parse(line))
    return sorted(
        line
        for line in set(promised) - set(current)
        if not any(_is_compatible(_parse(line), new) for new in signatures[line.partition("(")[0]])
    )


def _parse(line):
    return list(inspect.signature(eval(f"lambda {line.partition('(')[2][:-1]}: None", {})).parameters.values())


def _is_compatible(old, new):
    matched = set()
    for position, before in enumerate(old):
        if before.kind in _VARIADIC:
            candidates = [each for each in new if each.kind == before.kind]
        elif before.kind == Parameter.KEYWORD_ONLY:
            candidates = [each for each in new if each.kind in (before.kind, Parameter.POSITIONAL_OR_KEYWORD)]
        else:
            kinds = (before.kind, Parameter.POSITIONAL_OR_KEYWORD)
            candidates = [each for each in new[position : position + 1] if each.kind in kinds]
        if before.kind in (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY):
            candidates = [each for each in candidates if each.name == before.name]
        if not candidates:
            return False
        (after,) = candidates
        if before.default is not Parameter.empty and repr(after.default) != repr(before.default):
            return False
        if before.kind == Parameter.VAR_POSITIONAL and new.index(after) != position:
            return False  # A parameter before it would take the first of its values.
        matched.add(after.name)
    return all(each.name in matched or each.default is not Parameter.empty or each.kind in _VARIADIC for each in new)


def extend(snapshot, current):
    """Add the lines that the snapshot file lacks. None is ever taken out."""
    snapshot.write_text(_text({*read(snapshot), *current}), encoding="utf-8", newline="\n")


def read(snapshot):
    return snapshot.read_text(encoding="utf-8").splitlines()


def _text(lines):
    """Sorted by name, so that the lines about one class or command stand together."""
    return "".join(f"{line}\n" for line in sorted(lines, key=lambda line: line.split(" ", 1)[::-1]))


if __name__ == "__main__":
    print(_text(describe()), end="")
