"""The questions that tracing asks."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from hexjourney import limits
from hexjourney.campaign.story import Campaign, Story
from hexjourney.errors import UserError
from hexjourney.grid.layout import Grid
from hexjourney.phrases import counted
from hexjourney.render.map.underlay import pyramid
from hexjourney.ui.desk import Desk
from hexjourney.ui.dialog import Dialog, Number, form, whole_number
from hexjourney.ui.editor.new_map import NewMapDialog, grid_of, layout_combo
from hexjourney.ui.widgets import column, label, pick, row
from hexjourney.world.edits import apply
from hexjourney.world.features import Underlay
from hexjourney.world.map import World
from hexjourney.world.tracing import picture_edits, placing
from hexjourney.world.tracing.placing import Pair, Size

_FIRST_SIDE = 50  # hexes along the picture's longer side, until it is given a scale


class PictureMapDialog(NewMapDialog):
    """New Map, less the size and the terrain, which come from the picture."""

    def __init__(self, desk: Desk, story: Story, name: str, data: bytes, size: Size) -> None:
        self._data, self._size = data, size
        super().__init__(desk, story)
        self.setWindowTitle("New Map from a Picture")
        self._name.setText(name)
        self._name.selectAll()
        pick(self._start, "blank")
        self._changed()
        self._form.setRowVisible(self._size_row, False)
        self._form.setRowVisible(self._start, False)
        self._columns.setValue(_FIRST_SIDE)
        self._rows.setValue(_FIRST_SIDE)

    def made(self) -> Campaign:
        campaign = super().made()
        world = campaign.world
        apply(world, picture_edits.with_picture(world, self._data, self._size))
        if underlay := world.details.underlay:
            underlay = picture_edits.cornered(underlay, self._size, world.grid)
            apply(world, picture_edits.lined_up(world, underlay, self._size, world.grid))
        return campaign

    def _show_preview(self) -> None:
        ratio, levels = self.devicePixelRatioF(), pyramid(self._data)
        room = self._preview.size() * ratio
        image = next((level for level in reversed(levels) if level.width() >= room.width()), levels[0])
        fitting, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        pixmap = QPixmap.fromImage(image.scaled(room, fitting, smooth))
        pixmap.setDevicePixelRatio(ratio)
        self._preview.setPixmap(pixmap)


class _LiningUpDialog(Dialog[tuple[Underlay, Grid]]):
    """Says what the answers would come to, as they are typed."""

    def __init__(self, parent: QWidget, title: str, world: World, underlay: Underlay, size: Size) -> None:
        super().__init__(parent, title, "Line Up")
        self._world, self._underlay, self._size = world, underlay, size
        self._untouched = picture_edits.is_untouched(world)
        self._outcome = label(role="strong")
        self.setMinimumWidth(400)

    def _wanted(self) -> tuple[Underlay, Grid]:
        raise NotImplementedError

    def made(self) -> tuple[Underlay, Grid]:
        underlay, like = self._wanted()
        placing.check_span(underlay, self._size)
        return underlay, placing.covering(like, placing.bounds(underlay, self._size))

    def _show_outcome(self) -> None:
        try:
            underlay, grid = self.made()
        except UserError as error:
            self._outcome.clear()
            self.complain(str(error))
            return
        turn = f", turned by {abs(underlay.angle):.1f}°" if abs(underlay.angle) >= 0.05 else ""
        self._outcome.setText(f"The picture will cover {grid.columns:,} by {grid.rows:,} hexes{turn}.")
        self.complain("")


class DistanceDialog(_LiningUpDialog):
    def __init__(self, parent: QWidget, world: World, underlay: Underlay, size: Size, pixels: Pair) -> None:
        super().__init__(parent, "Set the Picture’s Scale", world, underlay, size)
        self._pixels, each = pixels, world.details.miles_per_hex
        self._miles = Number(placing.miles_between(underlay, pixels, each), 0.01, 1_000_000)
        self._miles.valueChanged.connect(self._show_outcome)
        scale = label(f"A hex is {counted(each, 'mile')} across.", "muted")
        self.lay_out(column(form(("Miles between the two points", self._miles)), scale, self._outcome))
        self._show_outcome()
        self._miles.setFocus()
        self._miles.selectAll()

    def _wanted(self) -> tuple[Underlay, Grid]:
        grid, each = self._world.grid, self._world.details.miles_per_hex
        underlay = placing.measured(self._underlay, self._pixels, self._miles.value(), each)
        return picture_edits.cornered(underlay, self._size, grid) if self._untouched else underlay, grid


class PinDialog(_LiningUpDialog):
    def __init__(self, parent: QWidget, world: World, underlay: Underlay, size: Size, pixels: Pair) -> None:
        super().__init__(parent, "Pin the Picture to Two Hexes", world, underlay, size)
        self._pixels, grid, numbering = pixels, world.grid, world.details.numbering
        self._layout = layout_combo(f"{grid.orientation} {grid.parity}")
        self._layout.activated.connect(self._show_outcome)
        self._pins = []
        rows, far = form(), limits.COORDINATE // 10
        for number, pixel in enumerate(pixels, 1):
            across, down = grid.to_offset(*grid.hex_under(*placing.to_map(underlay, pixel)))
            boxes = (
                whole_number(f"Column of point {number}", across + numbering.first_column, -far, far),
                whole_number(f"Row of point {number}", down + numbering.first_row, -far, far),
            )
            for box in boxes:
                box.valueChanged.connect(self._show_outcome)
            self._pins.append(boxes)
            rows.addRow(label(f"Point {number}"), row(label("Column"), boxes[0], label("Row"), boxes[1]))
        if self._untouched:
            rows.addRow(label("Hexes"), self._layout)
        how = (
            "Say which hex each point is in. If the picture’s hexes have no numbers, count from its top left."
        )
        self.lay_out(column(label(how, "muted"), rows, self._outcome, spacing=10))
        self._show_outcome()
        self._pins[0][0].setFocus()
        self._pins[0][0].selectAll()

    def _wanted(self) -> tuple[Underlay, Grid]:
        grid, numbering = grid_of(1, 1, self._layout.currentData()), self._world.details.numbering
        first, second = (
            grid.centre(
                grid.hex_at_offset(c.value() - numbering.first_column, r.value() - numbering.first_row)
            )
            for c, r in self._pins
        )
        return placing.pinned(self._underlay, self._pixels, (first, second)), grid
