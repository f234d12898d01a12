"""What every part of the build needs to know."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
VERSION: str = runpy.run_path(str(ROOT / "hexjourney" / "__init__.py"))["__version__"]
# Windows and macOS ignore letter case, so the two programs' names must differ by more than that.
COMMAND, WINDOWED = "hexjourney", "hexjourney-window"


def run(*command: object, env: dict[str, str] | None = None) -> None:
    """Stop the build if the command fails. Its arguments are not repeated, as some are secrets."""
    words = [str(word) for word in command]
    if status := subprocess.call(words, env=os.environ | (env or {})):
        sys.exit(f"{Path(words[0]).name} failed with status {status}.")


def require(*tools: str) -> None:
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        sys.exit(f"This build needs {', '.join(missing)}. See docs/releasing.md.")
