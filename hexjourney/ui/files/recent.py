"""The campaign files that the GM has used lately."""

from pathlib import Path

from hexjourney.ui.settings import Settings

MOST = 10
_KEY = "recent"


class RecentFiles:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def paths(self) -> list[Path]:
        """Newest first. One that is missing stays, as its disk may only be unplugged."""
        names: list[str] = self._settings.get(_KEY, [])
        return [Path(name) for name in names[:MOST] if name and "\0" not in name]

    def add(self, path: Path) -> None:
        paths = [path, *(known for known in self.paths() if known != path)][:MOST]
        self._settings.set(_KEY, [str(each).encode(errors="replace").decode() for each in paths])

    def clear(self) -> None:
        self._settings.set(_KEY, list[str]())
