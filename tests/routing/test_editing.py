from hexjourney.grid.hexes import Hex, line
from hexjourney.routing.editing import drawn_on, reversed_route, spliced, with_stroke
from hexjourney.routing.mobility import Mobility
from hexjourney.routing.route import Route
from hexjourney.routing.router import Router
from hexjourney.routing.stops import broken_up
from hexjourney.work import finish
from hexjourney.world.features import Place
from tests.builders import plain_world

STROKE = (Hex(2, 2), Hex(3, 2), Hex(3, 3), Hex(2, 4))


def path_of(route):
    return finish(Router(plain_world(), Mobility()).course(route)).path


def test_a_reversed_route_keeps_its_drawn_hexes():
    route = with_stroke(Route.through(Hex(0, 2)), STROKE)
    assert path_of(route)[2:] == STROKE
    assert path_of(reversed_route(route)) == path_of(route)[::-1]


def test_moving_an_end_lets_go_of_a_drawn_leg():
    moved = spliced(with_stroke(Route(), STROKE), 0, 1, Hex(2, 1))
    assert path_of(moved) == tuple(line(Hex(2, 1), Hex(2, 4)))


def test_a_stroke_fills_gaps_and_backs_up():
    stroke = drawn_on((Hex(0, 0),), Hex(4, 0))
    assert stroke == tuple(line(Hex(0, 0), Hex(4, 0)))
    assert drawn_on(stroke, Hex(2, 0)) == stroke[:3]


def parts_of(*places):
    router = Router(plain_world(100, 12, places=places), Mobility())
    route = Route.through(Hex(0, 4), Hex(70, 4))
    parts = finish(broken_up(router, route, finish(router.course(route)), 40))
    return [course.path[-1] for _, course in parts], [len(course.path) - 1 for _, course in parts]


def test_a_long_route_is_broken_at_the_fewest_and_most_even_settlements():
    towns = [Place(f"Town {q}", Hex(q, 4), "town") for q in (10, 31, 36, 60)]
    assert parts_of(*towns) == ([Hex(36, 4), Hex(70, 4)], [36, 34])


def test_a_stop_may_lie_a_little_off_the_route():
    ends, lengths = parts_of(Place("Aside", Hex(34, 6), "village"))
    assert ends == [Hex(34, 6), Hex(70, 4)]
    assert max(lengths) <= 40


def test_ruins_and_secret_settlements_are_no_stops():
    assert parts_of(
        Place("Ruin", Hex(35, 4), "ruin"), Place("Den", Hex(36, 4), "town", visibility="secret")
    ) == ([], [])
