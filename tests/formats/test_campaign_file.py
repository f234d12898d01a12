import json
import random
import tracemalloc
import zipfile
from pathlib import Path

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from hexjourney import limits
from hexjourney.campaign import travel
from hexjourney.campaign.story import Campaign, Story
from hexjourney.errors import UserError
from hexjourney.formats.campaign_file import VERSION, DamagedFile, MapRecord, load, save
from hexjourney.formats.opening import bundled_maps, is_campaign_file, open_bundled
from hexjourney.formats.party_file import sample_party
from hexjourney.grid.hexes import Hex, opposite
from hexjourney.routing.route import Waypoint
from hexjourney.rules.playthrough import Playthrough
from hexjourney.rules.systems import SYSTEM_NAMES
from hexjourney.world.features import Label, Place
from tests.builders import plain_world
from tests.campaigns import AWKWARD, PATH, begun, full_campaign
from tests.soak import campaign_reader
from tests.soak.mutation import unzipped, zipped

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "game.hexjourney"
    save(full_campaign(), path)
    return path


def with_parts(path, changes):
    parts = unzipped(path.read_bytes()) | changes
    path.write_bytes(zipped({n: data for n, data in parts.items() if data is not None}, zipfile.ZIP_DEFLATED))
    return path


def with_value(path, where, value):
    """`where` is such as "map/grid/rows"."""
    part, *keys = (int(key) if key.isdigit() else key for key in where.split("/"))
    holder = record = json.loads(unzipped(path.read_bytes())[f"{part}.json"])
    for key in keys[:-1]:
        holder = holder[key]
    holder[keys[-1]] = value
    return with_parts(path, {f"{part}.json": json.dumps(record).encode()})


@pytest.mark.parametrize("system_id", SYSTEM_NAMES)
def test_everything_survives_and_the_journey_reopens_at_the_same_prompt(system_id, tmp_path):
    campaign = full_campaign(system_id, orientation="flat", parity="even", left=-1, top=-2)
    save(campaign, tmp_path / "a")
    loaded = load(tmp_path / "a")
    assert loaded == campaign
    resumed = Playthrough(loaded.story.journey)
    assert resumed.journey == campaign.story.journey
    assert resumed.prompt == Playthrough(campaign.story.journey).prompt
    save(loaded, tmp_path / "b")
    save(full_campaign(system_id, orientation="flat", parity="even", left=-1, top=-2), tmp_path / "c")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes() == (tmp_path / "c").read_bytes()


@pytest.mark.parametrize("system_id", SYSTEM_NAMES)
def test_no_honest_journey_is_taken_for_damage(system_id, tmp_path):
    world, journeys = plain_world(terrain="mountains"), []
    world.layers["fog"][70:] = 2
    story = Story(system=system_id).with_new_party(sample_party(system_id))
    for seed in range(12):
        playthrough = begun(world, story, PATH[: 2 + seed % 9])
        journeys.append(playthrough.journey)
        playthrough.play_on(random.Random(seed).random)
        journeys += travel.ended(replace(story, journey=playthrough.journey)).chronicle
    save(Campaign(world, replace(story, chronicle=tuple(journeys))), tmp_path / "a")
    assert list(load(tmp_path / "a").story.chronicle) == journeys


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_file_of_each_format_version_still_opens(version):
    campaign = load(SAMPLES / f"version-{version}.hexjourney")
    world, story = campaign.world, campaign.story
    assert [(p.name, p.kind, p.water, p.visibility) for p in world.details.places] == [
        (AWKWARD, "city", True, "known"),
        ("Cache", "site", False, "secret"),
    ]
    assert (world.grid.columns, world.grid.rows, world.details.miles_per_hex) == (14, 12, 5)
    assert {terrain.id: count for terrain, count in world.terrain_counts().items()} == {"salt-flats": 159}
    assert world.details.images["砂.jpg"] == bytes(range(256))
    assert (story.system, len(story.chronicle), story.journey.log[-1].text) == ("darksun", 1, AWKWARD)
    campaign_reader.use(campaign)


