"""Starting a map from nothing."""

import random
from collections.abc import Callable
from typing import cast

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox

from hexjourney import limits
from hexjourney.campaign.story import Campaign, Story, calendar_for
from hexjourney.errors import UserError
from hexjourney.formats.party_file import sample_party
from hexjourney.grid.layout import Grid, Orientation, Parity
from hexjourney.rules.systems import SYSTEM_NAMES
from hexjourney.ui.desk import Desk
from hexjourney.ui.dialog import Dialog, form, name_edit, picture_combo, required, whole_number
from hexjourney.ui.editor.map_settings import miles_a_hex
from hexjourney.ui.editor.preview import MapPreview
from hexjourney.ui.tools.options import Pictured
from hexjourney.ui.tools.pictures import layout_picture, terrain_choices
from hexjourney.ui.widgets import STRETCH, button, column, combo, label, pick, row
from hexjourney.world.edits import apply
from hexjourney.world.map import Details, World
from hexjourney.world.terrain import TERRAIN_SETS, terrain_set
lazy from hexjourney.world.generator import generate

_LAYOUTS = {
    "pointy odd": "Pointy, second row pushed right",
    "pointy even": "Pointy, first row pushed right",
    "flat odd": "Flat, second column pushed down",
    "flat even": "Flat, first column pushed down",
}
_STARTS = {"generated": "Generated terrain", "terrain": "One terrain", "blank": "A blank sheet"}
_SUITING_RULES = {"athas": "darksun", "temperate": "journeying"}
_MOST_SEED = 999_999
_MOST_PREVIEWED = 500 * 500
_PREVIEW_MS = 120


class NewMapDialog(Dialog[Campaign]):
    def __init__(self, desk: Desk, story: Story) -> None:
        super().__init__(desk, "New Map", "Create")
        self._story, self._waiter = story, desk.waiter
        self._name, self._miles = name_edit("New map"), miles_a_hex(5)
        self._columns = whole_number("Columns", 40, 1, limits.MAP_SIDE)
        self._rows = whole_number("Rows", 30, 1, limits.MAP_SIDE)
        self._hexes = layout_combo("pointy odd")
        self._set = combo("Terrain set", TERRAIN_SETS, lambda _: self._follow_set())
        self._system, self._start = combo("Rules", SYSTEM_NAMES), combo("Start with", _STARTS)
        self._terrain = picture_combo("Terrain", (), "")
        self._seed = whole_number("Seed", random.randint(1, _MOST_SEED), 0, _MOST_SEED)
        another = button("Another", self._reseed, "Generate from another seed", "dices")
        self._seeding = row(self._seed, another)
        self._keep = QCheckBox("Keep my parties and house rules")
        self._keep.setToolTip("Otherwise the map starts with a sample party.")
        self._keep.setEnabled(bool(story.parties or story.house_rules))
        self._size_row = row(self._columns, label("across"), self._rows, label("down"))
        self._form = form(
            ("Name", self._name),
            ("Size", self._size_row),
            ("Hexes", self._hexes),
            ("Miles a hex", self._miles),
            ("Terrain set", self._set),
            ("Rules", self._system),
            ("Start with", self._start),
            ("Terrain", self._terrain),
            ("Seed", self._seeding),
            ("", self._keep),
        )
        self._preview = MapPreview(440, 360, desk.previewer)
        self._soon = QTimer(self, singleShot=True, interval=_PREVIEW_MS)
        self._soon.timeout.connect(self._show_preview)
        for box in (self._columns, self._rows, self._seed):
            box.valueChanged.connect(self._changed)
        for choice in (self._hexes, self._start, self._terrain):
            choice.activated.connect(self._changed)
        self.lay_out(row(column(self._form, STRETCH), self._preview, spacing=18))
        pick(self._set, "athas" if story.calendar == "tyr" else "temperate")
        self._follow_set()
        self._show_preview()
        self._name.setFocus()

    def made(self) -> Campaign:
        name, system = required(self._name.text(), "the map a name"), self._system.currentData()
        world = self._waiter.require("Making the map…", self._recipe())
        world.details = replace(world.details, name=name)
        story = Story(system=system, calendar=calendar_for(self._set.currentData()))
        if self._keep.isChecked():
            old = self._story
            # Where a party stood, and who knew of it there, belong to the old map.
            parties = tuple(replace(party, hex=None, zones=()) for party in old.parties)
            story = replace(story, parties=parties, party_id=old.party_id, options=old.options)
            story = replace(story, house_rules=old.house_rules)
        return Campaign(world, story if story.parties else story.with_new_party(sample_party(system)))

    def _recipe(self) -> Callable[[], World]:
        """It reads no widget, so that any thread can follow it."""
        grid = grid_of(self._columns.value(), self._rows.value(), self._hexes.currentData())
        details = Details("", terrain_set(self._set.currentData()), self._miles.value())
        start, seed, terrain = self._start.currentData(), self._seed.value(), self._terrain.currentData()

        def make() -> World:
            world = World.blank(grid, details)
            if start == "generated":
                apply(world, [generate(world, np.arange(grid.size), seed)])
            elif start == "terrain":
                world.layers["terrain"][:] = world.terrain_value(terrain)
            return world

        return make

    def _follow_set(self) -> None:
        name = self._set.currentData()
        # A GM who plays other rules than Dark Sun's keeps them on a temperate map.
        kept = name != "athas" and self._story.system != _SUITING_RULES["athas"]
        pick(self._system, self._story.system if kept else _SUITING_RULES[name])
        self._terrain.clear()
        for choice in terrain_choices(Details("", terrain_set(name))):
            self._terrain.addItem(choice.picture, choice.name, choice.key)
        self._terrain.setCurrentIndex(1)
        self._changed()

    def _reseed(self) -> None:
        self._seed.setValue(random.randint(1, _MOST_SEED))

    def _changed(self) -> None:
        self._form.setRowVisible(self._terrain, self._start.currentData() == "terrain")
        self._form.setRowVisible(self._seeding, self._start.currentData() == "generated")
        self._soon.start()

    def _show_preview(self) -> None:
        self._soon.stop()
        columns, rows = self._columns.value(), self._rows.value()
        self.complain("")
        try:
            limits.check_map_size(columns, rows)
        except UserError as error:
            self.complain(str(error))
        if columns * rows <= _MOST_PREVIEWED:
            self._preview.show_map(self._recipe())
        else:
            self._preview.show_text("A map this large has no preview.")


def layout_combo(chosen: str) -> QComboBox:
    layouts = (Pictured(key, name, layout_picture(grid_of(3, 3, key))) for key, name in _LAYOUTS.items())
    widget = picture_combo("Hexes", layouts, chosen)
    widget.setIconSize(QSize(36, 36))
    widget.setMinimumWidth(300)
    return widget


def grid_of(columns: int, rows: int, layout: str) -> Grid:
    orientation, parity = layout.split()
    return Grid(columns, rows, cast(Orientation, orientation), cast(Parity, parity))
