"""Where the app keeps its own files. HEXJOURNEY_HOME puts them all in one folder instead."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_DIRS = PlatformDirs("HexJourney", appauthor=False)


def _folder(usual: Path, name: str) -> Path:
    home = os.environ.get("HEXJOURNEY_HOME")
    return Path(home, name) if home else usual


def settings_folder() -> Path:
    return _folder(_DIRS.user_config_path, "settings")


def data_folder() -> Path:
    return _folder(_DIRS.user_data_path, "data")


def log_folder() -> Path:
    return _folder(_DIRS.user_log_path, "logs")
