import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from hexjourney.formats.campaign_file import save
from hexjourney.ui.waiting import ProgressDialog
from tests.campaigns import full_campaign
from tests.ui.driving import press


class Dialogs:
    """Presses the buttons in `answers`, one to a dialog, and notes what each said."""

    def __init__(self):
        self.answers, self.said, self.surprises = [], [], []

    def look(self):
        if (dialog := QApplication.activeModalWidget()) and not isinstance(dialog, ProgressDialog):
            self.said.append(dialog.text())
            try:
                press(dialog, self.answers.pop(0))
            except IndexError, AssertionError:
                self.surprises.append(self.said[-1])
                dialog.reject()


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    save(full_campaign(), tmp_path / "games" / "Salt & Sand.hexjourney")
    return tmp_path / "games" / "Salt & Sand.hexjourney"


@pytest.fixture
def dialogs(qapp):
    dialogs, watch = Dialogs(), QTimer(interval=2, singleShot=True)
    watch.timeout.connect(lambda: (dialogs.look(), watch.start()))
    watch.start()
    yield dialogs
    watch.stop()
    assert (dialogs.answers, dialogs.surprises) == ([], [])
