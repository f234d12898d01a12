import json
import os
import subprocess
import sys

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QImage

from hexjourney.campaign.story import Campaign, Story
from hexjourney.cli import main
from hexjourney.formats.campaign_file import load, save
from hexjourney.grid.hexes import Hex
from hexjourney.rules.systems import SYSTEM_NAMES
from hexjourney.world.features import Place
from tests.builders import plain_world

TYR_TO_URIK = ("--from", "Tyr", "--to", "Urik")


@pytest.fixture
def ask(capsys, qapp):
    def run(*words):
        assert main([*map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def small_map(tmp_path):
    places = [Place("Well", Hex(1, 1)), Place("Hidden Tomb", Hex(9, 1), visibility="secret")]
    save(Campaign(plain_world(places=places), Story()), tmp_path / "small.hexjourney")
    return tmp_path / "small.hexjourney"


def test_info_names_places_by_numbers_that_routes_take(ask):
    info = ask("info")
    assert info["orientation"] == "pointy"
    assert info["hexes"] == sum(info["terrain"].values())
    numbers = {place["name"]: place["hex"] for place in info["places"]}
    assert ask("plan", "--from", numbers["Tyr"], "--to", numbers["Urik"]) == ask("plan", *TYR_TO_URIK)


@pytest.mark.parametrize(
    ("words", "grade", "peril", "length", "days"),
    [
        (["road:15"], 1, 1, "short", 4),
        (["sandy-wastes:12,road:4", "--means", "Kank"], 3, 3, "medium", 5),
        (["sandy-wastes:40", "--heat", "furnace"], 3, 4, "medium", 25),
        (["dead-lands:41", "--heat", "inferno"], 5, 5, "long", 18),
        (["road:24", "--grade", "4"], 4, 4, "medium", 5),
    ],
)
def test_plan_for_a_paper_map(ask, words, grade, peril, length, days):
    plan = ask("plan", "--hexes", *words)
    assert (plan["grade"], plan["peril"], plan["length"], plan["days"]) == (grade, peril, length, days)


def test_preferences_and_stops(ask):
    fastest, shortest, safest = (
        ask("plan", *TYR_TO_URIK, "--prefer", p) for p in ("fastest", "shortest", "safest")
    )
    assert shortest["hexes"] < fastest["hexes"]
    assert fastest["days"] <= shortest["days"]
    assert safest["peril"] < shortest["peril"]
    assert ask("plan", *TYR_TO_URIK, "--via", "Gulg")["hexes"] > fastest["hexes"]


@pytest.mark.parametrize("rules", SYSTEM_NAMES)
def test_a_seed_repeats_a_run_and_its_odds(ask, rules):
    route = (*TYR_TO_URIK, "--rules", rules)
    first = ask("run", *route)
    assert first["finished"]
    assert ask("run", *route, "--seed", first["seed"]) == first
    odds = ask("odds", *route, "--seed", 1, "--trials", 50)
    assert odds["trials"] == 50
    assert ask("odds", *route, "--seed", 1, "--trials", 50) == odds


def test_dark_sun_odds_have_every_row(ask):
    odds = ask("odds", "--hexes", "road:28", "--trials", 200, "--seed", 1)
    assert list(odds["embarkation"]) == [str(row) for row in range(1, 13)]
    assert sum(odds["arrival"].values()) == pytest.approx(1)
    assert odds.keys() >= {"mean_events", "mean_con_damage", "fight"}


def test_the_players_log_and_map_hold_no_secret(ask, small_map, tmp_path):
    route = (small_map, "--from", "Well", "--to", "Hidden Tomb", "--seed", 2)
    for secret in ("Peril Rating", "Number of events"):
        assert secret in str(ask("run", *route))
        assert secret not in str(ask("run", *route, "--player"))
    assert "Hidden Tomb" not in str(ask("run", *route, "--player"))
    ask("convert", small_map, tmp_path / "players.hexjourney", "--player")
    assert [place.name for place in load(tmp_path / "players.hexjourney").world.details.places] == ["Well"]


def test_convert(ask, small_map, tmp_path):
    ask("convert", small_map, tmp_path / "map.PNG", "--width", 640)
    assert QImage(str(tmp_path / "map.PNG")).width() == 640
    ask("convert", small_map, tmp_path / "map.tmx")
    assert ask("info", tmp_path / "map.tmx")["terrain"] == {"salt-flats": 300}


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        (["plan"], 2, "Give a route"),
        (["plna"], 2, "not a command"),
        (["plan", "--hexes", "road:3", *TYR_TO_URIK], 2, "takes the place of"),
        (["plan", *TYR_TO_URIK, "--means", "horse"], 2, "kank"),
        (["plan", *TYR_TO_URIK, "--rules", "tarisia", "--heat", "hot"], 2, "no option “heat”"),
        (["odds", *TYR_TO_URIK, "--trials", "0"], 2, "whole number"),
        (["run", *TYR_TO_URIK, "--summary", "out.doc"], 2, ".pdf"),
        (["plan", "--from", "Tyr", "--to", "Urick"], 1, "Did you mean Urik"),
        (["plan", "--from", "Tyr", "--to", "Tyr"], 1, "at least one hex"),
        (["plan", "--from", "Tyr", "--to", "Ur Draxa"], 1, "skimmer"),
        (["plan", *TYR_TO_URIK, "--party", "missing.toml"], 1, "missing.toml"),
        (["info", "missing.hexjourney"], 1, "missing.hexjourney"),
        (["info", "missing.wxx"], 1, "missing.wxx"),
    ],
)
def test_an_error_is_one_line(capsys, words, status, cause):
    assert main(words) == status
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error


def test_the_source_is_never_overwritten(small_map):
    before = small_map.read_bytes()
    assert main(["convert", str(small_map), str(small_map), "--player"]) == 1
    assert small_map.read_bytes() == before


def test_a_summary_needs_no_display(tmp_path):
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    command = [sys.executable, "-m", "hexjourney", "run", *TYR_TO_URIK, "--summary", "trip.pdf"]
    done = subprocess.run(command, cwd=tmp_path, env=bare, capture_output=True, check=True)
    assert done.stderr == b""
    assert "Tyr to Urik" in PdfReader(tmp_path / "trip.pdf").pages[0].extract_text()
