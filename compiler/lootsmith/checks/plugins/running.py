"""Loads plugins and runs their rules. A failure becomes a finding at the plugin's own line."""

import inspect
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ...base import codes
from ...base.errors import UsageError
from ...base.findings import Finding, Note, Place, Unreadable
from ...base.model import Source
from ...base.wording import quote
from ...host.paths import shown_path
from ...project.compilation import Compilation
from .entries import Entries
from .interface import PluginRule, Problem, as_finding

_FOR_THE_AUTHOR = "Show this to whoever wrote the plugin."
_AFTER_ERRORS = "The content has errors, so values that the rule expects may be missing. Fix those first."


class LoadedRule(NamedTuple):
    rule: PluginRule
    place: Place  # Where it is defined.


def load_rules(paths: Sequence[Path]) -> list[LoadedRule]:
    """Run each file, and gather the rules that its top-level names hold. Raises `Unreadable` if one fails."""
    loaded: dict[str, LoadedRule] = {}
    for path in {path.resolve(): path for path in paths}.values():
        for each in _load(path):
            first = loaded.setdefault(each.rule.code.name, each)
            if first.rule is not each.rule:
                message = f"Two rules have the code {quote(each.rule.code.name)}."
                notes = [Note(first.place, "The other is here.")]
                raise Unreadable(codes.PLUGIN_FAILED, each.place, message, "Give one of them another code.", notes)
    return list(loaded.values())


def _load(path: Path) -> list[LoadedRule]:
    """The text is compiled here, not imported, so that no cached bytecode or module of its name can stand in for it."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UsageError(f"Cannot read the plugin '{path}': {error.strerror}.") from error
    source = Source(shown_path(path), path.name)
    module = ModuleType(f"<plugin {path.resolve()}>")
    module.__file__ = str(path.resolve())
    sys.modules[module.__name__] = module  # Dataclasses look their module up there.
    with _plugin_code(Place(source, 0), "The plugin could not be loaded.", _FOR_THE_AUTHOR):
        source.text = decode_source(data)
        exec(compile(source.text, source.path, "exec", dont_inherit=True), vars(module))
    rules = [value for value in vars(module).values() if isinstance(value, PluginRule)]
    if not rules:
        hint = 'Put @lootsmith.rule("studio/its-name") above each function that checks something.'
        raise Unreadable(codes.PLUGIN_FAILED, Place(source, 0), "This plugin has no rules.", hint)
    return [LoadedRule(rule, _definition(rule, source)) for rule in rules]


def run_rules(rules: Sequence[LoadedRule], game: Compilation, has_errors: bool) -> list[Finding]:
    """What the rules find. One that raises keeps what it had found, and the others still run."""
    findings: list[Finding] = []
    entries = Entries(game)
    hint = f"{_AFTER_ERRORS} If it still fails, {_FOR_THE_AUTHOR.lower()}" if has_errors else _FOR_THE_AUTHOR
    for (code, function), place in rules:
        try:
            with _plugin_code(place, f"The rule {quote(code.name)} failed.", hint):
                for problem in function(entries) or ():
                    if not isinstance(problem, Problem):
                        raise TypeError(f"A rule must yield lootsmith.Problem, not {type(problem).__name__}.")
                    findings.append(as_finding(problem, code))
        except Unreadable as error:
            findings.append(error.finding)
    return findings


@contextmanager
def _plugin_code(otherwise: Place, what: str, hint: str) -> Iterator[None]:
    """Report what the block raises at the last line of the plugin that ran, or else at the place given."""
    source = otherwise.source
    try:
        with redirect_stdout(sys.stderr):  # A rule's `print` must not end up in JSON or SARIF.
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == source.path]
        reason = str(error)
        if isinstance(error, SyntaxError) and error.filename == source.path:
            lines, reason = [error.lineno or 1], error.msg
        message = f"{what} {type(error).__name__}{': ' * bool(reason)}{reason}"
        hint = " ".join([*getattr(error, "__notes__", ()), hint])
        raise Unreadable(
            codes.PLUGIN_FAILED, _line(source, lines[-1]) if lines else otherwise, message, hint
        ) from error


def _definition(rule: PluginRule, source: Source) -> Place:
    code = getattr(inspect.unwrap(rule.function), "__code__", None)
    return _line(source, code.co_firstlineno) if code and code.co_filename == source.path else Place(source, 0)


def _line(source: Source, number: int) -> Place:
    """A line, without its indentation."""
    start = source.offset(number, 1)
    text = source.text[start:].partition("\n")[0]
    return Place(source, start + len(text) - len(text.lstrip()), len(text.strip()))
