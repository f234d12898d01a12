import gc
import subprocess
import sys

from hexjourney.campaign.story import Campaign, Story
from hexjourney.formats.campaign_file import save
from hexjourney.ui import app
from tests.builders import plain_world
from tests.render.map.pictures import as_array


def test_no_map_shows_until_the_gms_own_is_open(qapp, qtbot, tmp_path, monkeypatch):
    # These three would outlast the test.
    monkeypatch.setattr(gc, "freeze", lambda: None)
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    monkeypatch.setattr(app, "watch_for_mishaps", lambda _: None)
    path = tmp_path / "mine.hexjourney"
    save(Campaign(plain_world(), Story()), path)
    window = app.open_window(qapp, path)
    qtbot.addWidget(window)

    def blank():
        pixels = as_array(window.canvas.grab().toImage())
        return (pixels == pixels[0, 0]).all()

    assert blank()
    qtbot.waitUntil(lambda: not blank())
    assert window.documents.path == path


def test_starting_does_not_read_the_source_of_every_module():
    program = "import linecache, hexjourney.ui.app; print(*linecache.cache)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "numpy" not in done.stdout
