"""Long work, in forms that let a window follow it and stop it."""

from collections.abc import Callable, Generator

# Work yields often, so a window can run it between frames or drop it.
type Work[Result] = Generator[None, None, Result]
type Measured[Result] = Generator[float, None, Result]  # yields the share that is done
Progress = Callable[[float], None]  # hears the share that is done, and may raise to stop the work


def unwatched(_share: float) -> None:
    """Progress that nobody is following."""


def finish[Result](work: Work[Result] | Measured[Result], progress: Progress = unwatched) -> Result:
    try:
        while True:
            progress(next(work) or 0.0)
    except StopIteration as done:
        result: Result = done.value
        return result


def part[Result](work: Measured[Result], start: float, end: float) -> Measured[Result]:
    """Run work as the stretch of a longer one from `start` to `end`."""
    try:
        while True:
            yield start + (end - start) * next(work)
    except StopIteration as done:
        result: Result = done.value
        return result
