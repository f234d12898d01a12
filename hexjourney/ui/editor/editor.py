"""Puts the map editor on the desk: its tools, and its commands in the File, Edit and Map menus."""

from functools import partial

import numpy as np
from PySide6.QtGui import QKeySequence

from hexjourney.ui.desk import Desk
from hexjourney.ui.editor.marker import Marker
from hexjourney.ui.editor.selection import Selection
from hexjourney.ui.editor.selection_commands import SelectionCommands
from hexjourney.ui.files.documents import Documents
from hexjourney.ui.tools.covering import AvoidTool, FogTool
from hexjourney.ui.tools.marking import LabelTool, NoteTool, PlaceTool
from hexjourney.ui.tools.measuring import PanTool, RulerTool
from hexjourney.ui.tools.painting import BrushTool, EraserTool, EyedropperTool, FillTool, LineTool
from hexjourney.ui.tools.palette import Palette
from hexjourney.ui.tools.selecting import LassoTool, RectangleTool
from hexjourney.ui.tools.selection_pane import SelectionPane
from hexjourney.ui.tools.way_tool import WayTool
from hexjourney.world.edits import Paint
from hexjourney.world.map import EXPLORED, UNKNOWN, Layer
lazy from hexjourney.ui.editor.find import FindDialog
lazy from hexjourney.ui.editor.grow_or_crop import ResizeDialog
lazy from hexjourney.ui.editor.map_settings import SettingsDialog
lazy from hexjourney.ui.editor.new_map import NewMapDialog
lazy from hexjourney.ui.editor.replace_terrain import ReplaceDialog
lazy from hexjourney.ui.editor.terrains import TerrainsDialog
lazy from hexjourney.world.search import Index


class Editor:
    """Dialogs are imported when they are first asked for, to keep the launch short."""

    def __init__(self, desk: Desk, documents: Documents) -> None:
        self._desk, self._documents = desk, documents
        self.selection, self.palette, self.marker = Selection(desk), Palette(desk), Marker(desk)
        self._selection_commands = SelectionCommands(desk, self.selection, self.palette, self.marker)
        self._add_tools()
        self._add_commands()

    def _add_tools(self) -> None:
        desk, pane = self._desk, SelectionPane(self._desk, self.selection, self.palette)
        painters = (BrushTool, FillTool, LineTool, EraserTool, EyedropperTool, FogTool, AvoidTool)
        for tool in (
            *(make(desk, self.palette, self.selection) for make in painters),
            *(make(desk, self.selection, pane) for make in (RectangleTool, LassoTool)),
            WayTool(desk),
            *(make(desk, self.marker) for make in (PlaceTool, LabelTool, NoteTool)),
            RulerTool(desk),
            PanTool(),
        ):
            desk.strip.add(tool)

    def _add_commands(self) -> None:
        add, keys, palette = self._desk.commands.add, QKeySequence.StandardKey, self.palette
        add("file.new", "File/new", "New Map…", "Start a map, blank or generated", self._new_map, keys.New)
        add("find", "Edit/find", "Find…", "Go to a place, label, region, note or hex", self._find, keys.Find)
        for name, place, text, tip, handler in (
            ("settings", "settings", "Name, Scale and Numbers…", "Change the map's settings", self._settings),
            ("resize", "settings", "Grow or Crop…", "Add or remove hexes on any side", self._resize),
            ("terrains", "terrain", "Terrains…", "Add, change or remove terrains", self._terrains),
            ("replace", "terrain", "Replace Terrain…", "Turn one terrain into another", self._replace),
        ):
            add(f"map.{name}", f"Map/{place}", text, tip, handler)
        self._add_sweep("fog.cover", "Cover All with Fog", "Make every hex unknown", "fog", UNKNOWN)
        self._add_sweep("fog.uncover", "Uncover All", "Make every hex explored", "fog", EXPLORED)
        self._add_sweep("avoid.clear", "Allow All Hexes", "Let routes go anywhere again", "avoid", 0)
        for word, step, key in (("Smaller", -1, "["), ("Larger", 1, "]")):
            resize = partial(lambda step: palette.resize(palette.size + step), step)
            add(
                f"brush.{word.lower()}",
                "Tools/brush",
                f"{word} Brush",
                "Change the brush's size",
                resize,
                key,
            )

    def _add_sweep(self, name: str, text: str, tip: str, layer: Layer, value: int) -> None:
        session = self._desk.session

        def sweep() -> None:
            session.commit(text, [Paint(layer, np.arange(session.world.grid.size), value)])

        self._desk.commands.add(name, "Map/fog", text, tip, sweep)

    def _new_map(self) -> None:
        dialog = NewMapDialog(self._desk, self._desk.session.story)
        if (campaign := dialog.ask()) and self._documents.start(campaign, campaign.world.details.name):
            self._desk.strip.choose("brush")

    def _find(self) -> None:
        index = self._desk.waiter.work_out(
            "Reading the map’s names…", partial(Index, self._desk.session.world)
        )
        if index and (target := FindDialog(self._desk, index).ask()) is not None:
            self.marker.go_to(target)

    def _settings(self) -> None:
        session = self._desk.session
        session.commit("Change Map Settings", SettingsDialog(self._desk, session.world).ask() or ())

    def _resize(self) -> None:
        session = self._desk.session
        if edits := ResizeDialog(self._desk, session.campaign).ask():
            session.commit("Grow or Crop", edits)
            self._desk.canvas.fit(session.world.grid.bounds())

    def _terrains(self) -> None:
        session = self._desk.session
        dialog = TerrainsDialog(self._desk, session.world, self.palette.terrain_id)
        if (edits := dialog.ask()) is not None:
            session.commit("Change Terrains", edits)
            self.palette.choose(dialog.chosen)

    def _replace(self) -> None:
        session = self._desk.session
        dialog = ReplaceDialog(self._desk, session.world, self.selection.cells, self.palette.value)
        session.commit("Replace Terrain", dialog.ask() or ())
