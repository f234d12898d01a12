"""The route on its map, flattened to pixels."""

from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage

from hexjourney.render.map.drawing import smooth_painter
from hexjourney.render.map.painter import MapPainter, MapStyle
from hexjourney.render.map.scale_bar import paint_scale_bar, scale_bar_plate
from hexjourney.render.map.style import PAPER
from hexjourney.render.summary.document import RouteMap
from hexjourney.render.track import box_around, markers_extent, paint_markers, paint_way
from hexjourney.render.view import View

_FINENESS = 2.5  # of the picture's pixels to one of the page's
_LETTERING = 0.84  # paper is read from nearer than a screen
_CLOSEST = 34  # pixels of hex radius
_CLEAR = 42  # pixels around the route, for its pins and names
_HIDDEN = frozenset({"notes", "avoid", "numbers", "fog"})  # players get the fog even so


def route_picture(block: RouteMap, width: float, height: float, *, ink_saving: bool = False) -> QImage:
    view = _view(block, width / _LETTERING, height / _LETTERING)
    image = QImage(round(width * _FINENESS), round(height * _FINENESS), QImage.Format.Format_RGB32)
    image.fill(QColor("white" if ink_saving else PAPER))
    plate = scale_bar_plate(view, block.world.details.miles_per_hex)
    markers = tuple(map(view.box_of, [plate, *markers_extent(view, block.track)]))
    ends = block.track.path[:1] + block.track.path[-1:]
    style = MapStyle(
        _HIDDEN, players=block.players, ink_saving=ink_saving, frame=view.box, markers=markers, featured=ends
    )
    map_painter = MapPainter(block.world, style)
    with smooth_painter(image) as painter:
        painter.scale(_FINENESS * _LETTERING, _FINENESS * _LETTERING)
        map_painter.paint_ground(painter, view)
        paint_way(painter, view, block.track)
        map_painter.paint_names(painter, view)
        paint_markers(painter, view, block.track)
        paint_scale_bar(painter, view, block.world.details.miles_per_hex)
    return image


def _view(block: RouteMap, width: float, height: float) -> View:
    grid, track = block.world.grid, block.track
    hexes = (*track.path, *(pin.hex for pin in track.pins), *([track.off_route] if track.off_route else []))
    left, top, right, bottom = box = box_around(grid, hexes, 1)
    scale = min(_CLOSEST, View.fitting(grid, box, width - 2 * _CLEAR, height - 2 * _CLEAR).scale)
    view = View(grid, scale, 0, 0, width, height)
    west, north, east, south = grid.bounds()
    spare = _CLEAR / scale
    return replace(
        view,
        left=_start(left - spare, right + spare, west, east, width / scale),
        top=_start(top - spare, bottom + spare, north, south, height / scale),
    )


def _start(first: float, last: float, low: float, high: float, span: float) -> float:
    """Where a span starts that holds `first` to `last`, and as much of `low` to `high` as it can."""
    wanted = (
        min(max((first + last - span) / 2, low), high - span)
        if span < high - low
        else (low + high - span) / 2
    )
    return min(max(wanted, last - span), first)
