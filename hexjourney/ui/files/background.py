"""One thread for the disk, so that the window never waits on it."""

from collections.abc import Callable

from hexjourney.ui.worker import Worker
from hexjourney.work import Result


class Background(Worker):
    def patiently(self, doing: str, task: Callable[[], Result]) -> Result:
        """Run a task to its end."""
        future = self.submit(task)
        self._wait_for(future, doing)
        return future.result()
