from hexjourney.campaign.alternatives import candidates, ranked
from hexjourney.campaign.itinerary import plan_route
from hexjourney.campaign.story import Story
from hexjourney.formats.party_file import sample_party
from hexjourney.grid.hexes import Hex, joined
from hexjourney.routing.route import Route
from hexjourney.routing.router import Router
from hexjourney.work import finish
from hexjourney.world.edits import apply, link
from tests.builders import plain_world

START, GOAL = Hex(0, 10), Hex(10, 10)


def ways(world, *hexes):
    story = Story().with_new_party(sample_party("darksun"))
    found = finish(ranked(finish(candidates(Router(world, story.mobility()), story, Route.through(*hexes)))))
    return {name: each for each in found for name in each.names}


def dead_lands_with_a_long_road():
    """Straight across is 10 hexes at 2 points; the road is 22 at 1."""
    world = plain_world(30, 30, "dead-lands")
    road = joined([START, Hex(0, 14), Hex(0, 16), Hex(10, 16), GOAL])
    apply(world, [link(world, "road", road)])
    return world, road


def test_the_shortest_is_not_always_the_safest():
    world, _ = dead_lands_with_a_long_road()
    found = ways(world, START, GOAL)
    assert found["shortest"].itinerary.setup.survey.hexes == 10
    assert found["shortest"].itinerary.plan.data["peril"] == 5
    assert found["safest"].itinerary.plan.data["peril"] == 1
    assert found["safest"].forecast.risk() < found["shortest"].forecast.risk()
    assert found["safest"].forecast.risk() <= found["fastest"].forecast.risk()
    path = found["safest"].itinerary.course.path
    assert len(set(path)) == len(path)


def test_identical_routes_merge():
    assert ways(plain_world(), START, GOAL)["safest"].names == ["fastest", "shortest", "safest"]


def test_waypoints_and_avoided_hexes_hold_for_every_way():
    world, road = dead_lands_with_a_long_road()
    world.layers["avoid"][world.grid.cell(road[8])] = 1
    for each in ways(world, START, Hex(5, 12), GOAL).values():
        assert Hex(5, 12) in each.itinerary.course.path
        assert road[8] not in each.itinerary.course.path


def test_fastest_goes_by_the_systems_own_days():
    """Gloomtrail multiplies the whole distance by the majority, so a strip of mountains costs nothing."""
    world = plain_world(40, 40, "verdant-belt")
    world.plane("terrain")[8:33, 18:22] = world.terrain_value("mountains")
    story = Story(system="gloomtrail").with_new_party(sample_party("gloomtrail"))
    route = Route.through(world.grid.hex_at_offset(8, 20), world.grid.hex_at_offset(32, 20))
    assert finish(plan_route(Router(world, story.mobility()), story, route)).plan.days == 24 * 5 // 24
