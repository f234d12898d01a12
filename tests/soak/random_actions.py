"""Works the whole window at random, and watches for faults and leaks: python -m tests.soak.random_actions

The seed fixes the choices and the dice. Timers and threads keep their own time, so two runs can drift apart.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from pathlib import Path

LAST_ACTIONS = 12
# How far the least of a figure may rise from the middle third of a run to its last sixth. The first third
# is warm-up, but caches go on filling towards their bounds, and rare dialogs import late.
ALLOWED_RISE = {"QObjects": 100, "Python objects": 3_000, "resident MB": 15}
FEWEST_MEASURES = 9


@dataclass
class Outcome:
    faults: dict = field(default_factory=dict)  # the first report of each, by its last lines
    measures: list = field(default_factory=list)
    seen: defaultdict = field(default_factory=lambda: defaultdict(Counter))


def run(seed, count, measure_every=500, prelude=""):
    """In a process of its own, so that a crash or a hang is reported too. That runs `prelude` first."""
    outcome, last = Outcome(), deque(maxlen=LAST_ACTIONS)

    def note_fault(text):
        where = f"Seed {seed}, action {outcome.seen['action'].total()}, after:"
        outcome.faults.setdefault(tuple(text.splitlines()[-4:]), "\n  ".join([where, *last]) + f"\n{text}")

    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+", errors="replace") as errors:
        program = f"{prelude}\nfrom tests.soak.monkey import main\nmain()"
        command = [sys.executable, "-c", program, folder, str(seed), str(count), str(measure_every)]
        settings = {"HEXJOURNEY_HOME": str(Path(folder, "home")), "PYTHONHASHSEED": str(seed)}
        environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, **settings}
        pipes = {"stdout": subprocess.PIPE, "stderr": errors, "text": True}
        with subprocess.Popen(command, cwd=Path(__file__).parents[2], env=environment, **pipes) as monkey:
            for kind, value in map(json.loads, monkey.stdout):
                if kind == "fault":
                    note_fault(value)
                elif kind == "measured":
                    outcome.measures.append(value)
                else:
                    outcome.seen[kind][value] += 1
                if kind == "action":
                    last.append(value)
        if monkey.returncode or not outcome.seen["finished"][True]:
            errors.seek(0)
            note_fault(f"{errors.read()}The window did not close properly (status {monkey.returncode}).")
    return outcome


def leaks(measures):
    """Lows are compared, since a leak lifts them and a passing peak does not."""
    third, found = len(measures) // 3, {}
    for name in measures[0][1]:
        values = [figures[name] for _, figures in measures]
        rise = min(values[-((third + 1) // 2) :]) - min(values[-2 * third : -third])
        if rise > ALLOWED_RISE[name]:
            found[name] = rise
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20_000)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    outcome = run(options.first_seed, options.count)
    seen, enough = outcome.seen, len(outcome.measures) >= FEWEST_MEASURES
    grown = leaks(outcome.measures) if enough else {}
    print(*outcome.faults.values(), sep="\n\n")
    for number, figures in outcome.measures:
        print(f"After {number}: {figures}")
    print(f"Dialogs: {', '.join(sorted(seen['dialog']))}")
    print(f"Journeys finished: {dict(seen['arrived'])}")
    unused = sorted(seen["offered"].keys() - seen["command"].keys())
    print(f"{len(seen['command'])} commands used, and not: {', '.join(unused) or 'none'}")
    growth = (grown or "none") if enough else "too short a run to tell"
    print(f"{seen['action'].total()} actions, {seen['checked'].total()} checks of saving and undoing.")
    print(f"Faults: {len(outcome.faults)}. Growth: {growth}")
    raise SystemExit(bool(outcome.faults or grown))


if __name__ == "__main__":
    main()
