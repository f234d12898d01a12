"""The command line's words. What each command does is in `commands`; with none, the window opens."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from hexjourney import __version__
from hexjourney.errors import UsageError, UserError
lazy from hexjourney import commands
lazy from hexjourney.ui.app import run_app
lazy from hexjourney.ui.self_check import self_check

COMMANDS = {
    "info": "describe a map",
    "convert": "write a map as .hexjourney, .png, .jpg, .svg, .pdf or .tmx",
    "plan": "survey a route",
    "run": "play a journey by the standing orders",
    "odds": "play a journey many times and report what to expect",
}
MOST_TRIALS = 10_000_000


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        if words[:1] == ["--self-check"]:
            return _self_check(words[1:])
        if not words or not (words[0] in COMMANDS or words[0].startswith("-")):
            return _open_window(words)
        options = _parser().parse_args(words)
        gc.set_threshold(100_000)  # a large import makes many objects, and little rubbish
        getattr(commands, options.command)(options)
    except UserError as error:
        print("hexjourney:", " ".join(str(error).splitlines()), file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except BrokenPipeError:
        # The reader has what it wanted, as with `| head`; Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _open_window(words: list[str]) -> int:
    path = Path(words[0]) if words else None
    if len(words) > 1 or (path and not path.suffix and not path.exists()):
        raise UsageError(
            f"“{words[0]}” is not a command. Choose from {', '.join(COMMANDS)}, or give one file."
        )
    _need_display()
    gc.disable()  # starting makes no rubbish to speak of, and `open_window` turns it on again
    return run_app(path)


def _self_check(words: list[str]) -> int:
    if len(words) > 1 or any(word.startswith("-") for word in words):
        raise UsageError("--self-check takes only a folder to keep its report in.")
    _need_display()
    return self_check(Path(words[0]) if words else None)


def _need_display() -> None:
    if sys.platform == "linux" and not os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}:
        raise UserError(
            "There is no display for the window. See hexjourney --help for what works without one."
        )


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See {self.prog} --help.")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="hexjourney",
        usage="hexjourney [FILE]\n       hexjourney COMMAND ...\n       hexjourney --self-check [FOLDER]",
        description="Hex maps and journeys for game masters. With no command, opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"HexJourney {__version__}")
    choices = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", prog="hexjourney")
    each = {name: choices.add_parser(name, help=text, description=text) for name, text in COMMANDS.items()}
    for name in ("info", "plan", "run", "odds"):
        each[name].add_argument(
            "file", nargs="?", type=Path, metavar="FILE", help="a map (default: the Tablelands)"
        )
    each["convert"].add_argument("file", type=Path, metavar="IN", help="any map that the app opens")
    each["convert"].add_argument("out", type=Path, metavar="OUT", help="its ending chooses the format")
    each["convert"].add_argument("--width", type=_count(10**9), metavar="PX", help="of a picture")
    for name in ("plan", "run", "odds"):
        _add_route(each[name])
    for name in ("run", "odds"):
        each[name].add_argument("--seed", type=int, metavar="N", help="the same seed rolls the same dice")
    each["run"].add_argument("--summary", type=Path, metavar="OUT", help="also write a .pdf, .html or .md")
    each["odds"].add_argument(
        "--trials", type=_count(MOST_TRIALS), default=10_000, metavar="N", help="default: 10000"
    )
    for name in ("convert", "run"):
        each[name].add_argument("--player", action="store_true", help="only what players may see")
    for command in each.values():
        command.add_argument("--json", action="store_true", help="print JSON for a script to read")
    return parser


def _add_route(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--from", dest="start", metavar="A", help="a place name or hex number")
    add("--to", dest="goal", metavar="B")
    add("--via", action="append", default=[], metavar="C", help="may be repeated")
    add("--prefer", type=str.lower, choices=("fastest", "shortest", "safest"), help="default: fastest")
    add("--hexes", metavar="LIST", help="in place of a map, such as sandy-wastes:12,road:3")
    add(
        "--rules",
        type=str.lower,
        default="darksun",
        help="darksun (default), journeying, gloomtrail or tarisia",
    )
    add("--party", type=Path, metavar="FILE", help="a party file (default: the sample party)")
    add("--means", help="foot (default), or the system's mounts and vessels, such as kank")
    add("--heat", help="warm (default), hot, very-hot, furnace or inferno")
    add(
        "--option",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="any other option of the Route page",
    )
    add("--grade", type=int, choices=range(1, 6), help="overrule the majority terrain")


def _count(most: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not text.isdecimal() or not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be a whole number from 1 to {most:,}")
        return int(text)

    return count
