"""The controls that the tools' options are made of."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct
from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QButtonGroup, QListWidget, QListWidgetItem, QSizePolicy, QToolButton, QWidget

from hexjourney.ui.widgets import caption, row, tip_text

PICTURE = 26  # pixels


class Pictured(Struct, frozen=True):
    key: str
    name: str
    picture: QIcon
    tip: str = ""


class PictureList(QListWidget):
    """One choice among pictures with names. The handler hears only the GM's own picks."""

    def __init__(self, name: str, handler: Callable[[str], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "palette")
        self.setIconSize(QSize(PICTURE, PICTURE))
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A click leaves the keys with the map.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._keys: list[str] = []
        self.currentRowChanged.connect(lambda index: index >= 0 and handler(self._keys[index]))

    def offer(self, choices: Iterable[Pictured], chosen: str) -> None:
        with QSignalBlocker(self):
            self.clear()
            self._keys = []
            for choice in choices:
                item = QListWidgetItem(choice.picture, choice.name)
                item.setToolTip(tip_text(choice.tip or choice.name))
                self.addItem(item)
                self._keys.append(choice.key)
        self.mark(chosen)

    def mark(self, key: str) -> None:
        with QSignalBlocker(self):
            self.setCurrentRow(self._keys.index(key) if key in self._keys else -1)

    def show_whole(self) -> None:
        """For a short list: as tall as its rows and no more."""
        self.setWordWrap(False)
        self.setFixedHeight(self.count() * (PICTURE + 3) + 8)


class Segments(QWidget):
    """A few words side by side, one of them pressed."""

    def __init__(self, choices: Mapping[str, str], handler: Callable[[str], object]) -> None:
        super().__init__()
        group = QButtonGroup(self)
        for key, text in choices.items():
            button = QToolButton()
            button.setText(caption(text))
            button.setProperty("role", "segment")
            button.setCheckable(True)
            button.setChecked(not group.buttons())
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            button.clicked.connect(lambda _=False, key=key: handler(key))
            group.addButton(button)
        self.setLayout(row(*group.buttons(), spacing=2))
