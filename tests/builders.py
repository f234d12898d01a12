"""Small maps and set-ups for tests."""

from hexjourney.formats.party_file import sample_party
from hexjourney.grid.layout import Grid
from hexjourney.routing.surveyor import survey_listed
from hexjourney.rules.fields import filled
from hexjourney.rules.system import Setup
from hexjourney.rules.systems import system
from hexjourney.world.map import Details, World
from hexjourney.world.terrain import terrain_set


def plain_world(columns=20, rows=15, terrain="salt-flats", places=(), **grid):
    details = Details("Test map", terrain_set("athas"), places=tuple(places))
    world = World.blank(Grid(columns, rows, **grid), details)
    world.layers["terrain"][:] = world.terrain_value(terrain)
    return world


def setup_for(system_id, hexes="road:10", party=None, options=None, house_rules=None):
    """`hexes` is a survey, or a list such as "road:3,forest:2"."""
    book = system(system_id).book
    survey = survey_listed(hexes) if isinstance(hexes, str) else hexes
    party = party or sample_party(system_id)
    return Setup(
        system_id, survey, party, filled(book.options, options or {}), book.tables(house_rules or {})
    )
