"""The window."""

import hexjourney.render  # noqa: F401  # it must be the first to load Qt
