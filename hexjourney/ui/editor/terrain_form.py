"""The fields of one terrain."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QColorDialog, QWidget

from hexjourney.render.map.style import PAPER
from hexjourney.render.map.symbols import TERRAIN_SYMBOLS
from hexjourney.ui.dialog import Number, form, name_edit, picture_combo
from hexjourney.ui.forms import STAND_IN_TIP
from hexjourney.ui.tools.options import Pictured
from hexjourney.ui.tools.pictures import hex_picture, terrain_picture
from hexjourney.ui.widgets import STRETCH, button, column, combo, label, pick, row
from hexjourney.world.terrain import GRADE_NAMES, Terrain

_PASSAGES = {
    "open": "Open to mounts and wagons",
    "steep": "Steep: mounts coaxed, no wagons",
    "dense": "Dense: no mounts or wagons",
    "afloat": "Afloat: needs a vessel",
}
_OWN = "own picture"
_LARGE = 88  # pixels


class TerrainForm(QWidget):
    changed = Signal(Terrain)
    picture_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._name, self._swatch = name_edit(""), label()
        self._colour = button("Choose…", self._ask_colour, "Choose the terrain's colour")
        sample = Terrain("", "", PAPER, 1, 1)
        symbols = {"": "None", **TERRAIN_SYMBOLS}
        choices = (
            Pictured(k, name, terrain_picture(replace(sample, symbol=k), {})) for k, name in symbols.items()
        )
        self._symbol = picture_combo("Symbol", choices, "")
        self._symbol.addItem("Your own picture", _OWN)
        self._grade = combo("Grade", {str(grade): f"{grade}  {name}" for grade, name in GRADE_NAMES.items()})
        self._cost, self._stand_in = Number(1, 0.25, 100, step=0.5), label(role="muted", wrap=False)
        self._cost.setAccessibleName("Travel cost")
        self._stand_in.setToolTip(STAND_IN_TIP)
        self._passage, self._high = combo("Passage", _PASSAGES), QCheckBox("Travellers see further from here")
        own = button("Picture…", self.picture_wanted.emit, "Use a picture of your own as the symbol")
        rows = form(
            ("Name", self._name),
            ("Colour", self._colour),
            ("Symbol", row(self._symbol, own)),
            ("Grade", self._grade),
            ("Travel cost", row(self._cost, self._stand_in, STRETCH)),
            ("Passage", self._passage),
            ("High ground", self._high),
        )
        self._symbol.setMinimumWidth(190)
        self.setLayout(column(row(STRETCH, self._swatch, STRETCH), rows, STRETCH, spacing=12))
        self._name.textEdited.connect(lambda text: self._change(name=text.strip()))
        self._symbol.activated.connect(self._choose_symbol)
        self._grade.activated.connect(lambda: self._change(grade=int(self._grade.currentData())))
        self._cost.valueChanged.connect(lambda cost: self._change(cost=cost, stand_in=False))
        self._passage.activated.connect(lambda: self._change(passage=self._passage.currentData()))
        self._high.clicked.connect(lambda: self._change(high=self._high.isChecked()))

    def show_terrain(self, terrain: Terrain, images: dict[str, bytes]) -> None:
        """A field that already reads right is left alone, so that typing in it is not disturbed."""
        self._terrain = terrain
        if self._name.text().strip() != terrain.name:
            self._name.setText(terrain.name)
        if self._cost.value() != terrain.cost:
            with QSignalBlocker(self._cost):
                self._cost.setValue(terrain.cost)
        self._swatch.setPixmap(terrain_picture(terrain, images, 2 * _LARGE).pixmap(_LARGE, _LARGE))
        self._colour.setIcon(hex_picture(terrain.colour))
        pick(self._symbol, _OWN if terrain.image else terrain.symbol)
        pick(self._grade, str(terrain.grade))
        pick(self._passage, terrain.passage)
        self._high.setChecked(terrain.high)
        self._stand_in.setText("movement points a mile" + " (stand-in)" * terrain.stand_in)

    def start_naming(self) -> None:
        self._name.setFocus()
        self._name.selectAll()

    def _change(self, **changes: object) -> None:
        self.changed.emit(replace(self._terrain, **changes))

    def _choose_symbol(self) -> None:
        if self._symbol.currentData() == _OWN:
            self.picture_wanted.emit()
        else:
            self._change(symbol=self._symbol.currentData(), image="")

    def _ask_colour(self) -> None:
        colour = QColorDialog.getColor(QColor(self._terrain.colour), self, "Colour")
        if colour.isValid():
            self._change(colour=colour.name())