def stored_fields():
    schemas = msgspec.json.schema_components([MapRecord, Story])[1]
    return {
        name: {key: field.get("default") for key, field in schema.get("properties", {}).items()}
        or [item.get("default") for item in schema.get("prefixItems", ())]
        for name, schema in schemas.items()
    }


def test_a_change_to_the_stored_fields_or_their_defaults_needs_a_new_version():
    recorded = json.loads((SAMPLES / f"version-{VERSION}-fields.json").read_text(encoding="utf-8"))
    assert json.loads(msgspec.json.encode(stored_fields())) == recorded


def test_layers_are_little_endian_and_pictures_are_stored_as_they_are(path):
    salt = full_campaign().world.terrain_value("salt-flats")
    assert unzipped(path.read_bytes())["layers/terrain"][16:20] == bytes([0, 0, salt, 0])
    assert bytes(range(256)) in path.read_bytes()


@pytest.mark.parametrize(
    ("where", "value"),
    [
        ("map/grid/rows", 11),
        ("map/grid/columns", 0),
        ("map/grid/left", 2**62),
        ("map/details/terrains", []),
        ("map/details/terrains/1/id", "salt-flats"),
        ("map/details/miles_per_hex", 0),
        ("map/details/places/0/hex", [10**30, 0]),
        ("map/details/labels/0/at", [float("nan"), 0]),
        ("map/details/labels/0/angle", 1e308),
        ("map/details/regions/0/rings/0/0", [1e300, 0]),
        ("map/details/underlay/scale", 1e-320),
        ("story/route/waypoints/0/hex", [0, -(10**12)]),
        ("story/parties/0/day", 10**20),
        ("story/lifted", [[[0, 0], 300, 0]]),
        ("story/journey/party/members", []),
        ("story/journey/step", 99),
        ("story/chronicle/0/log/0/step", -1),
        ("story/journey/setup/survey/steps/2/hex", [12, 0]),
        ("story/journey/setup/survey/steps/2/hex", None),
    ],
)
def test_what_cannot_be_trusted_is_reported_as_damage(path, where, value):
    with pytest.raises(DamagedFile, match=r"^game\.hexjourney is damaged: "):
        load(with_value(path, where, value))


@pytest.mark.parametrize(
    ("where", "value", "words"),
    [
        ("hexjourney/version", VERSION + 1, "newer release"),
        ("story/system", "traveller", "rules called “traveller”"),
        ("story/chronicle/0/setup/system", "traveller", "rules called “traveller”"),
        ("map/grid/columns", 10**9, "too large"),
    ],
)
def test_a_sound_file_that_is_beyond_this_release_is_refused_untouched(path, where, value, words):
    before = with_value(path, where, value).read_bytes()
    with pytest.raises(UserError, match=words) as refusal:
        load(path)
    assert not isinstance(refusal.value, DamagedFile)
    assert path.read_bytes() == before


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
@pytest.mark.parametrize("parity", ["odd", "even"])
@pytest.mark.parametrize(("left", "top"), [(0, 0), (-3, 1)])
def test_only_the_loose_ends_of_ways_are_dropped(tmp_path, orientation, parity, left, top):
    world = plain_world(7, 6, orientation=orientation, parity=parity, left=left, top=top)
    world.layers["trail"][:] = np.random.default_rng(1).integers(0, 256, 42)
    save(Campaign(world, Story()), tmp_path / "a")
    loaded = load(tmp_path / "a").world
    for at in world.grid.hexes(np.arange(42)):
        answered = (d for d in range(6) if world.value("trail", at.neighbour(d)) >> opposite(d) & 1)
        assert loaded.value("trail", at) == world.value("trail", at) & sum(1 << d for d in answered)


