"""The five steps of tracing, in the strip's options pane."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QLayout,
    QPushButton,
    QRadioButton,
    QSlider,
    QStackedWidget,
    QToolButton,
    QWidget,
)

from hexjourney.phrases import counted
from hexjourney.ui.asking import explaining
from hexjourney.ui.tools.options import Segments
from hexjourney.ui.tracing.picture import CHECKING_OPACITY
from hexjourney.ui.tracing.steps import Step
from hexjourney.ui.tracing.tool import TraceTool
from hexjourney.ui.widgets import STRETCH, button, column, frame, label, row

_TITLES = ("Choose a picture", "Line it up", "Paint examples", "Check the result", "Finish")
_WAYS = {"distance": "By a distance", "pins": "By its own hexes", "drag": "By hand"}
_DIRECTIONS = {
    "distance": (
        "Click one end of the picture’s scale bar, or a place whose distance from another you know.",
        "Now click the other end. You will be asked for the miles between them.",
    ),
    "pins": (
        "Click the middle of a printed hex near one corner. Zoom in to be exact.",
        "Now click the middle of a printed hex near the opposite corner.",
    ),
    "drag": ("Drag the picture, or nudge it with the arrow keys. Blue dots mark the middles of hexes.",) * 2,
}
_ADJUSTMENTS = (
    ("Smaller", 1 / 1.002, 0),
    ("Larger", 1.002, 0),
    ("Turn Left", 1, -0.1),
    ("Turn Right", 1, 0.1),
)
_ENDINGS = (
    ("Play on the Picture", 1, "You see the picture alone. Routes still follow the terrain beneath it."),
    ("Show Both", CHECKING_OPACITY, "The terrain shows through the picture."),
    ("Show the Terrain", 0, "The picture is hidden, and stays in the campaign."),
)


class TracePane(QWidget):
    def __init__(self, tool: TraceTool) -> None:
        super().__init__()
        self._tool, self._desk = tool, tool.desk
        tabs = Segments({step.name: str(step + 1) for step in Step}, lambda key: self._go_to(Step[key]))
        self._tabs = tabs.findChildren(QToolButton)
        for tab, title in zip(self._tabs, _TITLES, strict=True):
            tab.setToolTip(title)
            tab.setAccessibleName(title)
            tab.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._title, self._pages = label(role="heading"), QStackedWidget()
        self._lists = [tool.palette.terrain_list() for _ in range(2)]
        for page in (
            self._choosing(),
            self._lining_up(),
            self._examples(),
            self._checking(),
            self._finishing(),
        ):
            self._pages.addWidget(frame(page))
        self._fading = frame(self._opacity_slider())
        self.setLayout(column(tabs, self._title, self._pages, self._fading, spacing=4))
        for signal in (tool.steps.changed, tool.marks.changed, tool.lining_up.changed):
            signal.connect(self._follow)

    def showEvent(self, event: object) -> None:
        self._follow()

    def _choosing(self) -> QLayout:
        self._about = label(role="small")
        new = self._command("picture.new", "Start a New Map", primary=True)
        self._choose = frame(column(new, self._command("picture.choose", "Add to This Map")))
        self._change = frame(
            column(self._command("picture.choose", "Replace…"), self._command("picture.remove", "Remove"))
        )
        return column(self._about, self._choose, self._change, STRETCH)

    def _lining_up(self) -> QLayout:
        lining_up, self._ways = self._tool.lining_up, {way: QRadioButton(text) for way, text in _WAYS.items()}
        for way, choice in self._ways.items():
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            choice.clicked.connect(lambda _=False, way=way: lining_up.choose(way))
        self._directions = label(role="small")
        nudges = [
            button(text, partial(self._adjust, *change), "Hold to repeat") for text, *change in _ADJUSTMENTS
        ]
        for nudge in nudges:
            nudge.setAutoRepeat(True)
            nudge.setProperty("role", "snug")
        self._nudges = frame(column(row(*nudges[:2], spacing=4), row(*nudges[2:], spacing=4), spacing=4))
        return column(
            *self._ways.values(),
            frame(column(self._directions, margin=7), "card"),
            self._nudges,
            self._command("picture.cover", "Fit Map to Picture"),
            STRETCH,
            button("Next", partial(self._go_to, Step.EXAMPLES), "Go on to paint examples", primary=True),
        )

    def _examples(self) -> QLayout:
        how = "Choose a terrain, and click about five hexes of it, far apart. Do so for each that is shown."
        fill = self._command("picture.fill", "Fill In the Rest", primary=True)
        return column(label(how, "small"), self._lists[0], fill)

    def _checking(self) -> QLayout:
        self._doubts = label(role="small")
        self._doubts.setMinimumHeight(3 * self._doubts.fontMetrics().height())
        self._doubts.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._right = button(
            "It’s Right", self._tool.marks.accept_current, "Keep this terrain, and show the next"
        )
        done = button("Done", self._finish_checking, "Dismiss any marks that are left, and go on")
        small = (
            self._command("picture.next", "Next Mark"),
            self._right,
            self._command("picture.fill", "Fill Again"),
            done,
        )
        for each in small:
            each.setProperty("role", "snug")
        return column(
            self._doubts, row(*small[:2], spacing=4), self._lists[1], row(*small[2:], spacing=4), spacing=4
        )

    def _finishing(self) -> QLayout:
        page = column(spacing=3)
        for text, opacity, about in _ENDINGS:
            page.addWidget(button(text, partial(self._tool.picture.set_opacity, opacity), about))
            page.addWidget(label(about, "muted"))
            page.addSpacing(5)
        later = label("Press W to draw roads, and P to add towns.", "small")
        return column(
            page,
            later,
            STRETCH,
            button("Plan a Route", partial(self._desk.strip.choose, "route"), primary=True),
        )

    def _opacity_slider(self) -> QLayout:
        self._opacity, self._reading = QSlider(Qt.Orientation.Horizontal), label(role="muted", wrap=False)
        self._opacity.setAccessibleName("Picture opacity")
        self._opacity.setToolTip("From the terrain alone to the picture alone")
        self._opacity.setRange(0, 100)
        self._opacity.setSingleStep(5)
        self._opacity.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._opacity.valueChanged.connect(
            lambda value: self._tool.picture.set_opacity(value / 100, self._opacity)
        )
        return column(self._reading, self._opacity, spacing=0)

    def _command(self, name: str, text: str, *, primary: bool = False) -> QPushButton:
        action = self._desk.commands[name]
        widget = button(text, action.trigger, primary=primary)
        widget.setToolTip(action.toolTip())
        widget.setEnabled(action.isEnabled())
        action.enabledChanged.connect(widget.setEnabled)
        return widget

    def _go_to(self, step: Step) -> None:
        self._tool.steps.go_to(step)

    def _adjust(self, factor: float, degrees: float) -> None:
        with explaining(self._desk):
            self._tool.lining_up.adjust(factor, degrees)

    def _finish_checking(self) -> None:
        self._tool.marks.dismiss_all()
        self._desk.canvas.hex_cursor = None
        self._desk.canvas.show_whole_map()
        self._go_to(Step.FINISH)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        tool, step, present = self._tool, self._tool.steps.current, self._tool.picture.present
        self._title.setText(_TITLES[step])
        self._pages.setCurrentIndex(step)
        self._tabs[step].setChecked(True)
        for tab in self._tabs[1:]:
            tab.setEnabled(present)
        self._choose.setVisible(not present)
        self._change.setVisible(present)
        self._fading.setVisible(present)
        self._about.setText(
            "This map has a picture. It is saved with the campaign."
            if present
            else "Use a scan, a photo or any picture of a map."
        )
        if present:
            percent = round(100 * tool.picture.underlay.opacity)
            self._reading.setText(f"Picture opacity: {percent}%")
            with QSignalBlocker(self._opacity):
                self._opacity.setValue(percent)
        way = tool.lining_up.way
        self._ways[way].setChecked(True)
        self._directions.setText(_DIRECTIONS[way][bool(tool.lining_up.points)])
        self._nudges.setVisible(way == "drag")
        if step in (Step.EXAMPLES, Step.CHECK):
            self._count_examples()
            self._doubts.setText(self._doubt_text())
            self._right.setEnabled(tool.marks.current is not None)

    def _count_examples(self) -> None:
        world = self._tool.world
        terrains = world.details.terrains
        counts = np.bincount(world.layers["terrain"][self._tool.marks.examples], minlength=len(terrains) + 1)
        for listing in self._lists:
            for index, (terrain, count) in enumerate(zip(terrains, counts[1:].tolist(), strict=False)):
                if item := listing.item(index):
                    item.setText(f"{terrain.name} ({count:,})" if count else terrain.name)

    def _doubt_text(self) -> str:
        world, marks = self._tool.world, self._tool.marks
        if (at := marks.current) is not None and (terrain := world.terrain_at(at)):
            return f"Is hex {world.number(at)} {terrain.name}? If not, choose its terrain and click it."
        if not world.layers["guess"].any():
            return "Nothing is filled in yet. Paint examples in step 3 first."
        marked = f"{counted(len(marks.doubtful), 'hex is', 'hexes are')} marked as doubtful."
        how = "Paint over a few mistakes, and fill again."
        return f"{marked if len(marks.doubtful) else 'No hex is marked.'} {how}"
