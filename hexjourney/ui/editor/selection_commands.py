"""The Edit menu's commands for the selection and the clipboard."""

import random
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from hexjourney.grid.layout import Cells
from hexjourney.grid.loops import outline
from hexjourney.ui.commands import Keys
from hexjourney.ui.desk import Desk
from hexjourney.ui.editor.marker import Marker
from hexjourney.ui.editor.selection import Selection
from hexjourney.ui.tools.covering import AvoidTool, FogTool
from hexjourney.ui.tools.palette import Palette
from hexjourney.ui.tools.selecting import SelectTool
from hexjourney.world import areas, clipboard
from hexjourney.world.edits import Edit, Paint
from hexjourney.world.features import Region
from hexjourney.world.map import Layer, World
lazy from hexjourney.world.generator import generate


class SelectionCommands:
    def __init__(self, desk: Desk, selection: Selection, palette: Palette, marker: Marker) -> None:
        self._desk, self._session = desk, desk.session
        self._selection, self._palette, self._marker = selection, palette, marker
        self._clip: clipboard.Clip | None = None  # outlasts the map, for pasting into another
        self._needing_hexes: list[QAction] = []
        self._add_commands()
        selection.changed.connect(self._enable)
        self._enable()

    def _add_commands(self) -> None:
        keys, commands, add = QKeySequence.StandardKey, self._desk.commands, self._add
        add("cut", "Edit/clipboard", "Cut", "Lift the selected hexes, with all on them", self._cut, keys.Cut)
        add(
            "copy",
            "Edit/clipboard",
            "Copy",
            "Copy the selected hexes, with all on them",
            self._copy,
            keys.Copy,
        )
        tip = "Put down what was copied, on this map or another"
        commands.add("selection.paste", "Edit/clipboard", "Paste", tip, self._paste, keys.Paste)
        # The key itself belongs to whichever tool is chosen.
        add("delete", "Edit/clipboard", "Delete\tDel", "Clear the selected hexes", self._delete)
        place = "Edit/selection"
        commands.add("selection.all", place, "Select All", "Select every hex", self._all, keys.SelectAll)
        add("none", place, "Select None", "Let go of the selection", self._selection.clear, "Ctrl+Shift+A")
        tip = "Select the chosen terrain everywhere, or the terrains already selected"
        commands.add("selection.same", place, "Select Same Terrain", tip, self._same)
        add("fill", place, "Fill Selection", "Fill with the chosen terrain", self._fill, "Alt+Backspace")
        menu = commands.submenu(place, "Mark Selection As")
        self._needing_hexes.append(menu.menuAction())
        for tool in (FogTool, AvoidTool):
            for value, name in tool.names.items():
                mark = partial(self._paint, tool.deed, tool.layer, value)
                add(name.lower(), menu, name, f"{tool.deed.capitalize()} over the selection", mark)
            menu.addSeparator()
        tip = "Fill the selection with plausible terrain. Ask again for another."
        add("generate", place, "Generate Terrain in Selection", tip, self._generate)
        add("region", place, "Name as a Region…", "Letter a name across the selected hexes", self._name)

    def _add(
        self, name: str, place: str | QMenu, text: str, tip: str, handler: Callable[[], object], *keys: Keys
    ) -> None:
        self._needing_hexes.append(
            self._desk.commands.add(f"selection.{name}", place, text, tip, handler, *keys)
        )

    def _enable(self) -> None:
        for action in self._needing_hexes:
            action.setEnabled(len(self._cells) > 0)
        self._desk.commands["selection.paste"].setEnabled(self._clip is not None)

    @property
    def _cells(self) -> Cells:
        return self._selection.cells

    def _selecting_tool(self) -> SelectTool:
        if not isinstance(self._desk.canvas.tool, SelectTool):
            self._desk.strip.choose("rectangle")
        tool = self._desk.canvas.tool
        assert isinstance(tool, SelectTool)
        return tool

    def _copy(self) -> clipboard.Clip | None:
        copy = partial(clipboard.copied, self._session.world, self._cells)
        clip = self._desk.waiter.work_out("Copying…", copy)
        self._clip = clip or self._clip
        self._enable()
        return clip

    def _cut(self) -> None:
        if (clip := self._copy()) and self._edit("Cut", "Cutting…", clipboard.cut_out, clip):
            self._selection.clear()

    def _edit[Part](
        self, text: str, doing: str, make: Callable[[World, Part], list[Edit]], part: Part
    ) -> bool:
        """False if the GM cancels."""
        if edits := self._desk.waiter.work_out(doing, partial(make, self._session.world, part)):
            self._session.commit(text, edits)
        return bool(edits)

    def _paste(self) -> None:
        if self._clip:
            self._selecting_tool().carry(self._clip)
            self._selection.clear()
            self._desk.canvas.setFocus()
            self._desk.tell("Click where it should go, or press Escape.")

    def _delete(self) -> None:
        self._edit("Delete Hexes", "Deleting…", clipboard.deleted, self._cells)

    def _all(self) -> None:
        self._selecting_tool()
        self._selection.set_mask(np.ones(self._session.world.grid.size, dtype=bool))

    def _same(self) -> None:
        world = self._session.world
        like = (
            self._cells
            if len(self._cells)
            else np.flatnonzero(world.layers["terrain"] == self._palette.value)
        )
        self._selecting_tool()
        self._selection.set(areas.same_terrain(world, like))

    def _fill(self) -> None:
        self._paint("Fill", "terrain", self._palette.value)

    def _paint(self, text: str, layer: Layer, value: int) -> None:
        self._session.commit(text, [Paint(layer, self._cells, value)])

    def _generate(self) -> None:
        seed, doing = random.randrange(10**6), "Generating terrain…"
        self._edit("Generate", doing, lambda world, cells: [generate(world, cells, seed)], self._cells)

    def _name(self) -> None:
        rings = self._desk.waiter.work_out(
            "Outlining…", partial(outline, self._session.world.grid, self._cells)
        )
        if rings is not None and self._marker.add(Region("", rings)):
            self._selection.clear()