def test_a_drawn_stretch_with_a_gap_keeps_its_waypoints(path):
    route = load(with_value(path, "story/route/waypoints/1/fixed/0", [9, 9])).story.route
    assert route.waypoints == (Waypoint(PATH[0]), Waypoint(PATH[3]), Waypoint(PATH[-1]))


def test_a_missing_picture_and_unknown_terrain_are_kept_through_a_save(path):
    value = len(full_campaign().world.details.terrains) + 2
    with_value(path, "map/details/terrains/0/symbol", "not-drawn-yet")
    with_parts(path, {"images/0": None, "layers/terrain": np.full(168, value, "<u2").tobytes()})
    save(load(path), path)
    world = load(path).world
    assert (world.details.underlay.image, list(world.details.images)) == ("../scan.png", ["砂.jpg"])
    assert world.details.terrains[0].symbol == "not-drawn-yet"
    assert world.value("terrain", Hex(1, 1)) == value
    assert world.terrain_at(Hex(1, 1)).name.startswith("Unknown terrain")


def test_numpy_numbers_and_broken_text_do_not_stop_a_save(path):
    world = plain_world(places=[Place("Half \ud83d", Hex(np.int64(1), np.int64(2)))])
    save(Campaign(world, Story()), path)
    assert load(path).world.details.places == (Place("Half ?", Hex(1, 2)),)


def test_a_campaign_that_would_not_open_again_never_replaces_a_file(path):
    before, world = path.read_bytes(), plain_world()
    world.details = replace(world.details, labels=(Label("Lost", (float("nan"), 0.0)),))
    with pytest.raises(UserError, match="was not saved"):
        save(Campaign(world, Story()), path)
    assert path.read_bytes() == before


def too_long(path):
    with path.open("r+b") as file:
        file.truncate(limits.FILE_BYTES + 1)


def claiming(name, size):
    def rewrite(path):
        parts = unzipped(path.read_bytes())
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for each, data in parts.items():
                archive.writestr(each, bytes(30 * 2**20) if each == name else data)
            archive.getinfo(name).file_size = size

    return rewrite


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (too_long, "over 300 MB"),
        (claiming("images/0", limits.UNPACKED_BYTES), "Unpacked, it is over 500 MB"),
        (claiming("story.json", limits.TEXT_BYTES), "over 64 MB"),
        (claiming("layers/fog", 30 * 2**20), "does not fit"),
        (claiming("images/0", 10), "scrambled"),
        (lambda path: with_parts(path, {"story.json": b'{"x":' + b"[" * 65 + b"]" * 65 + b"}"}), "nested"),
        (lambda path: with_parts(path, {f"{n:0999}": b"" for n in range(1_100)}), "too many parts"),
    ],
)
def test_a_file_past_a_limit_is_refused_in_little_memory(path, spoil, words):
    spoil(path)
    tracemalloc.start()
    try:
        with pytest.raises(UserError, match=words):
            load(path)
        assert tracemalloc.get_traced_memory()[1] < 5 * 2**20
    finally:
        tracemalloc.stop()


def test_brackets_in_text_are_not_nesting(path):
    name = '\\"' + "[{" * 100 + "\\"
    assert load(with_value(path, "map/details/name", name)).world.details.name == name


def test_mutated_files_end_in_a_working_campaign_or_a_clear_error():
    tally = campaign_reader.run(range(250))
    assert not tally.faults, str(tally)
    assert tally.read > 50 and tally.refused > 50


def test_a_campaign_file_is_known_by_its_ending_or_its_contents(path, tmp_path):
    (tmp_path / "other.zip").write_bytes(zipped({"map.json": b"{}"}))
    assert is_campaign_file(tmp_path / "missing.HexJourney")
    assert is_campaign_file(path.rename(tmp_path / "game.bak"))
    assert not any(is_campaign_file(tmp_path / name) for name in ("other.zip", "missing.tmx", ""))


def test_bundled_maps_open_with_a_party():
    assert next(iter(bundled_maps())) == "tablelands"
    assert all(open_bundled(name).story.party.members for name in bundled_maps())
