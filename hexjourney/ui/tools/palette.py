"""What the painting tools paint with: the chosen terrain and the size of the brush."""

from functools import cached_property

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from hexjourney.phrases import counted
from hexjourney.ui.desk import Desk
from hexjourney.ui.session import MapChange
from hexjourney.ui.tools.options import PictureList
from hexjourney.ui.tools.pictures import terrain_choices
from hexjourney.ui.widgets import button, column, frame, label
from hexjourney.world.map import BLANK

RADII = (0, 1, 2, 3, 4, 6, 9, 14, 20)


class Palette(QObject):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._terrain_id = ""
        self.size = 0  # an index in RADII
        self.changed.connect(desk.canvas.refresh)

    @property
    def radius(self) -> int:
        return RADII[self.size]

    @property
    def terrain_id(self) -> str:
        """The one chosen, or the map's first if it has no such terrain."""
        known = [terrain.id for terrain in self._desk.session.world.details.terrains]
        return self._terrain_id if self._terrain_id in known else next(iter(known), "")

    @property
    def value(self) -> int:
        return self._desk.session.world.terrain_value(self.terrain_id) if self.terrain_id else BLANK

    def choose(self, terrain_id: str) -> None:
        self._terrain_id = terrain_id
        self.changed.emit()

    def resize(self, size: int) -> None:
        self.size = min(max(size, 0), len(RADII) - 1)
        self.changed.emit()

    @cached_property
    def pane(self) -> QWidget:
        """Shared by the tools that paint terrain."""
        edit = button("Edit Terrains…", self._desk.commands["map.terrains"].trigger, "Add or change terrains")
        return frame(column(self.size_slider(), self.terrain_list(), edit))

    def terrain_list(self) -> PictureList:
        terrains, session = PictureList("Terrain", self.choose), self._desk.session

        def follow(change: MapChange) -> None:
            before, now = change.before, session.world.details
            if (before.terrains, before.images) != (now.terrains, now.images):
                terrains.offer(terrain_choices(now), self.terrain_id)

        terrains.offer(terrain_choices(session.world.details), self.terrain_id)
        session.map_changed.connect(follow)
        self.changed.connect(lambda: terrains.mark(self.terrain_id))
        return terrains

    def size_slider(self) -> QWidget:
        slider, reading = QSlider(Qt.Orientation.Horizontal), label(role="muted", wrap=False)
        slider.setAccessibleName("Brush size")
        slider.setToolTip("Brush size ([ and ])")
        slider.setRange(0, len(RADII) - 1)
        slider.setPageStep(1)
        slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)

        def follow() -> None:
            slider.setValue(self.size)
            reading.setText(f"Size: {counted(2 * self.radius + 1, 'hex', 'hexes')} across")

        follow()
        slider.valueChanged.connect(self.resize)
        self.changed.connect(follow)
        return frame(column(reading, slider, spacing=2))
