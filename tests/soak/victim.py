"""A window that paints, rolls and saves until it is killed, printing each thing once it would be seen."""

import os
import random
import sys
import time
from itertools import count
from pathlib import Path

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from hexjourney.campaign import travel
from hexjourney.campaign.story import Campaign, Story
from hexjourney.formats.party_file import sample_party
from hexjourney.ui.settings import Settings
from hexjourney.ui.window import Window
from hexjourney.world.edits import Paint
from tests.builders import plain_world
from tests.campaigns import begun

PAINT = "forest"
FIRST_CELL = 3_000  # clear of the journeys


def fresh_campaign():
    return Campaign(plain_world(200, 200), Story().with_new_party(sample_party("darksun")))


def progress(story):
    """Only ever rises."""
    return [len(story.chronicle), len(story.journey.moves) if story.journey else -1]


def say(*words):
    os.write(1, (" ".join(map(str, words)) + "\n").encode())


def live(path, seed, save_share):
    app, rng, cells = QApplication([]), random.Random(seed), count(FIRST_CELL)
    QFileDialog.getSaveFileName = lambda *_: (str(path), "")
    window = Window(fresh_campaign(), Settings())
    window.show()
    window.documents.startup(path if path.exists() else None)
    session = window.session

    def paint():
        cell = next(cells)
        edit = Paint("terrain", np.array([cell]), session.world.terrain_value(PAINT))
        session.commit("Paint", [edit], gesture="one long stroke")
        say("painted", cell, time.time())

    def roll():
        if session.playthrough is None:
            rested = session.story.with_new_party(sample_party("darksun"))
            session.set_out(begun(session.world, rested).journey.setup)
        elif prompt := session.playthrough.prompt:
            session.play("Roll", lambda playthrough: playthrough.answer(prompt.automatic(rng.random)))
        else:
            session.commit("End", story=travel.ended(session.story))
        say("rolled", *progress(session.story))

    def save():
        say("saving")
        assert window.documents.save()
        say("saved", *progress(session.story))

    def act():
        rng.choices((paint, roll, save), (1, roll_share, save_share))[0]()
        QTimer.singleShot(rng.choice((0, 10, 40)), act)

    roll_share = rng.choice((0, 0.5, 0.5, 2))
    say("ready")
    QTimer.singleShot(0, act)
    app.exec()


if __name__ == "__main__":
    live(Path(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]))
