"""Long work that says how far it has got."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Measured = Generator[float, None, Result]  # yields the share that is done


def part(work: Measured[Result], start: float, end: float) -> Measured[Result]:
    """Run work as the stretch of a longer one from `start` to `end`."""
    try:
        while True:
            yield start + (end - start) * next(work)
    except StopIteration as done:
        result: Result = done.value
        return result
