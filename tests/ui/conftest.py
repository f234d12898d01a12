import pytest
from PySide6.QtWidgets import QFileDialog

from hexjourney.campaign.story import Campaign, Story
from hexjourney.formats.party_file import sample_party
from hexjourney.ui.settings import Settings
from hexjourney.ui.theme import apply_theme
from hexjourney.ui.window import Window
from tests.builders import plain_world


@pytest.fixture
def open_window(qapp, qtbot):
    """Shows the real window on a campaign: by default a small plain map with the sample party."""
    windows = []

    def open_on(world=None, story=None, appearance="light"):
        apply_theme(qapp, appearance)
        story = story or Story().with_new_party(sample_party("darksun"))
        window = Window(Campaign(world or plain_world(), story), Settings())
        windows.append(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield open_on
    for window in windows:
        # Half-typed text would count as a change once the window began to close.
        if field := window.focusWidget():
            field.clearFocus()
        window.session.undo_stack.setClean()
        window.close()
        window.deleteLater()


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture
def choose_file(monkeypatch):
    """Answers the system's file dialogs with a path."""

    def answer_with(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_, **__: (str(path), ""))
        return path

    return answer_with
