"""The ground that a region covers."""

import weakref
from collections.abc import Callable

from hexjourney.grid.area import Area
from hexjourney.grid.hexes import Hex
from hexjourney.world.features import Region
from hexjourney.world.map import World


def once_a_region[Result](work_out: Callable[[Region], Result]) -> Callable[[Region], Result]:
    """Kept by identity, as comparing two regions means comparing all their points."""
    known: dict[int, Result] = {}

    def recall(region: Region) -> Result:
        if (result := known.get(id(region))) is None:
            result = known[id(region)] = work_out(region)
            weakref.finalize(region, known.pop, id(region), None)
        return result

    return recall


@once_a_region
def area_of(region: Region) -> Area:
    return Area(region.rings)


def regions_at(world: World, at: Hex) -> list[Region]:
    centre = world.grid.centre(at)
    return [region for region in world.details.regions if area_of(region).holds(centre)]
