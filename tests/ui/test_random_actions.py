"""A short run of the random-action check, and proof that it can fail."""

import sys

from tests.soak.random_actions import leaks, run

FAULTS = """
from PySide6.QtCore import qCritical
from hexjourney.ui.session import _Step
from hexjourney.ui.canvas.map_canvas import MapCanvas
MapCanvas.wheelEvent = MapCanvas.keyPressEvent = lambda *_: 1 / 0
_Step.undo = lambda step: qCritical("planted")
"""
CRASH = """
import os
from hexjourney.ui.canvas.map_canvas import MapCanvas
MapCanvas.mousePressEvent = lambda *_: os._exit(3)
"""
LEAK = """
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication
from hexjourney.ui.session import Session
kept, sound = [], Session.open
def leaky(session, campaign):
    kept.extend([[[] for _ in range(20_000)], b"x" * 60_000_000])
    kept.extend(QObject(QApplication.activeWindow()) for _ in range(300))
    sound(session, campaign)
Session.open = leaky
"""


def test_random_actions_raise_nothing_and_can_be_saved_and_undone():
    outcome = run(seed=1, count=200)
    assert not outcome.faults, "\n\n".join(outcome.faults.values())
    assert (outcome.seen["action"].total(), outcome.seen["checked"].total()) == (200, 2)
    assert outcome.seen["command"] and outcome.seen["dialog"]


def test_planted_faults_are_reported_with_the_seed():
    reports = "\n".join(run(seed=1, count=40, prelude=FAULTS).faults.values())
    for words in ("Seed 1", "ZeroDivisionError", "planted", "did not give the start back"):
        assert words in reports


def test_a_sudden_end_is_reported_with_the_last_action():
    outcome = run(seed=1, count=40, prelude=CRASH)
    (report,) = outcome.faults.values()
    assert "status 3" in report and list(outcome.seen["action"])[-1] in report


def test_a_planted_leak_is_found():
    memory = {"resident MB"} if sys.platform == "linux" else set()
    outcome = run(seed=1, count=3, measure_every=1, prelude=LEAK)
    assert leaks(outcome.measures).keys() == {"QObjects", "Python objects", *memory}


def test_warming_up_and_passing_peaks_are_no_leak():
    figures = (100, 150, 200, 210, 300, 205, 400, 212, 390)
    assert leaks([(0, {"resident MB": figure}) for figure in figures]) == {}
