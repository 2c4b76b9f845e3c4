"""Read-only JSON data.

These are real dicts and lists, so they compare with plain ones and pass through `json.dumps`, which mapping proxies
and tuples do not. A copy or a pickle of one is an ordinary, changeable dict or list.
"""

from typing import Any, NoReturn


def _refuse(*_args: Any, **_kwargs: Any) -> NoReturn:
    raise TypeError("Compiled content is read-only. Change a copy.deepcopy() of it instead.")


class FrozenDict(dict[str, Any]):
    __slots__ = ("variables",)
    variables: Any  # Set on loaded entries, so that their formulas can be rolled without the content at hand.
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class FrozenList(list[Any]):
    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def freeze(value: Any) -> Any:
    """A read-only copy of JSON data."""
    if isinstance(value, dict):
        return FrozenDict({key: freeze(member) for key, member in value.items()})
    if isinstance(value, list):
        return FrozenList(map(freeze, value))
    return value
