"""Two campaigns that differ only in what the players must not know, and a way to read a PDF whole."""

import random

import numpy as np
from msgspec.structs import replace
from pypdf import PdfReader

from hexjourney.campaign.story import Story
from hexjourney.formats.party_file import sample_party
from hexjourney.grid.hexes import Hex, line
from hexjourney.world.edits import apply, link, revise
from hexjourney.world.features import Label, Note, Place, Region
from hexjourney.world.map import UNKNOWN
from tests.builders import plain_world
from tests.campaigns import AWKWARD, PATH, begun

FOG_FROM = 8  # the first row under fog


def land(secret="Vault", hidden="forest"):
    """`secret` names all that is hidden, and `hidden` is the terrain under the fog."""
    shift = len(secret) % 2
    places = [
        Place(AWKWARD, PATH[0], "city", water=True, gm_note=secret),
        Place("Urik", PATH[-1], "city", water=True),
        Place(secret, Hex(3 + shift, 5), "ruin", visibility="secret"),
        Place(f"{secret} Town", Hex(2 + shift, 10), "town"),
    ]
    world = plain_world(14, 12, places=places)
    world.plane("fog")[FOG_FROM:] = UNKNOWN
    world.plane("terrain")[FOG_FROM:] = world.terrain_value(hidden)
    world.layers["avoid"][np.arange(3) + shift] = 1
    marks = revise(
        world,
        labels=(Label(f"{secret} Label", (12.0, 4.0 + shift), secret=True),),
        regions=(Region(f"{secret} Region", (((0.0, 0.0), (19.0, shift), (4.0, 9.0)),), secret=True),),
        notes=(Note(Hex(2 + shift, 2), secret),),
    )
    apply(world, [marks, link(world, "road", line(Hex(0, 9 + shift), Hex(6, 9)))])
    return world


def story_for(system_id):
    party = sample_party(system_id)
    members = (replace(party.members[0], name=AWKWARD), *party.members[1:])
    return Story(system=system_id).with_new_party(replace(party, members=members))


def played(world, system_id="darksun", seed=1):
    playthrough = begun(world, story_for(system_id))
    playthrough.play_on(random.Random(seed).random)
    return playthrough.journey


def pdf_text(path):
    return squeezed(" ".join(page.extract_text() for page in PdfReader(path).pages))


def squeezed(text):
    """Less its spaces, which readers of PDFs guess at. Inter has one glyph for two apostrophes."""
    return "".join(text.split())


def whole(path):
    """All that is in a file, but for when a PDF was made."""
    if path.suffix != ".pdf":
        return path.read_bytes()
    reader = PdfReader(path)
    objects = (reader.get_object(number) for number in sorted(reader.xref[0]))
    streams = [
        each.get_data() for each in objects if hasattr(each, "get_data") and "/Metadata" not in each.values()
    ]
    return streams, {key: value for key, value in reader.metadata.items() if "Date" not in key}
