"""The open map's picture, and the undoable steps that change it."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from hexjourney.errors import UserError
from hexjourney.grid.layout import Grid
from hexjourney.ui.desk import Desk
from hexjourney.ui.tracing import reading
from hexjourney.work import finish
from hexjourney.world.edits import Edit, revise
from hexjourney.world.features import Underlay
from hexjourney.world.tracing import guesses, picture_edits
from hexjourney.world.tracing.filling import lesson_of
from hexjourney.world.tracing.placing import Size

CHECKING_OPACITY = 0.5


class Picture:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._session = desk, desk.session

    @property
    def present(self) -> bool:
        details = self._session.world.details
        return details.underlay is not None and details.underlay.image in details.images

    @property
    def underlay(self) -> Underlay:
        if (underlay := self._session.world.details.underlay) is None:
            raise UserError("This map has no picture yet. Choose one with Map › Choose a Picture.")
        return underlay

    @property
    def data(self) -> bytes:
        return self._session.world.details.images.get(self.underlay.image, b"")

    @property
    def size(self) -> Size | None:
        """None if there is no picture that can be read."""
        return reading.size_of(self.data) if self.present else None

    def needed_size(self) -> Size:
        if (size := reading.size_of(self.data)) is None:
            raise UserError("This map’s picture is missing or damaged. Choose it again.")
        return size

    def read(self, path: Path) -> tuple[bytes, Size] | None:
        return self._desk.waiter.read(f"Reading {path.name}…", partial(finish, reading.load(path)))

    def load(self, path: Path) -> bool:
        old_size, text = self.size, "Replace Picture" if self.present else "Add Picture"
        if loaded := self.read(path):
            self._session.commit(text, picture_edits.with_picture(self._session.world, *loaded, old_size))
        return loaded is not None

    def remove(self) -> None:
        self._session.commit("Remove Picture", picture_edits.without_picture(self._session.world))

    def place(self, text: str, underlay: Underlay, gesture: object = None) -> None:
        edit = picture_edits.placed(self._session.world, underlay, self.needed_size())
        self._session.commit(text, [edit], gesture=gesture)

    def line_up(self, text: str, underlay: Underlay, like: Grid) -> None:
        self._reshape(text, picture_edits.lined_up(self._session.world, underlay, self.needed_size(), like))

    def cover(self) -> None:
        edits = picture_edits.covered(self._session.world, self.underlay, self.needed_size())
        self._reshape("Fit Map to Picture", edits)

    def set_opacity(self, opacity: float, gesture: object = None) -> None:
        self._session.commit("Change Picture’s Opacity", [self._faded(opacity)], gesture=gesture)

    def fill_in(self) -> bool:
        """False if the GM cancels."""
        world, underlay, size, data = self._session.world, self.underlay, self.needed_size(), self.data
        edits = self._desk.waiter.read(
            "Filling in from the picture…",
            lambda progress: finish(
                reading.trace(lesson_of(world, underlay, size), data, underlay), progress
            ),
        )
        if edits is None:
            return False
        if not guesses.guessed(world).any():
            # Or the picture would hide what was just filled in.
            edits.append(self._faded(min(underlay.opacity, CHECKING_OPACITY)))
        self._session.commit("Fill In from Picture", edits)
        return True

    def _faded(self, opacity: float) -> Edit:
        return revise(self._session.world, underlay=replace(self.underlay, opacity=opacity))

    def _reshape(self, text: str, edits: list[Edit]) -> None:
        self._session.commit(text, edits)
        grid = self._session.world.grid
        self._desk.canvas.fit(grid.bounds())
        self._desk.tell(f"The map is {grid.columns:,} by {grid.rows:,} hexes.")
