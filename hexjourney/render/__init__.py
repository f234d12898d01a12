"""Drawing for the screen, images and paper."""

import builtins
from importlib import import_module

# PySide hooks every later import, and reads its source in search of `__feature__`, which we never use.
# That costs a tenth of the launch.
_plain_import = builtins.__import__
import_module("PySide6.QtCore")
builtins.__import__ = _plain_import
