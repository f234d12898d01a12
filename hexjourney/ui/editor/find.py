"""Finding a place, a label, a region, a note or a hex as its name is typed."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex
from hexjourney.ui.dialog import Dialog
from hexjourney.ui.widgets import column
from hexjourney.world.marks import Mark
from hexjourney.world.search import Find, Index

_NOTHING = "Nothing on this map has that name, note or number."
_STEERING = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class FindDialog(Dialog[Mark | Hex]):
    def __init__(self, parent: QWidget, index: Index) -> None:
        super().__init__(parent, "Find", "Go There")
        self._index = index
        self._finds: list[Find] = []
        text = QLineEdit(placeholderText="A name, words from a note, or a hex number")
        text.setAccessibleName("Find")
        text.textChanged.connect(self._search)
        self._list = QTreeWidget(columnCount=2)
        self._list.setHeaderHidden(True)
        self._list.setRootIsDecorated(False)
        self._list.setAccessibleName("Found")
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self._list.itemDoubleClicked.connect(self.accept)
        self.lay_out(column(text, self._list))
        self.resize(480, 400)
        self._search("")

    def made(self) -> Mark | Hex:
        if not self._finds:
            raise UserError(_NOTHING)
        return self._finds[self._list.currentIndex().row()].target

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEERING:
            self._list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _search(self, text: str) -> None:
        self._finds = self._index.search(text)
        items = [QTreeWidgetItem([find.title[:200], find.kind]) for find in self._finds]
        for item in items:
            item.setSizeHint(0, QSize(0, 24))
            item.setForeground(1, self.palette().placeholderText())
        self._list.clear()
        self._list.addTopLevelItems(items)
        if items:
            self._list.setCurrentItem(items[0])
        self.complain(_NOTHING if text and not items else "")
