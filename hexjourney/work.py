"""Long work as a generator: it yields often, so a window can run it between frames or drop it."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Work = Generator[None, None, Result]


def finish(work: Work[Result]) -> Result:
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: Result = done.value
        return result
