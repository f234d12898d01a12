import os
import random
from datetime import datetime

import pytest
from msgspec.structs import replace

from hexjourney.campaign import travel
from hexjourney.campaign.story import Campaign
from hexjourney.errors import UserError
from hexjourney.formats import recovery
from hexjourney.formats.records import Damage
from hexjourney.formats.recovery import Origin, Recorder, Snapshot, recover
from hexjourney.formats.versions import fingerprint, keep_version, versions_of
from hexjourney.rules.playthrough import Playthrough
from hexjourney.world.edits import apply
from hexjourney.world.map import UNKNOWN
from tests.campaigns import full_campaign
from tests.soak.mutation import mutate_bytes

DAY = 86_400


def bulletin(recorder, campaign):
    return recorder.bulletin(Origin("Game"), campaign.story, unsaved=True)


def recorded(folder, campaign):
    recorder, world = Recorder(folder, campaign.story), campaign.world
    recorder.write(Snapshot(bulletin(recorder, campaign), world.grid, world.details, world.layers, True))
    return recorder


def test_only_what_has_changed_is_written_again(tmp_path):
    campaign = full_campaign()
    recorder, world = recorded(tmp_path, campaign), campaign.world
    before = {path.name: path.stat().st_ino for path in tmp_path.iterdir()}
    world.layers["terrain"][50] = 1
    changed = {"terrain": world.layers["terrain"]}
    recorder.write(Snapshot(bulletin(recorder, campaign), world.grid, world.details, changed, False))
    after = {path.name: path.stat().st_ino for path in tmp_path.iterdir()}
    assert len(after.items() - before.items()) == 2  # the layer and the manifest
    assert len(after) == len(before)
    assert recover(tmp_path) == campaign


@pytest.mark.parametrize("then", ["finish", "enter", "abandon"])
def test_fog_follows_a_story_that_is_newer_than_the_map(tmp_path, then):
    world, story = (campaign := full_campaign()).world, campaign.story
    world.layers["fog"][:] = UNKNOWN
    fog, story = travel.with_journey(world, replace(story, lifted=()), story.journey)
    apply(world, [fog])
    recorder = recorded(tmp_path, Campaign(world, story))
    playthrough = Playthrough(story.journey)
    playthrough.play_on(random.Random(1).random)
    fog, story = travel.with_journey(world, story, None if then == "abandon" else playthrough.journey)
    assert apply(world, [fog])
    latest = Campaign(world, travel.ended(story) if then == "enter" else story)
    recorder.post(bulletin(recorder, latest))
    assert recover(tmp_path) == latest


def test_a_story_torn_by_a_power_cut_gives_way_to_the_last_snapshot(tmp_path):
    recorded(tmp_path, full_campaign())
    (tmp_path / "story.json").write_bytes(b"")
    assert recover(tmp_path) == full_campaign()


def test_a_damaged_copy_ends_in_a_campaign_or_a_clear_error(tmp_path):
    recorded(tmp_path, full_campaign())
    rng, refused = random.Random(1), 0
    for path in sorted(tmp_path.iterdir()) * 10:
        good = path.read_bytes()
        path.write_bytes(mutate_bytes(good, rng))
        try:
            assert recover(tmp_path).world.grid.size == 168
        except UserError:
            refused += 1
        path.write_bytes(good)
    assert refused > 50


def test_the_last_five_saves_are_kept_and_the_last_of_five_earlier_days(tmp_path):
    path, noon = tmp_path / "game.hexjourney", datetime(2030, 6, 1, 12).timestamp()
    for day in range(9):
        for minute in range(7):
            path.write_text(f"{day}.{minute}")
            os.utime(path, (noon + day * DAY + minute * 60,) * 2)
            keep_version(path, fingerprint(path))
    keep_version(path, fingerprint(path))
    kept = [version.path.read_text() for version in versions_of(path)]
    assert kept == ["8.6", "8.5", "8.4", "8.3", "8.2", "7.6", "6.6", "5.6", "4.6", "3.6"]


def test_a_part_past_the_limit_is_refused_before_it_is_unpacked(monkeypatch):
    packed = recovery._pack(bytes(2_000))
    assert recovery._unpack(packed) == bytes(2_000)
    monkeypatch.setattr("hexjourney.limits.UNPACKED_BYTES", 1_999)
    monkeypatch.delattr("compression.zstd.decompress")
    with pytest.raises(Damage):
        recovery._unpack(packed)
