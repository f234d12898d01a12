"""The imported map as it will look, with every guess open to change."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QDialog, QWidget

from hexjourney.campaign.story import Campaign
from hexjourney.formats.importers import Imported
from hexjourney.formats.importers.building import build_campaign, build_world
from hexjourney.formats.importers.guessing import OWN, best_guess
from hexjourney.phrases import counted, listed
from hexjourney.render.map.painter import MapPainter
from hexjourney.render.view import View
from hexjourney.rules.fields import Field
from hexjourney.ui.forms import FieldEditor
from hexjourney.ui.importing.matches import MatchList
from hexjourney.ui.widgets import STRETCH, button, column, combo, frame, label, pick, row, scrolling
from hexjourney.world.map import UNKNOWN, WAYS, World
from hexjourney.world.terrain import TERRAIN_SETS

_MOST_REMARKS = 50
_NAMING_SECONDS = 0.03


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, imported: Imported) -> None:
        super().__init__(parent)
        self._source, world = imported.source, imported.campaign.world
        self._choices = self._guess = best_guess(self._source)
        self.preview = Preview(world)
        self._matches = MatchList(self._source, self._choices)
        self._matches.picked.connect(self._match)
        own = {OWN: "The map's own"} if self._guess.terrain_set == OWN else {}
        sets = combo("Terrain set", own | TERRAIN_SETS, self._choose_set)
        sets.setMinimumContentsLength(11)
        pick(sets, self._choices.terrain_set)
        tip = "From the middle of one hex to the middle of the next"
        self._miles = FieldEditor(
            Field("Miles a hex", self._choices.miles_per_hex, low=0.01, high=1000, help=tip)
        )

        settings = row(
            label("Terrain set", wrap=False), sets, STRETCH, label("Miles a hex", wrap=False), self._miles
        )
        choosing = frame(column(settings, scrolling(column(self._matches)), spacing=8))
        choosing.setFixedWidth(470)
        showing = column(self.preview, *_left_out(self._source.left_out()), spacing=8)
        showing.setStretch(0, 1)
        middle = row(showing, choosing, spacing=16)
        go = button("Import", self.accept, "Open the map as a new campaign", primary=True)
        go.setDefault(True)
        promise = label("Your file is not changed. The map opens as a new campaign.", "muted", wrap=False)
        heading = column(
            label(world.details.name[:100], "title"), label(_summary(imported), "muted"), spacing=0
        )
        layout = column(
            heading, middle, row(promise, STRETCH, button("Cancel", self.reject), go), spacing=10, margin=16
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setWindowTitle("Import a Map")
        self.resize(1080, 640)

    @property
    def changed(self) -> bool:
        """Whether the GM has put work into the choices."""
        return self._choices != self._guess

    def campaign(self) -> Campaign:
        return build_campaign(self._source, self._choices)

    def accept(self) -> None:
        if self._miles.submit():
            self._choices = replace(self._choices, miles_per_hex=float(self._miles.value))
            super().accept()

    def _choose_set(self, name: str) -> None:
        if name != self._choices.terrain_set:
            self._choices = best_guess(self._source, name)
            self._matches.show_choices(self._choices)
            self.preview.show_world(build_world(self._source, self._choices))

    def _match(self, number: int, match: str) -> None:
        matches = self._choices.matches
        self._choices = replace(self._choices, matches=(*matches[:number], match, *matches[number + 1 :]))
        self.preview.show_world(build_world(self._source, self._choices))


class Preview(QWidget):
    def __init__(self, world: World) -> None:
        super().__init__()
        self.setAccessibleName("Preview of the map")
        self.setMinimumSize(320, 220)
        self.show_world(world)

    def show_world(self, world: World) -> None:
        self.world, self._picture = world, QPixmap()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._picture.size() != self.size() * ratio:
            self._picture = QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(Qt.GlobalColor.transparent)
            left, top, right, bottom = self.world.grid.bounds()
            view = View.fitting(
                self.world.grid, (left - 1, top - 1, right + 1, bottom + 1), self.width(), self.height()
            )
            with QPainter(self._picture) as painter:
                artist = MapPainter(self.world)
                artist.paint_ground(painter, view)
                artist.paint_names(painter, view, _NAMING_SECONDS)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)


def _summary(imported: Imported) -> str:
    world = imported.campaign.world
    grid, details = world.grid, world.details
    marks = {
        "place": details.places,
        "label": details.labels,
        "region": details.regions,
        "note": details.notes,
    }
    contents = [counted(len(each), name) for name, each in marks.items() if each]
    contents += [f"{way}s" for way in WAYS if world.layers[way].any()]
    text = f"A {imported.source.program} map of {grid.columns:,} by {grid.rows:,} hexes"
    text += f", with {listed(contents)}." if contents else "."
    if fogged := int((world.layers["fog"] == UNKNOWN).sum()):
        text += f" Under fog: {counted(fogged, 'hex', 'hexes')}."
    secrets = sum(place.visibility == "secret" for place in details.places)
    if (
        secrets := secrets
        + sum(each.secret for each in details.labels)
        + sum(r.secret for r in details.regions)
    ):
        text += f" Kept from the players: {counted(secrets, 'name')}."
    return text


def _left_out(remarks: list[str]) -> list[QWidget]:
    if not remarks:
        return [label("Nothing was left out.", "muted")]
    lines = [f"•  {remark}" for remark in remarks[:_MOST_REMARKS]]
    if len(remarks) > _MOST_REMARKS:
        lines.append(f"…and {len(remarks) - _MOST_REMARKS:,} more.")
    text = label("\n".join(lines), "muted")
    text.setAccessibleName("Left out")
    area = scrolling(column(text, STRETCH))
    area.setFixedHeight(min(24 + 16 * len(lines), 104))
    return [frame(column(label("Left out", "strong"), area, spacing=2))]
