"""The window."""

import ctypes
import sys

import hexjourney.render  # noqa: F401  # it must be the first to load Qt
from hexjourney.ui.overrides import hold_overrides

_M_ARENA_MAX = -8

hold_overrides()

# Otherwise a worker cannot reuse memory that the window has freed, and keeps up to 64 MB of its own.
# It must come before any thread, and Qt starts one with the application.
if sys.platform == "linux":
    ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
