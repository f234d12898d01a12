"""The bundled Tablelands, against the setting's facts."""

import math
from itertools import combinations

import numpy as np
import pytest

from hexjourney.bundled import bundled
from hexjourney.formats.campaign_file import load
from hexjourney.grid.hexes import opposite
from hexjourney.grid.layout import OFF_MAP, SPACING
from hexjourney.routing.places import hex_named
from hexjourney.world.features import PLACE_KINDS
from hexjourney.world.map import BLANK, WAYS
from hexjourney.world.terrain import terrain_set

# Miles east and north of Tyr.
CITIES = {
    "Tyr": (0, 0),
    "Urik": (76, 58),
    "Raam": (146, 50),
    "Draj": (208, 73),
    "Nibenay": (126, -28),
    "Gulg": (105, -41),
    "Balic": (132, -135),
}
ISLANDS = {"Ledo Island", "Dragon’s Palate", "Waverly", "Lake Island", "Vanishing Lake", "Ur Draxa"}
PORTS = ["Balic", "North Ledopolus", "South Ledopolus", "Samarah", "Cromlin"]
FOUL_WATER = {"Black Waters", "Lake of Golden Dreams"}


@pytest.fixture(scope="module")
def campaign():
    return load(bundled("maps", "tablelands.hexjourney"))


@pytest.fixture
def world(campaign):
    return campaign.world


def steps_from(world, name, can_step):
    """The fewest steps to each hex that can be reached from a place."""
    queue = [hex_named(world, name)]
    steps = {queue[0]: 0}
    for here in queue:
        for direction in range(6):
            there = here.neighbour(direction)
            if there not in steps and there in world.grid and can_step(here, direction):
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def along(world, way):
    return lambda here, direction: world.value(way, here) >> direction & 1


def ashore(world, at):
    return world.terrain_at(at).passage != "afloat"


def test_it_is_a_clean_map_with_every_terrain(campaign, world):
    assert (world.grid.columns, world.grid.rows, world.grid.orientation) == (140, 105, "pointy")
    assert world.details.miles_per_hex == 5
    assert world.number(world.grid.hex_of(0)) == "01.01"
    assert set(world.terrain_counts()) == set(terrain_set("athas"))
    assert BLANK not in world.layers["terrain"]
    assert not world.layers["fog"].any()
    assert not campaign.story.parties


def test_the_seven_cities_stand_within_a_hex_of_their_listed_positions(world):
    cities = {place.name: place.hex for place in world.details.places if place.kind == "city"}
    assert cities.keys() == CITIES.keys()
    tyr_x, tyr_y = world.grid.centre(cities["Tyr"])
    for name, listed in CITIES.items():
        x, y = world.grid.centre(cities[name])
        assert math.dist(((x - tyr_x) * 5 / SPACING, (tyr_y - y) * 5 / SPACING), listed) < 5, name


def test_each_place_has_its_own_name_dry_hex_and_note(world):
    places = world.details.places
    assert len({place.name for place in places}) == len({place.hex for place in places}) == len(places) >= 67
    for place in places:
        assert place.kind in PLACE_KINDS and place.note and ashore(world, place.hex), place.name


def test_settlements_and_oases_have_water_unless_it_is_foul(world):
    for place in world.details.places:
        if place.name in FOUL_WATER:
            assert place.gm_note and not place.water
        elif place.settlement or place.kind == "oasis":
            assert place.water, place.name


def test_roads_join_the_cities(world):
    by_road = steps_from(world, "Tyr", along(world, "road"))
    assert all(hex_named(world, name) in by_road for name in CITIES)
    assert 28 <= by_road[hex_named(world, "Urik")] <= 34


def test_every_place_off_the_islands_can_be_reached_on_foot(world):
    on_foot = steps_from(world, "Tyr", lambda here, direction: ashore(world, here.neighbour(direction)))
    assert {place.name for place in world.details.places if place.hex not in on_foot} == ISLANDS


def test_balic_is_reached_by_land_only_from_the_west(world):
    edge = world.grid.centre(hex_named(world, "Fort Glamis"))[0] + 4 * SPACING

    def keeping_east(here, direction):
        there = here.neighbour(direction)
        return ashore(world, there) and world.grid.centre(there)[0] > edge

    peninsula = steps_from(world, "Balic", keeping_east)
    assert [place.name for place in world.details.places if place.hex in peninsula] == ["Balic"]


def test_nothing_bridges_the_silt(world):
    trodden = np.flatnonzero(world.layers["road"] | world.layers["trail"])
    assert all(ashore(world, at) for at in world.grid.hexes(trodden))


def test_lanes_join_the_ports_over_familiar_silt(world):
    for start, end in combinations(PORTS, 2):
        assert hex_named(world, end) in steps_from(world, start, along(world, "lane"))
    for at in world.grid.hexes(np.flatnonzero(world.layers["lane"])):
        assert world.places_at(at) or world.terrain_at(at).id == "silt-familiar"


@pytest.mark.parametrize("way", WAYS)
def test_ways_run_in_both_directions(world, way):
    links = world.layers[way]
    for direction in range(6):
        ends = world.grid.neighbours(np.flatnonzero(links >> direction & 1), direction)
        assert OFF_MAP not in ends
        assert (links[ends] >> opposite(direction) & 1).all()
