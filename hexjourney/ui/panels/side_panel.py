"""The pages that follow the evening, with the tray under them."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QApplication, QStackedWidget, QTabBar, QWidget

from hexjourney.ui.widgets import column

PAGES = {"route": "Route", "party": "Party", "journey": "Journey", "chronicle": "Chronicle"}
WIDTH = 390
_DEEPEST_LAYOUT = 5


class SidePanel(QWidget):
    turned = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumWidth(WIDTH)
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Pages")
        self.tabs.setDrawBase(False)
        for title in PAGES.values():
            self.tabs.addTab(title)
        self.stack = QStackedWidget()
        self._builders: dict[str, Callable[[], QWidget]] = {}
        self._pages: dict[str, QWidget] = {}
        self._layout = column(self.tabs, self.stack, spacing=0)
        self._layout.setStretch(1, 1)
        self.setLayout(self._layout)
        self.tabs.currentChanged.connect(lambda: self.show_page(self.current))

    @property
    def current(self) -> str:
        return list(PAGES)[self.tabs.currentIndex()]

    def add_page(self, name: str, build: Callable[[], QWidget]) -> None:
        """A page is built when first needed, to keep the launch short, and as a child of `stack`."""
        self._builders[name] = build

    def set_tray(self, tray: QWidget) -> None:
        self._layout.addWidget(tray)

    def page(self, name: str) -> QWidget:
        if name not in self._pages:
            self._pages[name] = self._builders.get(name, QWidget)()
            self.stack.addWidget(self._pages[name])
        return self._pages[name]

    def show_page(self, name: str) -> None:
        if name != self.current:
            self.tabs.setCurrentIndex(list(PAGES).index(name))
            return
        self.stack.setCurrentWidget(self.page(name))
        # Qt settles a level of nested layouts at each frame, and the page would jump.
        for _ in range(_DEEPEST_LAYOUT):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        # The stack gives the focus back to the page's last field, even if that has been hidden since.
        if (field := self.page(name).focusWidget()) and field.hasFocus() and not field.isVisible():
            self.tabs.setFocus()
        self.turned.emit(name)
