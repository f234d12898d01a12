"""The File menu's share of campaigns, and files that arrive by drag and drop or from the system."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QDropEvent, QFileOpenEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from hexjourney.formats.opening import bundled_maps
from hexjourney.formats.versions import versions_of
from hexjourney.ui.asking import explaining
from hexjourney.ui.desk import Desk
from hexjourney.ui.files.documents import Documents
from hexjourney.ui.files.recovering import moment
from hexjourney.ui.widgets import add_entry
from hexjourney.ui.worker import waiting

_DRAGS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)
_DIALOG_POLL_MS = 200


def install_documents(desk: Desk) -> Documents:
    documents = Documents(desk)
    _FileMenu(desk, documents)
    arrivals = Arrivals(desk, documents)
    desk.setAcceptDrops(True)
    desk.installEventFilter(arrivals)
    # Otherwise the view takes drops for itself.
    desk.canvas.setAcceptDrops(False)
    desk.canvas.viewport().setAcceptDrops(False)
    # Only macOS sends files this way, and a filter on the whole application slows every event.
    if sys.platform == "darwin" and (app := QCoreApplication.instance()):
        app.installEventFilter(arrivals)
    return documents


class _FileMenu(QObject):
    def __init__(self, desk: Desk, documents: Documents) -> None:
        super().__init__(desk)
        self._desk, self._documents = desk, documents
        add, keys = desk.commands.add, QKeySequence.StandardKey
        add(
            "file.open",
            "File/open",
            "Open…",
            "Open a campaign or a map",
            documents.choose_and_open,
            keys.Open,
        )
        self._submenu("File/open", "Open Recent", self._list_recent)
        self._submenu("File/open", "Open a Ready-Made Map", self._list_bundled)
        add("file.save", "File/save", "Save", "Save the campaign", documents.save, keys.Save)
        tip = "Save the campaign under another name"
        add("file.save_as", "File/save", "Save As…", tip, documents.save_as, "Ctrl+Shift+S")
        self._submenu("File/save", "Earlier Versions", self._list_versions)
        tip = "Look for work that was not saved when HexJourney was last cut off"
        add("file.recover", "File/save", "Recover Unsaved Work…", tip, partial(documents.recover, asked=True))
        leave = add("file.quit", "File/quit", "Quit", "Close HexJourney", desk.close, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)

    def _submenu(self, place: str, title: str, fill: Callable[[QMenu], None]) -> None:
        menu = self._desk.commands.submenu(place, title)

        def refill() -> None:
            menu.clear()
            fill(menu)

        menu.aboutToShow.connect(refill)

    def _entry(self, menu: QMenu, text: str, tip: str, handler: Callable[[], object]) -> None:
        def run() -> None:
            with explaining(self._desk):
                handler()

        add_entry(menu, text, tip, run)

    def _list_recent(self, menu: QMenu) -> None:
        recent = self._documents.recent
        paths = recent.paths()
        names = [path.stem for path in paths]
        for path in paths:
            text = path.stem if names.count(path.stem) == 1 else f"{path.stem} (in {path.parent.name})"
            self._entry(menu, text, str(path), partial(self._documents.open_path, path))
        if paths:
            menu.addSeparator()
            self._entry(menu, "Clear This List", "The files themselves stay as they are", recent.clear)
        else:
            menu.addAction("Nothing opened yet").setEnabled(False)

    def _list_bundled(self, menu: QMenu) -> None:
        for name in bundled_maps():
            tip = "Start a new campaign on a copy of this map"
            self._entry(
                menu, name.replace("-", " ").title(), tip, partial(self._documents.start_bundled, name)
            )

    def _list_versions(self, menu: QMenu) -> None:
        path = self._documents.path
        versions = versions_of(path) if path else []
        for version in versions:
            tip = "Open this version. The file changes only if you then save"
            text = f"Saved at {moment(version.saved, seconds=True)}"
            self._entry(menu, text, tip, partial(self._documents.restore, version))
        if not versions:
            menu.addAction("One is kept each time you save").setEnabled(False)


class Arrivals(QObject):
    def __init__(self, desk: Desk, documents: Documents) -> None:
        super().__init__(desk)
        self._desk, self._documents = desk, documents

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._open_soon(Path(event.file()), 0)
            return True
        if watched is not self._desk or event.type() not in _DRAGS or not isinstance(event, QDropEvent):
            return False
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if not files:
            return False
        # Accepted as a move, the file would be deleted by the program that it came from.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self._open_soon(Path(files[0]), 0)
        return True

    def _open_soon(self, path: Path, milliseconds: int) -> None:
        """Not at once, as the program that sent the file waits for as long as its event is being handled."""

        def open_now() -> None:
            if QApplication.activeModalWidget() or waiting():
                self._open_soon(path, _DIALOG_POLL_MS)
            else:
                self._documents.open_path(path)

        QTimer.singleShot(milliseconds, self, open_now)
