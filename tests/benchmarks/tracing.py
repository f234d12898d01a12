"""Scores filling in from a picture, with five examples a terrain picked at random.

python -m tests.benchmarks.tracing [--seeds 101 102] [--styles ink tiles]
"""

import argparse
import os
import time

import numpy as np
from PySide6.QtGui import QGuiApplication

from hexjourney.ui.tracing.reading import size_of, trace
from hexjourney.work import finish
from hexjourney.world.edits import apply
from hexjourney.world.tracing.filling import lesson_of
from hexjourney.world.tracing.guesses import doubtful
from hexjourney.world.tracing.placing import moved
from tests.pictures import STYLES, known_world, picture_of, with_examples

SOURCES = ("tablelands", "athas", "temperate")


def score(truth, picture, seed):
    """Shares right, right by terrain, marked and of mistakes marked; and seconds of processor time."""
    world = with_examples(truth, seed)
    blank, wanted = world.layers["terrain"] == 0, truth.layers["terrain"]
    # No GM lines a picture up exactly.
    underlay = moved(picture.underlay, *np.random.default_rng(seed).uniform(-0.1, 0.1, 2).tolist())
    lesson = lesson_of(world, underlay, size_of(picture.data))
    start = time.process_time()
    apply(world, finish(trace(lesson, picture.data, underlay)))
    seconds = time.process_time() - start
    right, marked = world.layers["terrain"] == wanted, doubtful(world)
    by_terrain = np.mean([right[blank & (wanted == value)].mean() for value in np.unique(wanted[blank])])
    return (
        right[blank].mean(),
        by_terrain,
        marked[blank].mean(),
        marked[~right].sum() / max((~right).sum(), 1),
        seconds,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[101, 102])
    parser.add_argument("--styles", nargs="+", choices=STYLES, default=list(STYLES))
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _app = QGuiApplication([])
    print("style        map         seed   right  by terrain  marked  mistakes marked  seconds")
    for style in arguments.styles:
        for source in SOURCES:
            for seed in arguments.seeds:
                truth = known_world(source, seed)
                figures = score(truth, picture_of(truth, style, seed), seed)
                line = "{:<12} {:<11} {:>4} {:>7.1%} {:>11.1%} {:>7.1%} {:>16.0%} {:>8.2f}"
                print(line.format(style, source, seed, *figures), flush=True)


if __name__ == "__main__":
    main()
