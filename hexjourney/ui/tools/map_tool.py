"""What the editing tools have in common."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from hexjourney.grid.hexes import Hex
from hexjourney.ui.desk import Desk
from hexjourney.ui.tools.tool import Pointer, Tool
from hexjourney.world.map import World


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

    def key(self, event: QKeyEvent) -> bool:
        if dropped := event.key() == Qt.Key.Key_Escape and self.drop():
            self.desk.canvas.refresh()
        return dropped
