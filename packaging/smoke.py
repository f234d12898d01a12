"""Try an installed HexJourney from outside: the same test for every system and every way of installing it.

Needs pypdf and pillow, and a display for the window.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image
from pypdf import PdfReader

ROUTE = ("--from", "Tyr", "--to", "Urik")
SYSTEMS = ("darksun", "journeying", "gloomtrail", "tarisia")
FOREIGN_MAP = '0101 desert "Ürik 砂"\n0201 mountain\n0301 forest\n'


class Program:
    """Files are named relative to `folder`, so that they mean the same under Wine or in another root."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self.command, self.folder = command, folder

    def run(self, *words: str) -> str:
        done = subprocess.run(
            [*self.command, *words],
            cwd=self.folder,
            env=os.environ | {"HEXJOURNEY_HOME": "home"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
        )
        assert done.returncode == 0, f"{words} gave status {done.returncode}:\n{done.stdout}{done.stderr}"
        return done.stdout

    def ask(self, *words: str) -> dict:
        return json.loads(self.run(*words, "--json"))


def information(app: Program) -> None:
    info = app.ask("info")
    assert {"Tyr", "Urik", "Balic"} <= {place["name"] for place in info["places"]}
    assert info["hexes"] == sum(info["terrain"].values()) > 1000


def plans(app: Program) -> None:
    assert app.ask("plan", *ROUTE)["hexes"] > 10
    for rules in SYSTEMS:
        plan = app.ask("plan", "--hexes", "sandy-wastes:12,road:3", "--rules", rules)
        assert plan["hexes"] == 15 and plan["days"] > 0, rules


def odds(app: Program) -> None:
    forecast = app.ask("odds", *ROUTE, "--seed", "1", "--trials", "300")
    assert forecast["trials"] == 300
    assert abs(sum(forecast["embarkation"].values()) - 1) < 0.01


def journey_to_pdf(app: Program) -> None:
    journey = app.ask("run", *ROUTE, "--seed", "1", "--summary", "journey.pdf")
    assert journey["finished"]
    pages = PdfReader(app.folder / "journey.pdf").pages
    text = "".join("".join(page.extract_text().split()) for page in pages)
    assert all(word in text for word in ("Tyr", "Urik", "Embarkation", "Arrival")), text
    fonts = {
        font.get_object()["/BaseFont"] for page in pages for font in page["/Resources"]["/Font"].values()
    }
    assert any("Alegreya" in name for name in fonts), fonts


def pictures(app: Program) -> None:
    (app.folder / "small.txt").write_text(FOREIGN_MAP, encoding="utf-8")
    for name, kind in (("map.png", "PNG"), ("map.jpg", "JPEG")):
        app.run("convert", "small.txt", name, "--width", "800")
        with Image.open(app.folder / name) as picture:
            assert (picture.format, picture.width) == (kind, 800)
            assert picture.convert("L").entropy() > 2, f"{name} is blank"
    app.run("convert", "small.txt", "map.svg")
    drawing = ElementTree.parse(app.folder / "map.svg").getroot()
    assert drawing.tag.endswith("svg") and drawing.findall(".//{*}path")


def importing(app: Program) -> None:
    (app.folder / "foreign.txt").write_text(FOREIGN_MAP, encoding="utf-8")
    app.run("convert", "foreign.txt", "Ürik 砂.hexjourney")
    info = app.ask("info", "Ürik 砂.hexjourney")
    assert info["hexes"] == len(info["terrain"]) == 3
    assert [place["name"] for place in info["places"]] == ["Ürik 砂"]


def window(app: Program) -> None:
    """The app's own check covers fonts, reading pictures, the forecast and the print preview."""
    app.run("--self-check", "window")
    report = (app.folder / "window" / "self-check.txt").read_text(encoding="utf-8")
    assert report.endswith("All is well.\n"), report
    for name in ("forecast.png", "print-preview.png"):
        with Image.open(app.folder / "window" / name) as picture:
            assert picture.convert("L").entropy() > 1, f"{name} is blank"


COMMAND_CHECKS = (information, plans, odds, journey_to_pdf, pictures, importing)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the hexjourney command, by its full path")
    parser.add_argument("--windowed", help="the program that has no console, where there is one")
    parser.add_argument("--through", default="", help="a command that runs the programs, such as wine")
    parser.add_argument("--keep", type=Path, help="a new folder to leave the PDF and pictures in")
    options = parser.parse_args()
    sys.stdout.reconfigure(errors="backslashreplace")
    through = shlex.split(options.through)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = options.keep or Path(scratch, "smoke")
        folder.mkdir(parents=True)
        console = Program([*through, options.program], folder)
        windowed = Program([*through, options.windowed or options.program], folder)
        checks = [*((check, console) for check in COMMAND_CHECKS), (window, windowed)]
        failed = 0
        for check, app in checks:
            try:
                check(app)
            except Exception as error:
                failed += 1
                print(f"FAILED {check.__name__}: {type(error).__name__}: {error}", flush=True)
            else:
                print(f"ok     {check.__name__}", flush=True)
    print(f"{len(checks) - failed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
