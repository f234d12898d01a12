"""The dialogs for a place, a label, a region and a note."""

from msgspec.structs import replace
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from hexjourney.render.map.symbols import PLACE_SYMBOLS
from hexjourney.ui.dialog import Dialog, Number, form, name_edit, picture_combo, prose_edit, required
from hexjourney.ui.tools.options import Pictured
from hexjourney.ui.tools.pictures import place_picture
from hexjourney.ui.widgets import button, column, combo, pick
from hexjourney.world.features import PLACE_KINDS, Label, Note, Place, Region
from hexjourney.world.map import World
from hexjourney.world.marks import Mark

VISIBILITIES = {"known": "Known", "rumoured": "Only rumoured", "secret": "Secret"}


def ask_about(parent: QWidget, world: World, mark: Mark, *, new: bool) -> Mark | None:
    """The mark as the GM leaves it: None if it is deleted, or if a new one is cancelled."""
    dialog: _MarkDialog
    if isinstance(mark, Place):
        dialog = _PlaceDialog(parent, f"Place at {world.number(mark.hex)}", mark, new)
    elif isinstance(mark, Note):
        dialog = _NoteDialog(parent, f"Note on {world.number(mark.hex)}", mark, new)
    elif isinstance(mark, Label):
        dialog = _LabelDialog(parent, "Label", mark, new)
    else:
        dialog = _RegionDialog(parent, "Region", mark, new)
    made = dialog.ask()
    return made if new or dialog.result() else mark


class _MarkDialog(Dialog[Mark]):
    def show_form(self, body: QLayout, first: QWidget, new: bool) -> None:
        self.go.setText("Add" if new else "OK")
        delete = [] if new else [button("Delete", lambda: self.done(1), icon_name="trash-2")]
        self.lay_out(body, *delete)
        first.setFocus()


class _PlaceDialog(_MarkDialog):
    def __init__(self, parent: QWidget, title: str, place: Place, new: bool) -> None:
        super().__init__(parent, title)
        self._place, self._name = place, name_edit(place.name)
        # A kind or symbol from another program is kept on offer, so that it survives the dialog.
        kinds = dict.fromkeys((*PLACE_KINDS, place.kind))
        self._kind = picture_combo(
            "Kind", (Pictured(k, k.capitalize(), place_picture(k)) for k in kinds), place.kind
        )
        symbols = {"": "The kind’s own", **PLACE_SYMBOLS}
        symbols.setdefault(place.symbol, place.symbol)
        choices = (
            Pictured(key, name, place_picture(key) if key else QIcon()) for key, name in symbols.items()
        )
        self._symbol = picture_combo("Symbol", choices, place.symbol)
        self._visibility = combo("To players", VISIBILITIES)
        pick(self._visibility, place.visibility)
        self._water = QCheckBox("Travellers can fill up with water here")
        self._water.setChecked(place.water)
        self._kind.activated.connect(self._follow_kind)
        self._note = prose_edit(place.note, "Players may read this.")
        self._gm_note = prose_edit(place.gm_note, "Only you see this.")
        rows = form(
            ("Name", self._name),
            ("Kind", self._kind),
            ("Symbol", self._symbol),
            ("To players", self._visibility),
            ("Water", self._water),
            ("Public note", self._note),
            ("GM’s note", self._gm_note),
        )
        self.show_form(rows, self._name, new)

    def _follow_kind(self) -> None:
        if self._kind.currentData() == "oasis":
            self._water.setChecked(True)

    def made(self) -> Place:
        return replace(
            self._place,
            name=self._name.text().strip(),
            kind=self._kind.currentData(),
            symbol=self._symbol.currentData(),
            visibility=self._visibility.currentData(),
            water=self._water.isChecked(),
            note=self._note.toPlainText().strip(),
            gm_note=self._gm_note.toPlainText().strip(),
        )


class _LabelDialog(_MarkDialog):
    def __init__(self, parent: QWidget, title: str, label: Label, new: bool) -> None:
        super().__init__(parent, title)
        self._label, self._text = label, name_edit(label.text)
        self._size = Number(label.size, 0.1, 1000, step=0.1)
        self._size.setToolTip("The height of the letters. A hex is 2 from corner to corner.")
        self._angle = Number(label.angle, -360, 360, step=5, suffix="°")
        self._angle.setToolTip("Clockwise")
        self._secret = _secret_box(label.secret)
        rows = form(
            ("Text", self._text), ("Size", self._size), ("Angle", self._angle), ("Secret", self._secret)
        )
        self.show_form(rows, self._text, new)

    def made(self) -> Label:
        text, secret = required(self._text.text(), "the label some words"), self._secret.isChecked()
        return replace(
            self._label, text=text, size=self._size.figure(), angle=self._angle.figure(), secret=secret
        )


class _RegionDialog(_MarkDialog):
    def __init__(self, parent: QWidget, title: str, region: Region, new: bool) -> None:
        super().__init__(parent, title)
        self._region, self._name, self._secret = region, name_edit(region.name), _secret_box(region.secret)
        self.show_form(form(("Name", self._name), ("Secret", self._secret)), self._name, new)

    def made(self) -> Region:
        name = required(self._name.text(), "the region a name")
        return replace(self._region, name=name, secret=self._secret.isChecked())


class _NoteDialog(_MarkDialog):
    def __init__(self, parent: QWidget, title: str, note: Note, new: bool) -> None:
        super().__init__(parent, title)
        self._note, self._text = note, prose_edit(note.text, "Only you see this.", 160)
        self._text.setAccessibleName("Note")
        self.show_form(column(self._text), self._text, new)

    def made(self) -> Note | None:
        text = self._text.toPlainText().strip()
        return Note(self._note.hex, text) if text else None


def _secret_box(secret: bool) -> QCheckBox:
    box = QCheckBox("Hide it from the players")
    box.setChecked(secret)
    return box
