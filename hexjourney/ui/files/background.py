"""A thread for the safety copy, so that neither the window nor a slow save holds it up."""

from collections.abc import Callable

from hexjourney.ui.worker import Worker


class Background(Worker):
    def patiently[Result](self, doing: str, task: Callable[[], Result]) -> Result:
        """Run a task to its end."""
        future = self.submit(task)
        self._wait_for(future, doing)
        return future.result()
