"""Export Map: a picture of a chosen size, one that fits a virtual tabletop's grid, or a Tiled map."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt

from hexjourney.campaign.players import public_world
from hexjourney.grid.layout import Cells, Grid
from hexjourney.render.export import framing as framings
from hexjourney.render.export.pictures import export_picture
from hexjourney.render.export.subject import Look, Subject, grid_around
from hexjourney.render.export.tileset import export_tmx
from hexjourney.ui.desk import Desk
from hexjourney.ui.dialog import whole_number
from hexjourney.ui.file_dialogs import path_to_save
from hexjourney.ui.printing.export_preview import ExportPreview
from hexjourney.ui.printing.options import MapOptions, OptionsDialog, headed
from hexjourney.ui.printing.saved import announce
from hexjourney.ui.widgets import column, combo, frame, label, pick, row
from hexjourney.work import Progress
from hexjourney.world.map import World

_USES = {"picture": "A picture", **framings.TABLETOPS, "tiled": "Tiled map editor"}
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".svg": "SVG", ".pdf": "PDF"}
_FLAT_FORMATS = (".png", ".jpg")
_WIDEST_TYPED = 999_999


class ExportDialog(OptionsDialog):
    def __init__(self, desk: Desk, selected: Cells | None) -> None:
        super().__init__(desk, "Export Map")
        self._world, self._preview = desk.session.world, ExportPreview(desk.previewer)
        self._map = MapOptions(desk.session.world, selected, self.refresh)
        self._use = combo("Export for", _USES, lambda _: self._use_chosen())
        self._format = combo("Format", _FORMATS, lambda _: self.refresh())
        self._size = whole_number("Size", 1, 1, _WIDEST_TYPED)
        self._size.setSuffix(" px")
        self._size.valueChanged.connect(self.refresh_soon)
        self._size_name = label()
        self._sizing = frame(column(row(label("Format"), self._format), row(self._size_name, self._size)))
        self._settings = label(role="small")
        self._settings.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._to_type = headed("Settings to type", frame(column(self._settings, margin=8), "card"))
        self._sized_for: tuple[str, Grid] | None = None
        options = [self._map.part, headed("For", self._use, self._sizing), self._map.shown, self._to_type]
        self.lay_out(
            self._preview,
            [*options],
            [self.action("Export…", self._export, "Choose where to save it", primary=True)],
        )

    def show_choices(self) -> None:
        use, grid = self._use.currentData(), grid_around(self._world.grid, self._map.cells)
        if self._sized_for != (use, grid):
            self._sized_for = use, grid
            self._offer_size(use, grid)
        framing, tiled = self._framing(), use == "tiled"
        self._sizing.setVisible(not tiled)
        self._map.shown.setVisible(not tiled)
        self._map.suit(framing.across, players=self.players)
        self._to_type.setVisible(bool(framing.settings))
        self._settings.setText(_lines(framing))
        size = (
            f"{grid.columns:,} × {grid.rows:,} hexes"
            if tiled
            else f"{framing.width:,} × {framing.height:,} pixels"
        )
        self.outcome.setText(size)
        look, vector = self._map.look(players=self.players), self._ending() not in _FLAT_FORMATS
        make = partial(_previewed, self._world, look, self._map.cells, vector=vector)
        self._preview.show_export(self.desk.waiter.require("Making the preview…", make), framing)
        if not tiled:
            framing.check()

    def _use_chosen(self) -> None:
        tabletop, before = self._use.currentData() in framings.TABLETOPS, self._format.currentData()
        self._format.clear()
        for ending in _FLAT_FORMATS if tabletop else _FORMATS:
            self._format.addItem(_FORMATS[ending], ending)
        pick(self._format, before if self._format.findData(before) >= 0 else ".png")
        if tabletop:
            # Players will be looking at it.
            self.version.choose("players")
        self.refresh()

    def _offer_size(self, use: str, grid: Grid) -> None:
        if use in framings.TABLETOPS:
            self._size_name.setText("Hex size")
            self._size.setRange(framings.SMALLEST_SIZE, 1_000)
            self._size.setSingleStep(10)
            self._size.setValue(framings.usual_size(grid, use))
        else:
            self._size_name.setText("Width")
            self._size.setRange(16, _WIDEST_TYPED)
            self._size.setSingleStep(500)
            self._size.setValue(framings.usual_width(grid))
        self._due.stop()

    def _framing(self) -> framings.Framing:
        use, grid = self._use.currentData(), grid_around(self._world.grid, self._map.cells)
        if use in framings.TABLETOPS:
            return framings.for_tabletop(grid, use, self._size.value())
        return framings.by_width(grid, self._size.value())

    def _ending(self) -> str:
        return ".tmx" if self._use.currentData() == "tiled" else str(self._format.currentData())

    def _export(self) -> None:
        ending, framing, cells = self._ending(), self._framing(), self._map.cells
        name = self.file_name(self._world.details.name)
        if framing.settings:
            # Foundry advises against spaces in the names of files.
            name = "-".join(name.replace("(", "").replace(")", "").split())
        path = path_to_save(self, self.desk, "Export Map", name, _FORMATS.get(ending, "Tiled map"), ending)
        if path is None:
            return
        if ending == ".tmx":
            task = partial(_write_tiled, self._world, path, self.players, cells)
        else:
            task = partial(
                export_picture, self._world, path, framing, self._map.look(players=self.players), cells
            )
        if self.desk.waiter.write(f"Exporting {path.name}…", task):
            announce(self, path)


def _previewed(world: World, look: Look, cells: Cells | None, *, vector: bool) -> Subject:
    """Drawn quickly, but without the picture that a players' vector file would lack."""
    return Subject(public_world(world) if look.players and vector else world, look, cells)


def _write_tiled(world: World, path: Path, players: bool, cells: Cells | None, progress: Progress) -> None:
    known = public_world(world) if players else world
    progress(1)
    export_tmx(known, path, cells)


def _lines(framing: framings.Framing) -> str:
    return "\n".join(f"{name}: {value}" for name, value in framing.settings)
