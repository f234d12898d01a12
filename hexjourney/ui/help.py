"""The Help menu, and the illustrated guide that it opens."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QTextCursor
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from hexjourney import __version__
from hexjourney.bundled import bundled
from hexjourney.ui.asking import choose
from hexjourney.ui.desk import Desk
from hexjourney.ui.widgets import row

ABOUT = (
    "Paint a hex map, draw a route, play the journey and print it. Free software under the MIT licence.\n\n"
    "This is an unofficial fan tool. Dark Sun and its names belong to Wizards of the Coast, and the other "
    "games to their makers. None of them has endorsed it.\n\n"
    "Made with Qt and PySide6 (LGPL 3), the typefaces Alegreya and Inter (Open Font License) and Lucide "
    "icons (ISC)."
)
PICTURE_WIDTH = 640


def install_help(desk: Desk) -> None:
    def show_guide() -> None:
        guide = desk.findChild(Guide) or Guide(desk)
        guide.show()
        guide.activateWindow()

    def show_about() -> None:
        choose(desk, f"HexJourney {__version__}", "OK", detail=ABOUT)

    keys = QKeySequence.StandardKey.HelpContents
    desk.commands.add(
        "help.guide", "Help/guide", "Guide", "A short illustrated guide", show_guide, keys, "F1"
    )
    desk.commands.add(
        "help.about", "Help/about", "About HexJourney", "Its version, licence and credits", show_about
    )


class Guide(QDialog):
    """A chapter at a time, beside the window, so that a GM can follow along."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("HexJourney Guide")
        self.resize(PICTURE_WIDTH + 290, 660)
        _, *self._chapters = (
            bundled("resources", "guide", "guide.md").read_text(encoding="utf-8").split("\n## ")
        )
        self.contents, self.page = QListWidget(), _Page()
        self.contents.setAccessibleName("Chapters")
        self.contents.setFixedWidth(200)
        self.contents.setStyleSheet("QListView::item { padding: 6px; }")
        self.contents.addItems([chapter.partition("\n")[0] for chapter in self._chapters])
        self.page.setAccessibleName("Guide")
        self.page.setOpenLinks(False)
        self.page.setStyleSheet("font-size: 14px;")
        self.page.document().setDocumentMargin(14)
        self.setLayout(row(self.contents, self.page, spacing=10, margin=10))
        self.contents.currentRowChanged.connect(self._turn_to)
        self.contents.setCurrentRow(0)

    def _turn_to(self, chapter: int) -> None:
        document = self.page.document()
        document.setMarkdown("## " + self._chapters[chapter])
        block = document.begin()
        while block.isValid():
            spacing = block.blockFormat()
            spacing.setBottomMargin(8)
            QTextCursor(block).setBlockFormat(spacing)
            block = block.next()
        self.page.moveCursor(QTextCursor.MoveOperation.Start)


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Each picture, fitted to the page at the screen's own sharpness."""
        ratio = self.devicePixelRatio()
        picture = QImage(str(bundled("resources", "guide", QUrl(name).fileName())))
        picture = picture.scaledToWidth(
            round(PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(ratio)
        return picture
