"""Times HexJourney beside Tiled, and prints a Markdown table. Needs Xvfb, openbox and Debian's tiled."""

import argparse
import os
import platform
import random
import re
import shutil
import subprocess
from pathlib import Path

import PySide6

from tests.benchmarks import alone, rivalry
from tests.benchmarks.bench import Bench
from tests.benchmarks.maps import MAPS
from tests.benchmarks.table import HEADING

MEASURES = {
    measure.__name__: measure
    for measure in (
        *(rivalry.zoom, rivalry.png, rivalry.launch),
        *(alone.frames, alone.edits, alone.advice, alone.dialogs),
        *(alone.summary, alone.commands, alone.scaling),
    )
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=f"any of {', '.join(MEASURES)}")
    parser.add_argument("--maps", nargs="+", choices=MAPS, default=MAPS)
    parser.add_argument("--scales", nargs="+", type=int, choices=(1, 2), default=(1, 2), help="2 is 200%%")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--cpu", action="store_true", help="time frames and stalls by processor time")
    parser.add_argument("--detail", action="store_true", help="print every figure behind the table")
    options = parser.parse_args()
    if unknown := set(options.measures) - MEASURES.keys():
        parser.error(f"no such measure: {', '.join(sorted(unknown))}")
    if missing := [name for name in ("Xvfb", "openbox", "tiled", "tmxrasterizer") if not shutil.which(name)]:
        parser.error(f"not installed: {', '.join(missing)}")
    with Bench(options) as bench:
        print(f"{_machine(bench)}. Seed {options.seed}. Load at the start: {os.getloadavg()[0]:.1f}.\n")
        print(HEADING, flush=True)
        for name in options.measures or MEASURES:
            for line in MEASURES[name](bench):
                print(line, flush=True)
    print("\nLoad at the end, over 1, 5 and 15 minutes: {:.1f}, {:.1f} and {:.1f}.".format(*os.getloadavg()))


def _machine(bench):
    found = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    tiled = subprocess.run(["tiled", "--version"], env=bench.environment(), capture_output=True, text=True)
    return (
        f"{found[1] if found else platform.machine()}, {os.cpu_count()} cores; "
        f"Python {platform.python_version()}, PySide6 {PySide6.__version__}, "
        f"{(tiled.stdout or tiled.stderr).strip()}"
    )


main()
