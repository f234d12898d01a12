"""What the editing tools have in common."""

from msgspec.structs import replace
from PySide6.QtCore import QMargins, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPicture

from hexjourney.grid.hexes import Hex
from hexjourney.render.view import Extent, View
from hexjourney.ui.desk import Desk
from hexjourney.ui.tools.tool import Pointer, Tool
from hexjourney.world.map import World

_SOFT_EDGE = QMargins(4, 4, 4, 4)


class MapTool(Tool):
    """Follows the pointer. Escape, another tool or another map drops whatever is half done."""

    shows: tuple[str, ...] = ()  # the layers that it works on, which must not be hidden meanwhile

    def __init__(self, desk: Desk) -> None:
        self.desk, self.session = desk, desk.session
        self.pointer: Pointer | None = None
        desk.session.opened.connect(self.deactivate)

    @property
    def world(self) -> World:
        return self.session.world

    @property
    def aim(self) -> Hex | None:
        """The hex under the pointer, if it is on the map."""
        return self.pointer.hex if self.pointer and self.pointer.hex in self.world.grid else None

    def drop(self) -> bool:
        """Forget what is half done. True if there was anything."""
        return False

    def activate(self) -> None:
        for layer in self.shows:
            self.desk.commands[f"show.{layer}"].setChecked(True)

    def deactivate(self) -> None:
        self.drop()
        self.pointer = None

    def hover(self, pointer: Pointer | None) -> None:
        before, self.pointer = self.pointer, pointer
        if not (before and pointer and before.hex == pointer.hex):
            self.desk.canvas.refresh_tool()

    def extent(self, view: View) -> Extent | None:
        """Found by a dry run, which suits a tool that draws only a few lines."""
        record = QPicture()
        with QPainter(record) as painter:
            self.paint(painter, replace(view, exposed=None))
        return {object(): QRectF(box + _SOFT_EDGE)} if (box := record.boundingRect()).isValid() else {}

    def key(self, event: QKeyEvent) -> bool:
        if dropped := event.key() == Qt.Key.Key_Escape and self.drop():
            self.desk.canvas.refresh()
        return dropped
