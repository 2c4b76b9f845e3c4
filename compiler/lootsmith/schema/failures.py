"""Turns the validator's errors into failures, which know the value that they are about and where it is written."""

from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

from jsonschema_rs import ValidationError, Validator

from ..base.model import Spot, Steps
from .error_paths import ErrorPaths
from .shape import TEXT, Shape


class Node(NamedTuple):
    """One value inside the entry, with its path, spot and shape."""

    path: Steps
    value: Any
    spot: Spot
    shape: Shape
    is_in_tuple: bool = False

    def below(self, step: Any) -> "Node":
        is_member = isinstance(step, int)
        shape = self.shape.position(step) if is_member else self.shape.child(step)
        is_in_tuple = is_member and bool(self.shape.positions)
        return Node((*self.path, step), self.value[step], self.value.at[step], shape, is_in_tuple)


class Failure(NamedTuple):
    keyword: str
    details: dict[str, Any]
    node: Node
    options: list[Any]  # What an `enum` or a `const` allows.
    branches: list[list["Failure"]]  # The failures in each branch of an `anyOf` or a `oneOf` that none passes.
    is_conditional: bool  # Whether its keyword applies only because of other fields.

    def rules_out(self, branching: "Failure") -> bool:
        """Whether this shows that its branch is for another sort of value: by type, or by a field such as `kind`."""
        depth = len(self.node.path) - len(branching.node.path)
        if depth == 0 and self.options and all(isinstance(each, str) for each in self.options):
            return len(self.options) == 1 or not isinstance(self.node.value, str)
        return depth == 0 if self.keyword == "type" else depth <= 1 and len(self.options) == 1


def find_failures(validator: Validator, root: Node) -> list[Failure]:
    paths = ErrorPaths(root.value)

    def converted(errors: Iterable[ValidationError]) -> list[Failure]:
        return [failure(error, reduce(Node.below, path, root)) for error in errors for path in paths.of(error)]

    def failure(error: ValidationError, node: Node) -> Failure:
        details, branches = error.kind.as_dict(), []
        options = [details["expected_value"]] if error.kind.name == "const" else details.get("options", [])
        if error.kind.name == "propertyNames":
            name = details["error"].instance
            details = {"cause": failure(details["error"], Node((*node.path, name), name, node.value.at[name], TEXT))}
        elif "context" in details and all(details["context"]):
            is_name = type(error.instance) is str and node.path[-1:] == (error.instance,) == (
                node.value,
            )  # The errors of a name have no path to it.
            branches = [
                [failure(each, node) for each in row] if is_name else converted(row) for row in details["context"]
            ]
        is_conditional = not {"then", "else", "dependentSchemas"}.isdisjoint(error.evaluation_path)
        return Failure(error.kind.name, details, node, options, branches, is_conditional)

    return converted(validator.iter_errors(root.value))
