"""How a stage tells its caller how far it has got."""

from collections.abc import Callable

# Given a stage and its number of steps, gives what to call at each. A wait has no steps, and calls it now and then.
Progress = Callable[[str, int], Callable[[], None]]


def no_progress(_stage: str, _steps: int) -> Callable[[], None]:
    return lambda: None
