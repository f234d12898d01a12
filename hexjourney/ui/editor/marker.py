"""Adding, changing, deleting and going to marks, from a tool, a right click or a search."""

import random
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu

from hexjourney.campaign.story import Story
from hexjourney.grid.hexes import Hex
from hexjourney.grid.layout import Point
from hexjourney.render.view import View
from hexjourney.ui.asking import choose
from hexjourney.ui.desk import Desk
from hexjourney.ui.tools.highlight import Highlight
from hexjourney.ui.tools.tool import Pointer
from hexjourney.ui.widgets import caption
from hexjourney.world import marks
from hexjourney.world.features import Label, Note, Place, Region
from hexjourney.world.marks import Mark
from hexjourney.world.regions import area_of, regions_at
lazy from hexjourney.ui.editor.mark_dialogs import ask_about

_BEACON_MS = 2_500
_READABLE_SCALE = 16.0  # pixels, for a hex's radius
_NEW_LETTERS = 22  # pixels


class Marker(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._session = desk, desk.session
        self.waiting: Place | None = None  # a rolled landmark, until the GM clicks a hex for it
        self._beacon: Highlight | None = None
        self._fade = QTimer(self, singleShot=True, interval=_BEACON_MS)
        self._fade.timeout.connect(self._put_out)
        tip = "Roll on these rules' table of landmarks"
        self._landmark = desk.commands.add("map.landmark", "Map/terrain", "Roll a Landmark…", tip, self._roll)
        # Asking loads the rules, which the launch should not wait for.
        for menu in desk.menuBar().findChildren(QMenu):
            if self._landmark in menu.actions():
                menu.aboutToShow.connect(self.offer_landmarks)
        desk.session.story_changed.connect(self._follow_rules)
        desk.session.opened.connect(self._put_out)
        desk.canvas.menu_wanted.connect(self._fill_menu)
        desk.canvas.add_overlay(self._paint_beacon, 70)

    def put(self, verb: str, old: Mark | None, new: Mark | None) -> None:
        self._session.commit(
            f"{verb} {type(old or new).__name__}", [marks.changed(self._session.world, old, new)]
        )

    def add(self, draft: Mark) -> bool:
        if made := ask_about(self._desk, self._session.world, draft, new=True):
            self.put("Add", None, made)
        return made is not None

    def add_label(self, point: Point) -> None:
        self.add(Label("", point, size=max(0.3, round(_NEW_LETTERS / self._desk.canvas.view.scale, 1))))

    def edit(self, mark: Mark) -> None:
        if (made := ask_about(self._desk, self._session.world, mark, new=False)) != mark:
            self.put("Change" if made else "Delete", mark, made)

    def go_to(self, target: Mark | Hex) -> None:
        """Centre the map on something, and ring it for a moment."""
        grid, canvas = self._session.world.grid, self._desk.canvas
        if isinstance(target, Region):
            cells = area_of(target).cells(grid)
            if len(cells):
                x, y = grid.centres(cells)
                canvas.fit((float(x.min()) - 8, float(y.min()) - 8, float(x.max()) + 8, float(y.max()) + 8))
        else:
            at = target if isinstance(target, Hex) else marks.hex_of(grid, target)
            cells = grid.cells([at])
            canvas.look_at(grid.centre(at), max(canvas.view.scale, _READABLE_SCALE))
        self._beacon = Highlight.of_cells(grid, cells)
        self._fade.start()
        canvas.refresh()

    def offer_landmarks(self) -> None:
        self._landmark.setVisible(self._rolled_landmark() is not None)

    def _follow_rules(self, before: Story) -> None:
        if before.system != self._session.story.system:
            self.offer_landmarks()

    def _rolled_landmark(self) -> tuple[str, str, str] | None:
        story = self._session.story
        return story.rules.roll_landmark(story.tables(), random.random)

    def _roll(self, at: Hex | None = None) -> None:
        keep = "Put It on the Map" if at is None else "Put It Here"
        while rolled := self._rolled_landmark():
            name, kind, note = rolled
            answer = choose(self._desk, name, keep, "Roll Again", "Close", detail=note)
            place = Place(name, at or Hex(0, 0), kind, gm_note=note)
            if answer == keep and at is not None:
                self.put("Add", None, place)
            elif answer == keep:
                self._desk.strip.choose("places")
                self.waiting = place
                self._desk.tell(f"Click the hex for {name}, or press Escape.")
            if answer != "Roll Again":
                return

    def _fill_menu(self, pointer: Pointer, menu: QMenu) -> None:
        world, at = self._session.world, pointer.hex
        label, note = marks.label_at(world, pointer.point), marks.note_at(world, at)
        menu.addSeparator()
        here: list[Mark | None] = [*world.places_at(at), label, note, *regions_at(world, at)]
        for mark in filter(None, here):
            name = "This Hex’s Note" if mark is note else marks.title(mark)[:40] or "Unnamed Place"
            own = menu.addMenu(caption(name))
            own.addAction("Rename…" if isinstance(mark, Region) else "Change…", partial(self.edit, mark))
            if not isinstance(mark, Note):
                secret = mark.visibility == "secret" if isinstance(mark, Place) else mark.secret
                text = "Reveal to Players" if secret else "Make Secret"
                own.addAction(text, partial(self.put, "Change", mark, _hidden(mark, not secret)))
            own.addAction("Delete", partial(self.put, "Delete", mark, None))
        menu.addSeparator()
        if at in world.grid:
            menu.addAction("Add a Place…", partial(self.add, Place("", at, "village")))
            menu.addAction("Add a Label…", partial(self.add_label, pointer.point))
            if note is None:
                menu.addAction("Add a Note…", partial(self.add, Note(at, "")))
            if self._rolled_landmark():
                menu.addAction("Roll a Landmark…", partial(self._roll, at))

    def _put_out(self) -> None:
        self._beacon = None
        self._desk.canvas.refresh()

    def _paint_beacon(self, painter: QPainter, view: View) -> None:
        if self._beacon:
            self._beacon.paint(painter, view)


def _hidden(mark: Place | Label | Region, secret: bool) -> Mark:
    if isinstance(mark, Place):
        return replace(mark, visibility="secret" if secret else "known")
    return replace(mark, secret=secret)
