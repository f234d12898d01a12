"""The files, screens and programs that the measures share, each made when first wanted."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from hexjourney.formats.campaign_file import SUFFIX, save
from tests.benchmarks.maps import campaign_for, corners
from tests.benchmarks.screen import timed_run, virtual_screen

HEXJOURNEY = [sys.executable, "-m", "hexjourney"]
# Tiled would otherwise look for news and updates on the network.
_TILED_SETTINGS = "[Install]\nCheckForUpdates=false\nDisplayNews=false\n"


class Bench(ExitStack):
    def __init__(self, options):
        super().__init__()
        self.options, self.maps, self.scales = options, options.maps, options.scales
        self.folder = Path(self.enter_context(TemporaryDirectory()))
        self._screens = {}

    def campaign(self, name, **more):
        path = self.folder / "-".join([name, *(f"{key}{value}" for key, value in more.items())])
        path = path.with_suffix(SUFFIX)
        if not path.exists():
            campaign = campaign_for(name, self.options.seed, **more)
            save(campaign, path)
            path.with_suffix(".corners").write_text(json.dumps(corners(campaign.world)))
        return path

    def tmx(self, name):
        if not (path := self.folder / f"{name}.tmx").exists():
            self.command("convert", self.campaign(name), path)
        return path

    def screen(self, scale):
        if scale not in self._screens:
            self._screens[scale] = self.enter_context(virtual_screen(self.folder / f"screen{scale}", scale))
        return self._screens[scale]

    def environment(self, scale=None):
        """A home with nothing in it, and compiled modules kept, as they are once installed."""
        home = Path(mkdtemp(dir=self.folder))
        (home / "mapeditor.org").mkdir()
        (home / "mapeditor.org" / "tiled.conf").write_text(_TILED_SETTINGS)
        homes = ("HEXJOURNEY_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR")
        compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(self.folder / "compiled")}
        screen = self.screen(scale).variables if scale else {"QT_QPA_PLATFORM": "offscreen"}
        # Importing HexJourney here has set some of Qt's variables, which are not for Tiled.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("QT_")}
        return inherited | dict.fromkeys(homes, str(home)) | compiled | screen

    def command(self, *words):
        return timed_run([*HEXJOURNEY, *map(str, words)], self.environment())

    def tour(self, name, campaign, scale=1):
        environment = self.environment(scale)
        for source in (campaign, campaign.with_suffix(".corners")):
            shutil.copy(source, environment["HEXJOURNEY_HOME"])
        copy = Path(environment["HEXJOURNEY_HOME"], campaign.name)
        clock = "thread_time" if self.options.cpu else "perf_counter"
        command = [sys.executable, "-m", "tests.benchmarks.tours", name, copy, clock]
        done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True, timeout=600)
        figures = json.loads(done.stdout)
        if self.options.detail:
            rounded = {key: round(value, 1) for key, value in figures.items()}
            print(name, campaign.stem, f"{scale}00%", rounded, file=sys.stderr)
        return figures
