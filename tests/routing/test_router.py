import heapq
import random

import numpy as np
import pytest

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex, line
from hexjourney.routing.mobility import Mobility
from hexjourney.routing.route import Route, Waypoint
from hexjourney.routing.router import Router
from hexjourney.routing.surveyor import survey_path
from hexjourney.work import finish
from hexjourney.world.edits import apply, link
from tests.builders import plain_world

FOOT, KANK, WAGON = Mobility(), Mobility(riding=40), Mobility(riding=30, wheeled=True)
SKIMMER = Mobility(sailing=30)
LAYOUTS = [(orientation, parity) for orientation in ("flat", "pointy") for parity in ("odd", "even")]


def path_between(world, *hexes, mobility=FOOT, prefer="fastest"):
    return finish(Router(world, mobility).course(Route.through(*hexes, prefer=prefer))).path


def wall(world, terrain=None, gap=(), layer="terrain"):
    """Column 10 from top to bottom."""
    rows = [row for row in range(world.grid.rows) if row not in gap]
    world.plane(layer)[rows, 10] = world.terrain_value(terrain) if terrain else int(layer != "terrain")
    return world.grid.hex_at_offset(5, 7), world.grid.hex_at_offset(15, 7)


def random_world(seed, orientation, parity):
    dice = random.Random(seed)
    size, corner = (dice.randint(1, 8), dice.randint(2, 8)), (dice.randint(-5, 5), dice.randint(-5, 5))
    world = plain_world(*size, orientation=orientation, parity=parity, left=corner[0], top=corner[1])
    world.layers["terrain"][:] = [dice.randrange(18) for _ in range(world.grid.size)]
    world.layers["avoid"][:] = [dice.random() < 0.06 for _ in range(world.grid.size)]
    hexes = world.grid.hexes(np.arange(world.grid.size))
    for way in ("road", "trail", "lane"):
        apply(world, [link(world, way, line(*dice.sample(hexes, 2)))])
    return world, dice.sample(hexes, 2)


def price(world, path, mobility, prefer):
    """Hexes on foot for want of a way for the mounts, hexes if they count, and days; None if barred."""
    if any(world.terrain_at(at) is None for at in path):
        return None
    survey = survey_path(world, path)
    if not mobility.sailing and any(step.passage == "afloat" for step in survey.steps):
        return None
    walked = sum(mobility.riding > 0 and not mobility.rides(step.passage) for step in survey.steps)
    return walked, survey.hexes * (prefer == "shortest"), round(mobility.elapsed(survey)[-1] * 1440)


def cheapest(world, start, goal, mobility, prefer):
    """Tries whole paths in order of price, knowing nothing of the search's arrays."""
    ground = world.terrain_at(start)
    on_a_bridge = world.value("road", start) or world.value("trail", start)
    if ground and ground.passage == "afloat" and not (mobility.sailing or on_a_bridge):
        return None
    queue, done = [((0, 0, 0), (start,))], set()
    while queue:
        cost, path = heapq.heappop(queue)
        if path[-1] == goal:
            return cost
        if path[-1] in done or (len(path) > 1 and world.value("avoid", path[-1])):
            continue
        done.add(path[-1])
        for longer in ((*path, path[-1].neighbour(direction)) for direction in range(6)):
            if longer[-1] not in done and (total := price(world, longer, mobility, prefer)):
                heapq.heappush(queue, (total, longer))
    return None


@pytest.mark.parametrize("prefer", ["fastest", "shortest"])
@pytest.mark.parametrize(("orientation", "parity"), LAYOUTS)
def test_routes_equal_brute_force(orientation, parity, prefer):
    reachable = 0
    for seed in range(40):
        world, (start, goal) = random_world(seed, orientation, parity)
        mobility = (FOOT, KANK, WAGON, SKIMMER)[seed % 4]
        try:
            found = price(
                world, path_between(world, start, goal, mobility=mobility, prefer=prefer), mobility, prefer
            )
        except UserError:
            found = None
        assert found == cheapest(world, start, goal, mobility, prefer), seed
        reachable += found is not None
    assert reachable > 15


@pytest.mark.parametrize(("orientation", "parity"), LAYOUTS)
def test_equal_costs_follow_the_straight_line(orientation, parity):
    world = plain_world(40, 40, orientation=orientation, parity=parity)
    start, goal = world.grid.hex_at_offset(2, 3), world.grid.hex_at_offset(35, 22)
    path = path_between(world, start, goal)
    assert len(path) == start.distance(goal) + 1
    assert all(a.distance(b) <= 1 for a, b in zip(path, line(start, goal), strict=True))


def test_a_road_is_worth_a_detour_only_when_time_counts():
    world = plain_world(terrain="sandy-wastes")
    start, bend, goal = Hex(0, 8), Hex(8, 2), Hex(10, 8)
    apply(world, [link(world, "road", line(start, bend) + line(bend, goal))])
    assert bend in path_between(world, start, goal)
    assert len(path_between(world, start, goal, prefer="shortest")) == 11


@pytest.mark.parametrize(("terrain", "mobility"), [("forest", KANK), ("mountains", WAGON)])
def test_mounts_and_wagons_go_round_what_they_cannot_cross(terrain, mobility):
    world = plain_world()
    start, goal = wall(world, terrain, gap=[0])
    assert (
        terrain
        not in survey_path(world, path_between(world, start, goal, mobility=mobility)).terrain_counts()
    )


def test_silt_needs_a_skimmer():
    world = plain_world()
    ends = wall(world, "silt-unknown")
    with pytest.raises(UserError, match="over silt, which cannot be crossed without a skimmer"):
        path_between(world, *ends)
    assert path_between(world, *ends, mobility=SKIMMER)[-1] == ends[1]


@pytest.mark.parametrize(("layer", "reason"), [("terrain", "no terrain"), ("avoid", "marked to avoid")])
def test_other_barriers_are_named(layer, reason):
    world = plain_world()
    with pytest.raises(UserError, match=reason):
        path_between(world, *wall(world, layer=layer))


def test_a_drawn_leg_is_kept_but_not_over_silt():
    world = plain_world()
    drawn = (Hex(2, 2), Hex(3, 2), Hex(3, 3), Hex(2, 3))
    route = Route((Waypoint(drawn[0]), Waypoint(drawn[-1], drawn[1:])))
    assert finish(Router(world, FOOT).course(route)).path == drawn
    world.layers["terrain"][world.grid.cell(drawn[1])] = world.terrain_value("silt-unknown")
    with pytest.raises(UserError, match="skimmer"):
        finish(Router(world, FOOT).course(route))


def test_looking_past_a_goal_readies_further_legs_and_changes_none():
    world, start = plain_world(60, 60), Hex(10, 30)
    world.layers["terrain"][:] = np.random.default_rng(1).integers(1, 4, world.grid.size)
    router, near, further = Router(world, FOOT), Hex(30, 30), Hex(34, 30)
    finish(router.leg(start, near))
    finish(router.look_past(start, near, None))
    assert not list(router.leg(start, further)), "it had more searching to do"
    for goal in world.grid.hexes(np.arange(0, world.grid.size, 97)):
        assert finish(router.leg(start, goal)) == finish(Router(world, FOOT).leg(start, goal))
