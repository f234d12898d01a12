"""Real files, against the facts that were recorded with them."""

import json
from collections import Counter

import pytest

from hexjourney.formats.importers import import_map


@pytest.fixture
def samples(shared):
    def of_format(name):
        facts = json.loads((shared / "samples" / "facts.json").read_text())
        found = [(shared / "samples" / file, each) for file, each in facts.items() if file.startswith(name)]
        assert found
        return [(import_map(path), each) for path, each in found]

    return of_format


def name_at(imported, probe):
    source = imported.source
    value = source.world.value("terrain", source.grid.hex_at_offset(*map(int, probe.split(","))))
    return source.terrains[value - 1].name if value else None


def assert_layout(grid, facts):
    assert (grid.orientation, grid.parity) == (facts["orientation"], facts["offset"].split("-")[0])
    if facts.get("infinite"):
        assert [grid.left, grid.left + grid.columns - 1] == facts["used_col_range"]
        assert [grid.top, grid.top + grid.rows - 1] == facts["used_row_range"]
    else:
        assert (grid.columns, grid.rows) == (facts["columns"], facts["rows"])


def test_worldographer(samples):
    for imported, facts in samples("wxx"):
        world = imported.campaign.world
        assert_layout(world.grid, facts)
        painted = {name: n for name, n in facts["terrain"].items() if name not in ("Blank", "Border Only")}
        assert imported.source_counts == painted | Counter(each["name"] for each in facts["extra_terrain"])
        for probe, name in facts["probes"].items():
            assert name_at(imported, probe) == (name if name in painted else None)
        assert len(imported.source.marks) == len(world.details.places) == facts["features"]
        for place, expected in zip(world.details.places, facts["first_features"], strict=False):
            assert (place.name, list(world.grid.to_offset(*place.hex))) == (
                expected["label"],
                expected["hex"],
            )


def test_text_mapper(samples):
    for imported, facts in samples("textmapper"):
        world = imported.campaign.world
        assert_layout(world.grid, facts)
        assert imported.source_counts == facts["terrain"]
        assert sum(world.terrain_counts().values()) == facts["hexes"]
        assert {probe: name_at(imported, probe) for probe in facts["probes"]} == facts["probes"]
        assert sum(bool(place.name) for place in world.details.places) == facts["labelled_hex_lines"]


def test_tiled(samples):
    for imported, facts in samples("tiled"):
        assert_layout(imported.campaign.world.grid, facts)
        *lower, top = facts["layers"]
        assert {probe: name_at(imported, probe) for probe in top["probes"]} == top["probes"]
        covered = sum(int(each.split()[2]) for each in imported.left_out if "covered" in each)
        assert sum(imported.source_counts.values()) + covered == sum(e["hexes"] for e in facts["layers"])
        everything = sum((Counter(each["terrain"]) for each in facts["layers"]), Counter())
        assert Counter(top["terrain"]) <= Counter(imported.source_counts) <= everything
        for probe, name in lower[0]["probes"].items() if lower else ():
            assert name_at(imported, probe) in (name, *top["terrain"])
