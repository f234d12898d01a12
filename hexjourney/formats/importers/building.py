"""A campaign from another program's map and the choices made about it."""

import numpy as np
from msgspec.structs import replace

from hexjourney.campaign.story import Campaign, Story, calendar_for
from hexjourney.formats.checks import sound_campaign
from hexjourney.formats.importers.guessing import OWN, Choices, own_terrain, terrains_of
from hexjourney.formats.importers.source import SourceMap
from hexjourney.formats.party_file import sample_party
from hexjourney.rules.systems import DEFAULT_SYSTEM
from hexjourney.world.map import BLANK, World
from hexjourney.world.marks import with_marks
from hexjourney.world.terrain import terrain_set
from hexjourney.world.terrain_edits import fresh_id


def build_world(source: SourceMap, choices: Choices) -> World:
    details = replace(source.world.details, terrains=terrains_of(choices.terrain_set))
    values = {terrain.id: value for value, terrain in enumerate(details.terrains, 1)}
    renumbered = [BLANK]
    rows = zip(source.terrains, choices.matches, source.counts(), strict=True)
    for number, (theirs, match, hexes) in enumerate(rows):
        if match == OWN and (hexes or (theirs.exact and choices.terrain_set == OWN)):
            new = own_terrain(theirs, number)
            new = replace(new, id=fresh_id(details, new.id or new.name))
            details = replace(details, terrains=(*details.terrains, new))
            renumbered.append(len(details.terrains))
        else:
            renumbered.append(values.get(match, BLANK))
    terrains = details.terrains or terrain_set("athas")
    details = replace(details, terrains=terrains, miles_per_hex=choices.miles_per_hex)
    world = source.world.copy()
    world.details = with_marks(details, source.marks)
    world.layers["terrain"] = np.array(renumbered, dtype=np.uint16)[world.layers["terrain"]]
    return world


def build_campaign(source: SourceMap, choices: Choices) -> Campaign:
    story = Story(calendar=calendar_for(choices.terrain_set))
    story = story.with_new_party(sample_party(DEFAULT_SYSTEM))
    return sound_campaign(Campaign(build_world(source, choices), story), mend_layers=False)
