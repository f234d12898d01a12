"""The map as files for other programs."""

from hexjourney.render.export.pictures import export_map

__all__ = ["export_map"]
