"""The preview of the map on one page or as a poster."""

from functools import partial

from PySide6.QtCore import QSignalBlocker

from hexjourney.grid.layout import SPACING, Cells, Grid
from hexjourney.phrases import counted
from hexjourney.render.export.pages import MILLIMETRE, PAPERS, Pages
from hexjourney.render.export.poster import Tiling, one_page, poster
from hexjourney.render.export.subject import Look, Subject, grid_around
from hexjourney.ui.desk import Desk
from hexjourney.ui.dialog import Number
from hexjourney.ui.printing.options import Choice, MapOptions, headed, tick
from hexjourney.ui.printing.paper_dialog import PageMaker, PaperDialog
from hexjourney.ui.widgets import frame, label, row, tip_text
from hexjourney.world.map import World

_SMALLEST_HEX, _LARGEST_HEX, _INCH_HEX = 0.5, 100, 25.4  # millimetres
_USUAL_SHEETS = 9


class MapDialog(PaperDialog):
    def __init__(self, desk: Desk, selected: Cells | None) -> None:
        super().__init__(desk, "Print Map", "map", PAPERS)
        self._map = MapOptions(desk.session.world, selected, self.refresh)
        self._spread = Choice({"page": "One page", "poster": "Poster"}, self.refresh)
        self._offered = _usual_hex(self._grid(), self.paper)
        self._hex = Number(self._offered, _SMALLEST_HEX, _LARGEST_HEX, 0.5, " mm")
        self._hex.setAccessibleName("Hex size")
        self._hex.setToolTip(tip_text("From side to side. An inch is 25.4 mm."))
        self._hex.valueChanged.connect(self.refresh_soon)
        self._sizing = frame(row(label("Hex size", wrap=False), self._hex))
        self._sizing.hide()
        self._legend = tick("Legend", self.refresh, on=True)
        options = [self._map.part, headed("Size", self._spread, self._sizing), self._map.shown, self._legend]
        self.lay_out(self.preview, [*options, self.paper_options], [self.print_button, self.pdf_button])

    def maker(self) -> PageMaker:
        look = self._map.look(players=self.players, ink_saving=self.ink_saving)
        size = self._hex.value() if self._spread.value == "poster" else 0
        return partial(
            _pages, self.desk.session.world, look, self._map.cells, self.paper, size, self._legend.isChecked()
        )

    def show_choices(self) -> None:
        self._sizing.setVisible(self._spread.value == "poster")
        # Until the GM names a size, it suits the part and the paper.
        if self._hex.value() == self._offered:
            self._offered = _usual_hex(self._grid(), self.paper)
            with QSignalBlocker(self._hex):
                self._hex.setValue(self._offered)
        super().show_choices()
        if self._spread.value == "poster":
            tiling = Tiling.of(self._grid(), self.paper, self._hex.value())
            whole, sheets = tiling.whole / MILLIMETRE / 10, counted(tiling.columns * tiling.rows, "sheet")
            self.outcome.setText(
                f"{sheets} ({tiling.columns} × {tiling.rows}) and a guide\n"
                f"{whole.width():.0f} × {whole.height():.0f} cm when joined"
            )
            self._map.suit(tiling.scale, players=self.players)
        else:
            subject = partial(Subject, self.desk.session.world, Look(self.players), self._map.cells)
            page = partial(one_page, paper=self.paper, legend=self._legend.isChecked())
            scale = self.desk.waiter.require("Laying out the page…", lambda: page(subject())).scale
            self.outcome.setText(f"1 page, with hexes of {scale * SPACING / MILLIMETRE:.1f} mm")
            self._map.suit(scale, players=self.players)

    def _grid(self) -> Grid:
        return grid_around(self.desk.session.world.grid, self._map.cells)


def _pages(world: World, look: Look, cells: Cells | None, paper: str, hex_size: float, legend: bool) -> Pages:
    subject = Subject(world, look, cells)
    if hex_size:
        return poster(subject, paper, hex_size, legend=legend)
    return one_page(subject, paper, legend=legend).pages()


def _usual_hex(grid: Grid, paper: str) -> float:
    """The largest, up to an inch, that takes only a few sheets."""
    for size in (_INCH_HEX, *(halves / 2 for halves in range(50, 1, -1))):
        tiling = Tiling.of(grid, paper, size)
        if tiling.columns * tiling.rows <= _USUAL_SHEETS:
            return size
    return _SMALLEST_HEX
