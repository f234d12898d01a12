"""Puts tracing on the desk: its tool, and its commands in the File and Map menus."""

from pathlib import Path

from hexjourney.phrases import counted
from hexjourney.ui.desk import Desk
from hexjourney.ui.file_dialogs import path_to_open
from hexjourney.ui.files.documents import Documents
from hexjourney.ui.tools.palette import Palette
from hexjourney.ui.tracing.picture import CHECKING_OPACITY, Picture
from hexjourney.ui.tracing.steps import Step
from hexjourney.ui.tracing.tool import TraceTool
lazy from hexjourney.ui.tracing.dialogs import PictureMapDialog

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".tif", ".tiff", ".bmp", ".gif")
PATTERNS = " ".join(f"*{suffix}" for suffix in SUFFIXES)


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


class Tracing:
    def __init__(self, desk: Desk, documents: Documents, palette: Palette) -> None:
        self._desk, self._documents = desk, documents
        self.picture = Picture(desk)
        self.tool = TraceTool(desk, self.picture, palette)
        desk.strip.add(self.tool)
        self._add_commands()
        self.tool.marks.changed.connect(self._enable_commands)
        self._enable_commands()

    def start_from(self, path: Path) -> None:
        """Begin a new map from a picture. Raises UserError if the file is no picture that can be read."""
        if loaded := self.picture.read(path):
            name = " ".join(path.stem.replace("_", " ").split())
            campaign = PictureMapDialog(self._desk, self._desk.session.story, name, *loaded).ask()
            if campaign and self._documents.start(campaign, campaign.world.details.name):
                self._show(Step.LINE_UP)
                self._desk.canvas.show_whole_map()

    def _add_commands(self) -> None:
        add, marks = self._desk.commands.add, self.tool.marks
        tip = "Start a map from a scan, a photo or any picture of one"
        add("picture.new", "File/new", "New Map from a Picture…", tip, self._new, "Ctrl+Shift+N")
        for name, text, tip, handler in (
            ("choose", "Choose a Picture…", "Lay a picture on this map, in place of any other", self._choose),
            (
                "line_up",
                "Line Up the Picture",
                "Set its scale and position",
                lambda: self._show(Step.LINE_UP),
            ),
            (
                "cover",
                "Fit Map to Picture",
                "Size the map to the picture. No work is lost",
                self.picture.cover,
            ),
            ("fill", "Fill In from the Picture", "Fill the hexes that you have not painted", self._fill),
            ("next", "Next Doubtful Hex", "Go to the next hex that is marked as doubtful", self._next),
            (
                "dismiss",
                "Dismiss Doubtful Marks",
                "Keep the terrain, and take the marks off",
                marks.dismiss_all,
            ),
            ("remove", "Remove the Picture", "Take the picture away. The terrain stays", self.picture.remove),
        ):
            add(f"picture.{name}", "Map/picture", text, tip, handler)
        self._desk.commands["picture.next"].setShortcut("F8")
        tip = "Show the picture in place of the terrain"
        add("picture.play", "Map/picture", "Play on the Picture", tip, self._play, checked=False)

    def _enable_commands(self) -> None:
        commands, present = self._desk.commands, self.picture.present
        for name in ("line_up", "cover", "fill", "play"):
            commands[f"picture.{name}"].setEnabled(present)
        for name in ("next", "dismiss"):
            commands[f"picture.{name}"].setEnabled(len(self.tool.marks.doubtful) > 0)
        commands["picture.remove"].setEnabled(self._desk.session.world.details.underlay is not None)
        commands["picture.play"].setChecked(present and self.picture.underlay.opacity == 1)

    def _path(self) -> Path | None:
        kinds = f"Pictures ({PATTERNS});;All files (*)"
        return path_to_open(self._desk, self._desk, "Choose a Picture", kinds)

    def _show(self, step: Step) -> None:
        self.tool.steps.go_to(step)
        self._desk.strip.choose(self.tool.id)

    def _new(self) -> None:
        if path := self._path():
            self.start_from(path)

    def _choose(self) -> None:
        if (path := self._path()) and self.picture.load(path):
            self._show(Step.LINE_UP)

    def _fill(self) -> None:
        # Whatever it says is lacking, this is the step that puts it right.
        if self.tool.steps.current != Step.CHECK:
            self._show(Step.EXAMPLES)
        if self.picture.fill_in():
            self._show(Step.CHECK)
            self._desk.tell(
                f"Filled in, with {counted(len(self.tool.marks.doubtful), 'doubtful hex', 'doubtful hexes')}."
            )

    def _next(self) -> None:
        self._show(Step.CHECK)
        self.tool.marks.visit_next()

    def _play(self) -> None:
        self._desk.commands["show.picture"].setChecked(True)
        self.picture.set_opacity(CHECKING_OPACITY if self.picture.underlay.opacity == 1 else 1)
