"""The map's name, its scale, and how its hexes are numbered."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from hexjourney import limits
from hexjourney.grid.numbering import Numbering
from hexjourney.ui.dialog import Dialog, Number, form, name_edit, required, whole_number
from hexjourney.ui.widgets import combo, label, pick, row
from hexjourney.world.edits import Edit, revise
from hexjourney.world.map import World

_ORDERS = {"column-row": "Column, then row", "row-column": "Row, then column"}
_SEPARATORS = {".": "A full stop", "": "Nothing", ",": "A comma", "-": "A dash", "/": "A stroke"}


class SettingsDialog(Dialog[list[Edit]]):
    def __init__(self, parent: QWidget, world: World) -> None:
        super().__init__(parent, "Name, Scale and Numbers")
        self._world, grid, numbering = world, world.grid, world.details.numbering
        self._name = name_edit(world.details.name)
        self._miles = miles_a_hex(world.details.miles_per_hex)
        far = limits.COORDINATE // 10
        self._column = whole_number("First column", grid.left + numbering.first_column, -far, far)
        self._row = whole_number("First row", grid.top + numbering.first_row, -far, far)
        self._digits = whole_number("Digits", numbering.digits, 1, 6)
        self._order = combo("Order", _ORDERS)
        self._separator = combo("Between them", {numbering.separator: numbering.separator} | _SEPARATORS)
        pick(self._order, numbering.order)
        pick(self._separator, numbering.separator)
        self._example = label(role="muted")
        rows = form(
            ("Name", self._name),
            ("Miles a hex", self._miles),
            ("Top left hex", row(label("Column"), self._column, label("Row"), self._row)),
            ("Order", self._order),
            ("Digits in each", self._digits),
            ("Between them", self._separator),
            ("", self._example),
        )
        for box in (self._column, self._row, self._digits):
            box.valueChanged.connect(self._show_example)
        for choice in (self._order, self._separator):
            choice.activated.connect(self._show_example)
        self.lay_out(rows)
        self._show_example()
        self._name.setFocus()

    def made(self) -> list[Edit]:
        name, miles = required(self._name.text(), "the map a name"), self._miles.figure()
        return [revise(self._world, name=name, miles_per_hex=miles, numbering=self._numbering())]

    def _numbering(self) -> Numbering:
        return replace(
            self._world.details.numbering,
            first_column=self._column.value() - self._world.grid.left,
            first_row=self._row.value() - self._world.grid.top,
            order=self._order.currentData(),
            digits=self._digits.value(),
            separator=self._separator.currentData(),
        )

    def _show_example(self) -> None:
        grid = self._world.grid
        first, last = (self._numbering().number(grid, grid.hex_of(cell)) for cell in (0, grid.size - 1))
        self._example.setText(f"Hexes run from {first} to {last}.")


def miles_a_hex(value: float) -> Number:
    return Number(value, 0.01, 1000)
