import pytest
from msgspec.structs import replace

from hexjourney.errors import UserError
from hexjourney.grid.hexes import Hex
from hexjourney.rules.darksun import SYSTEM
from tests.builders import setup_for
from tests.rules.darksun.table import Table, member, party, party_of, surveyed


def plan(hexes, who=None, **options):
    return SYSTEM.plan(setup_for("darksun", hexes, who or party(), options))


@pytest.mark.parametrize(
    ("hexes", "heat", "peril"),
    [("sandy-wastes:4,rocky-badlands:4,road:5", "warm", 3), ("road:2,swamp:2", "very-hot", 4),
     ("road:2", "furnace", 2), ("dead-lands:2", "inferno", 5)],
)  # fmt: skip
def test_peril(hexes, heat, peril):
    assert plan(hexes, heat=heat).data["peril"] == peril


def test_the_headline_gives_its_reasons():
    figure = plan(replace(surveyed("road:3,forest:1"), override=3), heat="furnace").figures[0]
    assert figure.value == "4 (Severe)"
    assert figure.reason == "Easy terrain covers 3 of 4 hexes. The GM rules it Hard. Furnace heat adds 1."


@pytest.mark.parametrize(
    ("hexes", "length", "most"), [(15, "short", 0), (16, "medium", 0), (40, "medium", 0), (41, "long", 40)]
)
def test_length(hexes, length, most):
    found = plan(f"road:{hexes}")
    assert (found.data["length"], found.break_above) == (length, most)


@pytest.mark.parametrize(
    ("races", "means", "days"),
    [("human", "foot", 15), ("mul dwarf", "foot", 30), ("half-giant", "foot", 12),
     ("thri-kreen elf", "foot", 10), ("dwarf", "kank", 9), ("dwarf", "inix", 12),
     ("dwarf", "mekillot", 12), ("human", "skimmer", 15)],
)  # fmt: skip
def test_days_for_360_miles_of_road(races, means, days):
    assert plan("road:72", party_of(*(member(r, race=r) for r in races.split())), means=means).days == days


@pytest.mark.parametrize(
    ("race", "armour", "options", "gallons"),
    [("human", False, {}, 15), ("human", True, {}, 30), ("human", True, {"march": "night"}, 15),
     ("half-giant", False, {}, 48), ("thri-kreen", False, {}, 2), ("human", False, {"means": "kank"}, 27),
     ("human", False, {"means": "inix"}, 108), ("human", False, {"means": "mekillot"}, 204)],
)  # fmt: skip
def test_water_needed(race, armour, options, gallons):
    who = party_of(member("Al", race=race, changes={"metal-armour": armour}))
    assert plan("road:72", who, **options).data["water"] == gallons


def test_the_driest_stretch_lies_between_refills():
    found = plan(surveyed("road:48", s9={"water": True}, s38={"water": True}))
    assert (found.stretches[0].first, found.stretches[0].last, found.data["water"]) == (9, 38, 24)


def remedies(found):
    return [caution.options for caution in found.cautions]


def test_cautions_offer_a_remedy():
    assert remedies(plan("road:24", party(supplies={"water.capacity": 20.0}))) == []
    assert remedies(plan("road:5", heat="furnace")) == [{"march": "night"}]
    assert remedies(plan("road:5", heat="furnace", march="night")) == []
    assert remedies(plan("road:2,forest:2", means="kank")) == [{"means": "foot"}]
    for settled in (True, False):
        route = surveyed("road:5", s0={"hex": Hex(0, 0), "settlement": settled})
        assert remedies(plan(route, means="kank")) == [{"means": "foot"}] * (not settled)


@pytest.mark.parametrize("who", [party_of(), party({"dead": True})])
def test_a_party_with_nobody_alive_has_a_plan_but_cannot_set_out(who):
    assert plan("road:24", who, means="kank").days == 3
    assert SYSTEM.suggest_roles(who, SYSTEM.book.tables({})) == who
    with pytest.raises(UserError, match="Add a character"):
        Table.of(who=who)


def test_suggested_roles_follow_the_proficiencies():
    gifts = [
        {"slots.hunting": 5},
        {"slots.observation": 6},
        {"slots.survival": 6},
        {"slots.navigation": 5},
        {},
    ]
    who = party_of(*(member(f"No. {n}", changes=gift) for n, gift in enumerate(gifts)))
    sheets = [each.sheet("darksun") for each in SYSTEM.suggest_roles(who, SYSTEM.book.tables({})).members]
    assert [sheet["role"] for sheet in sheets] == ["hunter", "look-out", "guide", "scout", "look-out"]
    assert [sheet["lead"] for sheet in sheets] == [False, True, False, False, False]


@pytest.mark.parametrize("march", ["day", "night"])
def test_the_remedy_for_a_want_of_water_works(march):
    who = party(supplies={"water.capacity": 1.0})
    (remedy,) = remedies(plan("road:24", who, march=march))
    assert plan("road:24", who, march=march, **remedy).cautions == ()
    assert "thirst" in Table.of("road:24", who, march=march).finish().text
    assert "thirst" not in Table.of("road:24", who, march=march, **remedy).finish().text
