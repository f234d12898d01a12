"""The tools down the left of the window, and the chosen one's options."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QToolButton, QWidget

from hexjourney.render.view import View
from hexjourney.ui.canvas.map_canvas import MapCanvas
from hexjourney.ui.commands import MENUS, Commands
from hexjourney.ui.tools.tool import Tool
from hexjourney.ui.widgets import STRETCH, column, frame, label, row

OPTIONS_WIDTH = 188
_BUTTON = QSize(34, 30)
_SHORTEST_BUTTON = 22


class ToolStrip(QWidget):
    def __init__(self, canvas: MapCanvas, commands: Commands) -> None:
        super().__init__()
        self.tools: dict[str, Tool] = {}
        self.buttons: dict[str, QToolButton] = {}
        self.previous = ""  # the tool before the chosen one
        self._canvas, self._commands = canvas, commands
        self._group = QActionGroup(self)
        self._sections = {section: column(spacing=1) for section in MENUS["&Tools"]}
        self._built: dict[Tool, QWidget | None] = {}
        self._title, self._tip = label(role="strong"), label(role="muted")
        self._options = QStackedWidget()
        self._pane = frame(column(self._title, self._tip, self._options, margin=8), "strip")
        self._pane.setFixedWidth(OPTIONS_WIDTH)
        icons = frame(column(*self._sections.values(), STRETCH, spacing=2, margin=4), "strip")
        self.setLayout(row(icons, self._pane, spacing=0))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._pane.hide()

    def add(self, tool: Tool) -> None:
        self.tools[tool.id] = tool
        action = self._commands.add(
            f"tool.{tool.id}",
            f"Tools/{tool.section}",
            tool.name,
            f"{tool.name}: {tool.tip}",
            lambda: self.choose(tool.id),
            tool.shortcut,
            icon_name=tool.icon,
            checked=False,
        )
        self._group.addAction(action)
        button = self.buttons[tool.id] = QToolButton()
        button.setDefaultAction(action)
        button.setAccessibleName(tool.name)
        button.setProperty("role", "tool")
        button.setIconSize(QSize(20, 20))
        # On a short screen the buttons close up rather than push the window off it.
        button.setMinimumSize(_BUTTON.width(), _SHORTEST_BUTTON)
        button.setMaximumSize(_BUTTON)
        button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        section = self._sections[tool.section]
        if section.isEmpty() and tool.section != MENUS["&Tools"][0]:
            section.addWidget(frame(column(), "rule"))
        section.addWidget(button)

    def choose(self, tool_id: str) -> None:
        tool, current = self.tools[tool_id], self._canvas.tool
        if current and current is not tool:
            self.previous = current.id
        self._commands[f"tool.{tool_id}"].setChecked(True)
        if tool not in self._built:
            self._built[tool] = tool.options()
        if options := self._built[tool]:
            if self._options.indexOf(options) < 0:
                self._options.addWidget(options)
            self._options.setCurrentWidget(options)
            self._title.setText(tool.name)
            self._tip.setText(tool.tip)
        self._show_pane(options is not None)
        self._canvas.set_tool(tool)
        self._canvas.setFocus()

    def _show_pane(self, shown: bool) -> None:
        """The map stays where it is on the screen, unless all of it was in view and would not be."""
        if shown != self._pane.isHidden():
            return
        before, parent = self._canvas.view, self.parentWidget()
        self._pane.setVisible(shown)
        if self.isVisible() and parent and (around := parent.layout()) and (own := self.layout()):
            own.activate()
            around.activate()
            _, top, right, bottom = before.box
            self._canvas.look_at(
                (right - self._canvas.view.width / 2 / before.scale, (top + bottom) / 2), before.scale
            )
            if _holds_the_map(before) and not _holds_the_map(self._canvas.view):
                self._canvas.show_whole_map()


def _holds_the_map(view: View) -> bool:
    bounds = view.grid.bounds()
    return view.rect.contains(QRectF(view.to_pixel(bounds[:2]), view.to_pixel(bounds[2:])))
