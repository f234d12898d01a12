"""The terrain editor. It works on a copy of the map, and all its changes make one undo step."""

from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from hexjourney.errors import UserError
from hexjourney.phrases import counted
from hexjourney.render.images import decode_image
from hexjourney.render.map.symbols import small_image
from hexjourney.ui.asking import explaining
from hexjourney.ui.desk import Desk
from hexjourney.ui.dialog import Dialog, form
from hexjourney.ui.editor.replace_terrain import terrain_combo
from hexjourney.ui.editor.terrain_form import TerrainForm
from hexjourney.ui.file_dialogs import path_to_open
from hexjourney.ui.tools.options import PictureList
from hexjourney.ui.tools.pictures import terrain_choices
from hexjourney.ui.widgets import button, column, label, row
from hexjourney.world.edits import Edit, Paint, Revise, apply
from hexjourney.world.map import BLANK, Details, World
from hexjourney.world.terrain import TERRAIN_SETS, Terrain, terrain_set
from hexjourney.world.terrain_edits import fresh_id, with_terrain, with_terrains, without_terrain

_PICTURES = "Pictures (*.png *.jpg *.jpeg *.webp *.bmp *.gif *.svg)"
_LARGEST_PICTURE = 20  # megabytes
_UNNAMED = "\0"  # begins the id of a new terrain, until its name is settled


class TerrainsDialog(Dialog[list[Edit]]):
    def __init__(self, desk: Desk, world: World, chosen: str) -> None:
        super().__init__(desk, "Terrains")
        self._desk, self._draft, self.chosen = desk, world.copy(), chosen
        self._added = 0
        self._list, self._form = PictureList("Terrains", self._choose), TerrainForm()
        self._list.setFixedWidth(230)
        self._list.setMinimumHeight(380)
        self._form.changed.connect(lambda terrain: self._revise(with_terrain(self._draft.details, terrain)))
        self._form.picture_wanted.connect(self._ask_picture)
        sets = button("Add a Set", lambda: None, "Add the terrains of another set")
        sets.setMenu(menu := QMenu(sets))
        for name, title in TERRAIN_SETS.items():
            menu.addAction(f"{title} Terrains", partial(self._add_set, name))
        add, remove = button("Add", self._add, "Add a terrain like this one"), button("Remove", self._remove)
        self.lay_out(row(self._list, self._form, spacing=16), add, remove, sets)
        if not world.details.terrains:
            self._add()
        self._revise(self._draft.details)

    def made(self) -> list[Edit]:
        details = self._draft.details
        for index, terrain in enumerate(details.terrains):
            if not terrain.name:
                self._choose(terrain.id)
                raise UserError("Give this terrain a name first.")
            if terrain.id.startswith(_UNNAMED):
                named = replace(terrain, id=fresh_id(details, terrain.name))
                terrains = (*details.terrains[:index], named, *details.terrains[index + 1 :])
                details = replace(details, terrains=terrains)
        self.chosen = details.terrains[self._draft.terrain_value(self.chosen) - 1].id
        return [
            Paint("terrain", np.arange(self._draft.grid.size), self._draft.layers["terrain"]),
            Revise(details),
        ]

    @property
    def _terrain(self) -> Terrain:
        return self._draft.details.terrains[self._draft.terrain_value(self.chosen) - 1]

    def _choose(self, terrain_id: str) -> None:
        self.chosen = terrain_id
        self._list.mark(terrain_id)
        self._form.show_terrain(self._terrain, self._draft.details.images)

    def _revise(self, details: Details) -> None:
        self._draft.details = details
        scrolled = self._list.verticalScrollBar().value()
        self._list.offer(terrain_choices(details), self.chosen)
        self._list.verticalScrollBar().setValue(scrolled)
        self._choose(self.chosen)

    def _add(self) -> None:
        details = self._draft.details
        like = self._terrain if details.terrains else terrain_set("temperate")[0]
        self._added += 1
        terrain = replace(like, id=f"{_UNNAMED}{self._added}", name="New terrain", lane_as="", stand_in=False)
        with explaining(self):
            details, self.chosen = with_terrain(details, terrain), terrain.id
            self._revise(details)
            self._list.scrollToBottom()
            self._form.start_naming()

    def _add_set(self, name: str) -> None:
        with explaining(self):
            self._revise(with_terrains(self._draft.details, terrain_set(name), {}))
            self._list.scrollToBottom()

    def _remove(self) -> None:
        draft, value = self._draft, self._draft.terrain_value(self.chosen)
        hexes = int(np.count_nonzero(draft.layers["terrain"] == value))
        heir = _HeirDialog(self, draft.details, value, hexes).ask() if hexes else BLANK
        if heir is not None:
            with explaining(self):
                apply(draft, without_terrain(draft, self.chosen, heir))
                self.chosen = draft.details.terrains[min(value, len(draft.details.terrains)) - 1].id
                self._revise(draft.details)

    def _ask_picture(self) -> None:
        with explaining(self):
            path = path_to_open(self, self._desk, "Choose a Picture", _PICTURES)
            if data := path and self._desk.waiter.work_out(
                f"Reading {path.name}…", partial(_picture_at, path)
            ):
                self._revise(with_terrain(self._draft.details, self._terrain, data))
        self._choose(self.chosen)


class _HeirDialog(Dialog[int]):
    def __init__(self, parent: QWidget, details: Details, value: int, hexes: int) -> None:
        super().__init__(parent, "Remove Terrain", "Remove")
        self._heir = terrain_combo("Turn into", details, BLANK)
        self._value = value
        self._heir.removeItem(value)
        used = label(
            f"{details.terrains[value - 1].name} covers {counted(hexes, 'hex', 'hexes')} of the map."
        )
        self.lay_out(column(used, form(("Turn into", self._heir)), spacing=10))

    def made(self) -> int:
        index = self._heir.currentIndex()
        return index + (index >= self._value)


def _picture_at(path: Path) -> bytes:
    try:
        if path.stat().st_size > _LARGEST_PICTURE * 2**20:
            raise UserError(f"{path.name} is too large for a symbol. The most is {_LARGEST_PICTURE} MB.")
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"{path.name} cannot be read: {error.strerror}.") from error
    if small_image(data) is None:
        decode_image(data)  # to say why
    return data
