"""Placing, changing and dragging places, labels and notes."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QWidget

from hexjourney.render.tag import paint_tag
from hexjourney.render.view import View
from hexjourney.ui.desk import Desk
from hexjourney.ui.editor.marker import Marker
from hexjourney.ui.session import MapChange
from hexjourney.ui.tools.highlight import stroke_hex, stroke_ring
from hexjourney.ui.tools.map_tool import MapTool
from hexjourney.ui.tools.options import Pictured, PictureList
from hexjourney.ui.tools.pictures import place_picture
from hexjourney.ui.tools.tool import Pointer
from hexjourney.ui.widgets import button, column, frame, label
from hexjourney.world import marks
from hexjourney.world.features import PLACE_KINDS, Label, Note, Place
from hexjourney.world.map import Details

Pinned = Place | Label | Note
_DRAG_PIXELS, _GRAB_PIXELS = 4, 8
_BRIEF_LETTERS = 60


class _MarkTool(MapTool):
    """A click on a mark changes it, a drag moves it, and a click elsewhere adds one."""

    section = "marks"

    def __init__(self, desk: Desk, marker: Marker) -> None:
        super().__init__(desk)
        self.marker = marker
        self._held: tuple[Pinned, Pointer] | None = None
        self._dragged = False

    def under(self, pointer: Pointer) -> Pinned | None:
        raise NotImplementedError

    def drop(self) -> bool:
        held, self._held, self._dragged = self._held, None, False
        return held is not None

    def hover(self, pointer: Pointer | None) -> None:
        self.pointer = pointer
        self.desk.canvas.refresh_tool()

    def press(self, pointer: Pointer) -> bool:
        if mark := self.under(pointer):
            self._held = (mark, pointer)
        return mark is not None

    def drag(self, pointer: Pointer) -> None:
        if self._held and QLineF(pointer.pixel, self._held[1].pixel).length() > _DRAG_PIXELS:
            self._dragged = True
        self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        held, moved = self._held, self._moved()
        self.drop()
        self.desk.canvas.refresh_tool()
        if held and not moved:
            self.marker.edit(held[0])
        elif held and moved and pointer.hex in self.world.grid:
            self.marker.put("Move", held[0], moved)

    def key(self, event: QKeyEvent) -> bool:
        deleting = event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and not self._held
        if deleting and self.pointer and (mark := self.under(self.pointer)):
            self.marker.put("Delete", mark, None)
            return True
        return super().key(event)

    def paint(self, painter: QPainter, view: View) -> None:
        moved = self._moved()
        mark = moved or (self.under(self.pointer) if self.pointer else None)
        if isinstance(mark, Label):
            width, height = marks.label_extent(mark)
            corners = ((-width, -height), (width, -height), (width, height), (-width, height))
            middle = view.to_pixel(mark.at)
            stroke_ring(
                painter, [middle + QPointF(*marks.turned(c, mark.angle)) * view.scale for c in corners]
            )
        elif at := mark.hex if mark else self.aim:
            stroke_hex(painter, view, at)
        if isinstance(moved, Place):
            middle_pixel = view.centre(moved.hex).toPoint()
            box = QRect(middle_pixel.x() - 13, middle_pixel.y() - 13, 26, 26)
            place_picture(moved.symbol or moved.kind).paint(painter, box)
        if mark and (moved or isinstance(mark, Note)) and (text := _brief(mark)):
            tip = (
                view.to_pixel(mark.at) if isinstance(mark, Label) else view.centre(mark.hex) - QPointF(0, 10)
            )
            paint_tag(painter, tip, text)

    def listing(self, name: str, listed: Callable[[Details], tuple[marks.Mark, ...]]) -> QListWidget:
        """Marks by name: a click goes to one, and a double click or Return changes it."""
        widget = QListWidget()
        widget.setAccessibleName(name)
        widget.setProperty("role", "palette")
        widget.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        widget.setSpacing(2)
        widget.setWordWrap(True)
        shown: list[marks.Mark] = []

        def follow(change: MapChange | None = None) -> None:
            if change is None or change.before is not self.world.details:
                shown[:] = sorted(listed(self.world.details), key=lambda mark: marks.title(mark).casefold())
                widget.clear()
                widget.addItems([_brief(mark) for mark in shown])

        follow()
        self.session.map_changed.connect(follow)
        widget.clicked.connect(lambda index: self.marker.go_to(shown[index.row()]))
        widget.activated.connect(lambda index: self.marker.edit(shown[index.row()]))
        return widget

    def _moved(self) -> Pinned | None:
        if not (self._held and self._dragged and self.pointer):
            return None
        (mark, grip), (x, y) = self._held, self.pointer.point
        if isinstance(mark, Label):
            return replace(mark, at=(mark.at[0] + x - grip.point[0], mark.at[1] + y - grip.point[1]))
        return replace(mark, hex=self.pointer.hex)


class PlaceTool(_MarkTool):
    id = "places"
    name = "Places"
    tip = "Click a hex to add a place. Click a place to change it, or drag it to move it."
    icon = "map-pin"
    shortcut = "P"
    shows = ("places",)
    _kind = "village"

    def options(self) -> QWidget:
        kinds = PictureList("Kind of place", self._choose)
        kinds.offer((Pictured(k, k.capitalize(), place_picture(k)) for k in PLACE_KINDS), self._kind)
        action = self.desk.commands["map.landmark"]
        roll = button("Roll a Landmark…", action.trigger, "Roll on these rules' table of landmarks", "dices")
        pane = frame(column(kinds, roll))
        self.marker.offer_landmarks()
        roll.setVisible(action.isVisible())
        action.visibleChanged.connect(lambda: roll.setVisible(action.isVisible()))
        return pane

    def drop(self) -> bool:
        waiting, self.marker.waiting = self.marker.waiting, None
        return super().drop() or waiting is not None

    def under(self, pointer: Pointer) -> Place | None:
        if self.marker.waiting:
            return None
        # From afar a place's symbol is larger than its hex.
        grid, view = self.world.grid, self.desk.canvas.view
        reach = min(int(_GRAB_PIXELS / view.scale / 1.5), 6)
        near = sorted(grid.hexes(grid.cells([pointer.hex], reach)), key=pointer.hex.distance)
        return next((place for at in near for place in self.world.places_at(at)), None)

    def click(self, pointer: Pointer) -> None:
        if pointer.hex not in self.world.grid:
            return
        if rolled := self.marker.waiting:
            self.marker.waiting = None
            self.marker.put("Add", None, replace(rolled, hex=pointer.hex))
        else:
            self.marker.add(Place("", pointer.hex, self._kind, water=self._kind == "oasis"))

    def paint(self, painter: QPainter, view: View) -> None:
        super().paint(painter, view)
        if self.marker.waiting and self.aim:
            paint_tag(painter, view.centre(self.aim), self.marker.waiting.name)

    def _choose(self, kind: str) -> None:
        self._kind = kind


class LabelTool(_MarkTool):
    id = "labels"
    name = "Labels"
    tip = "Click to write on the map. Click a label to change it, or drag it to move it."
    icon = "type"
    shortcut = "T"
    shows = ("labels",)

    def options(self) -> QWidget:
        return frame(
            column(
                label("Labels", "section"),
                self.listing("Labels on the map", lambda details: details.labels),
                label("Regions", "section"),
                self.listing("Regions on the map", lambda details: details.regions),
                label("To make a region, select its hexes with the lasso and name them.", "muted"),
            )
        )

    def under(self, pointer: Pointer) -> Label | None:
        return marks.label_at(self.world, pointer.point, _DRAG_PIXELS / self.desk.canvas.view.scale)

    def click(self, pointer: Pointer) -> None:
        if pointer.hex in self.world.grid:
            self.marker.add_label(pointer.point)


class NoteTool(_MarkTool):
    id = "notes"
    name = "Notes"
    tip = "Click any hex to keep a note on it. Players never see these."
    icon = "sticky-note"
    shortcut = "N"
    shows = ("notes",)

    def options(self) -> QWidget:
        return self.listing("Notes on the map", lambda details: details.notes)

    def under(self, pointer: Pointer) -> Note | None:
        return marks.note_at(self.world, pointer.hex)

    def click(self, pointer: Pointer) -> None:
        if pointer.hex in self.world.grid:
            self.marker.add(Note(pointer.hex, ""))


def _brief(mark: marks.Mark) -> str:
    text = marks.title(mark)
    return text if len(text) <= _BRIEF_LETTERS else f"{text[: _BRIEF_LETTERS - 1]}…"
