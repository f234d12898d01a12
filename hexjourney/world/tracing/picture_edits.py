"""Putting a picture under a map, moving it, and taking it away."""

from itertools import count

from msgspec.structs import replace

from hexjourney.grid.layout import Grid
from hexjourney.world.edits import Edit, Regrid, Revise
from hexjourney.world.features import Underlay
from hexjourney.world.map import Details, World, blank_layers
from hexjourney.world.resize import Losses, grown, losses, resized
from hexjourney.world.tracing.guesses import forgotten
from hexjourney.world.tracing.placing import Size, bounds, check_span, covering, fitted, moved

TRACING_OPACITY = 0.9


def is_untouched(world: World) -> bool:
    """Whether the grid could be replaced with nothing lost."""
    details = world.details
    marked = details.places or details.labels or details.regions or details.notes
    return not (marked or any(values.any() for values in world.layers.values()))


def with_picture(world: World, data: bytes, size: Size, old_size: Size | None = None) -> list[Edit]:
    """A first picture is fitted to the map. One that replaces another takes its place and its width."""
    details, old = _without(world.details), world.details.underlay
    key = next(each for n in count(1) if (each := f"picture-{n}") not in details.images)
    if old and old_size:
        underlay = replace(old, image=key, scale=old.scale * old_size[0] / size[0])
        underlay = replace(underlay, opacity=old.opacity or TRACING_OPACITY)
    else:
        underlay = fitted(Underlay(key, opacity=TRACING_OPACITY), size, world.grid.bounds())
    return [Revise(replace(details, underlay=underlay, images=details.images | {key: data}))]


def without_picture(world: World) -> list[Edit]:
    return [Revise(_without(world.details)), forgotten(world)]


def placed(world: World, underlay: Underlay, size: Size) -> Revise:
    check_span(underlay, size)
    return Revise(replace(world.details, underlay=underlay))


def lined_up(world: World, underlay: Underlay, size: Size, like: Grid) -> list[Edit]:
    """Place the picture. A map with nothing on it yet also takes its size, and hexes laid out like `like`."""
    move = placed(world, underlay, size)
    if not is_untouched(world):
        return [move]
    grid = covering(like, bounds(underlay, size))
    return [move, Regrid(grid, blank_layers(grid))]


def cornered(underlay: Underlay, size: Size, like: Grid) -> Underlay:
    """Moved so that a map that covers it counts its hexes from the first column and row."""
    left, top, _, _ = bounds(underlay, size)
    x, y = replace(like, columns=2, rows=2, left=0, top=0).bounds()[:2]
    return moved(underlay, x - left, y - top)


def covered(world: World, underlay: Underlay, size: Size) -> list[Edit]:
    """Size the map to the picture. If a crop would lose any of the GM's work, the map only grows."""
    old, new = world.grid, covering(world.grid, bounds(underlay, size))
    if losses(world, new) != Losses(0, 0, []):
        right, bottom = (
            new.left + new.columns - old.left - old.columns,
            new.top + new.rows - old.top - old.rows,
        )
        new = grown(old, *(max(side, 0) for side in (old.left - new.left, old.top - new.top, right, bottom)))
    return resized(world, new)


def _without(details: Details) -> Details:
    gone = {details.underlay.image} - {each.image for each in details.terrains} if details.underlay else set()
    return replace(details, underlay=None, images={k: v for k, v in details.images.items() if k not in gone})
