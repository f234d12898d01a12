"""The interface that every map tool shares."""

from typing import ClassVar

from msgspec import Struct
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QMenu, QWidget

from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Point
from hexjourney.render.view import Extent, View


class Pointer(Struct, frozen=True):
    hex: Hex  # may be off the map
    point: Point  # in map units
    pixel: QPointF
    shift: bool = False
    control: bool = False
    alt: bool = False


class Tool:
    """Hears the left button. The canvas keeps the others, and the wheel, for moving about."""

    id: ClassVar[str]
    name: ClassVar[str]
    tip: ClassVar[str]  # how to use it, in a sentence or two
    icon: ClassVar[str]
    shortcut: ClassVar[str]
    section: ClassVar[str]  # of the Tools menu and the strip
    cursor: ClassVar[Qt.CursorShape] = Qt.CursorShape.CrossCursor

    def options(self) -> QWidget | None:
        """What the strip shows while the tool is chosen. Asked for once; tools may share a widget."""
        return None

    def activate(self) -> None: ...

    def deactivate(self) -> None:
        """Also drop any drag that is under way."""

    def hover(self, pointer: Pointer | None) -> None:
        """The pointer moved with no button down, or left the map."""

    def press(self, pointer: Pointer) -> bool:
        """True takes the drag, and `drag` and `release` follow. Otherwise a drag pans, or `click` follows."""
        return False

    def drag(self, pointer: Pointer) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def click(self, pointer: Pointer) -> None: ...

    def key(self, event: QKeyEvent) -> bool:
        """True if the key was used."""
        return False

    def fill_menu(self, pointer: Pointer, menu: QMenu) -> None:
        """Add to the menu of a right click."""

    def paint(self, painter: QPainter, view: View) -> None:
        """Draw over the map. Call the canvas's `refresh` when this would change."""

    def extent(self, view: View) -> Extent | None:
        """Of what `paint` draws, so that only the pieces that change are drawn again. None for any."""
        return None
