import pytest
from msgspec.structs import replace

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex, line
from hexjourney.routing.mobility import Mobility
from hexjourney.routing.places import hex_named
from hexjourney.routing.surveyor import survey_listed, survey_path
from hexjourney.world.edits import apply, link
from hexjourney.world.features import Place
from tests.builders import plain_world

EAST = line(Hex(0, 4), Hex(6, 4))
GRADES = {
    1: "verdant-belt silt-familiar road",
    2: "salt-flats scrub-plains stony-barrens silt-unfamiliar trail",
    3: "boulder-fields rocky-badlands sandy-wastes silt-unknown",
    4: "forest forest-ridge mountains mud-flats swamp",
    5: "dead-lands valley-of-dust-and-fire",
}
POINTS = {
    1: "salt-flats road verdant-belt trail",
    2: "stony-barrens scrub-plains dead-lands",
    3: "sandy-wastes rocky-badlands forest",
    4: "boulder-fields mud-flats",
    6: "forest-ridge valley-of-dust-and-fire",
    8: "mountains swamp",
}


@pytest.mark.parametrize(("grade", "terrains"), GRADES.items())
def test_grades(grade, terrains):
    assert {survey_listed(f"{terrain}:1").grade for terrain in terrains.split()} == {grade}


@pytest.mark.parametrize(("points", "terrains"), POINTS.items())
def test_days_on_foot(points, terrains):
    assert {Mobility().days(survey_listed(f"{terrain}:24")) for terrain in terrains.split()} == {5 * points}


def test_a_skimmer_makes_thirty_miles_a_day_and_the_land_is_walked():
    assert Mobility(sailing=30).days(survey_listed("silt-unknown:12,road:24")) == 2 + 5


def test_the_majority_is_by_grade_and_a_tie_goes_to_the_harder():
    assert survey_listed("sandy-wastes:4,rocky-badlands:4,road:5").grade == 3
    assert survey_listed("road:5,forest:5,salt-flats:4").grade == 4
    assert replace(survey_listed("road:5"), override=4).grade == 4


def test_the_start_is_not_counted_and_a_hex_entered_twice_is():
    assert survey_path(plain_world(), [*EAST, EAST[-2]]).hexes == 7


@pytest.mark.parametrize(
    ("ground", "way", "counts_as", "grade", "cost"),
    [
        ("mountains", "road", "road", 1, 1),
        ("mountains", "trail", "trail", 2, 4),
        ("verdant-belt", "trail", "trail", 1, 1),
        ("silt-unknown", "lane", "silt-familiar", 1, 1),
        ("forest", "river", "forest", 4, 3),
    ],
)
def test_a_step_along_a_way(ground, way, counts_as, grade, cost):
    world = plain_world(terrain=ground)
    apply(world, [link(world, way, EAST)])
    steps = survey_path(world, EAST).steps
    assert {(step.terrain, step.grade, step.cost) for step in steps} == {(counts_as, grade, cost)}


def test_crossing_a_road_changes_nothing():
    world = plain_world()
    apply(world, [link(world, "road", EAST)])
    assert survey_path(world, line(Hex(3, 1), Hex(3, 7))).terrain_counts() == {"salt-flats": 6}


def test_a_list_is_read_however_it_is_typed():
    assert survey_listed(" Sandy Wastes : 12; ROAD=3, ") == survey_listed("sandy-wastes:12,road:3")


@pytest.mark.parametrize("text", ["", "road", "road:0", "road:-2", "road:1.5", "lava:3", "road:999999999"])
def test_a_bad_list_is_refused(text):
    with pytest.raises(UserError):
        survey_listed(text)


def test_places_by_name_or_number():
    world = plain_world(
        places=[Place("Grak’s Pool", Hex(2, 0)), Place("Well", Hex(3, 0)), Place("Well", Hex(4, 0))]
    )
    assert {hex_named(world, text) for text in ("grak's pool", "03.01", "0301", "Hex 3,1")} == {Hex(2, 0)}
    assert hex_named(world, "Well (05.01)") == Hex(4, 0)
    with pytest.raises(UserError, match=r"04\.01 or 05\.01"):
        hex_named(world, "well")
    with pytest.raises(UserError, match="Did you mean Grak’s Pool"):
        hex_named(world, "Graks Pol")
