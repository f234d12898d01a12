"""Kills the app at random moments, and checks what the next launch gives back: python -m tests.soak.kills"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication

from hexjourney.formats.campaign_file import load, save
from hexjourney.ui.settings import Settings
from hexjourney.ui.waiting import ProgressDialog
from hexjourney.ui.window import Window
from tests.soak.victim import PAINT, fresh_campaign, progress
from tests.ui.driving import press

MOST_SECONDS_LOST = 2.0


def kill_once(folder, seed, longest=3.5):
    """Returns what the app was doing, and the age of the oldest painting lost. Asserts all else."""
    rng, path = random.Random(seed), folder / "campaign.hexjourney"
    if rng.random() < 0.5:
        save(fresh_campaign(), path)
    with patch.dict(os.environ, HEXJOURNEY_HOME=str(folder / "home")):
        lines, killed = _run_victim(path, seed, rng.choice((0, 0, 0.02, 0.3)), rng.uniform(0, longest))
        said = {kind: [w[1:] for w in lines if w[0] == kind] for kind in ("painted", "rolled", "saved")}
        if path.exists() or said["saved"]:
            assert progress(load(path).story) >= _last(said["saved"]), "the saved file has gone back"
        campaign = _next_launch(path if path.exists() else None)
    assert progress(campaign.story) >= _last(said["rolled"]), "a roll was lost"
    terrain, paint = campaign.world.layers["terrain"], campaign.world.terrain_value(PAINT)
    lost = max(
        (killed - float(when) for cell, when in said["painted"] if terrain[int(cell)] != paint), default=0
    )
    doing = "saving" if lines and lines[-1] == ["saving"] else "with a file" if path.exists() else "untitled"
    return doing, lost


def _last(reports):
    return [int(word) for word in reports[-1]] if reports else [0, -1]


def _run_victim(path, seed, save_share, seconds):
    command = [sys.executable, "-m", "tests.soak.victim", str(path), str(seed), str(save_share)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes) as victim:
        try:
            ready = victim.stdout.readline()
            time.sleep(seconds)
            alive, killed = victim.poll() is None, time.time()
        finally:
            victim.kill()
        output, errors = victim.communicate()
    assert ready.strip() == b"ready" and alive and b"Traceback" not in errors, errors.decode()
    return [line.split() for line in output.decode().splitlines()], killed


def _next_launch(path):
    window, watch, others = Window(fresh_campaign(), Settings()), QTimer(interval=5), []

    def accept_offer():
        if (dialog := QApplication.activeModalWidget()) and not isinstance(dialog, ProgressDialog):
            if "was closed before" in dialog.text():
                press(dialog, "Recover")
            elif "Save the changes" in dialog.text() and window.documents.path is None:
                # Killed during its first save, it left both a file and untitled work.
                press(dialog, "Cancel")
            else:
                others.append(dialog.text())
                dialog.reject()

    watch.timeout.connect(accept_offer)
    watch.start()
    window.documents.startup(path)
    watch.stop()
    campaign = window.session.campaign
    window.session.undo_stack.setClean()
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(window, QEvent.Type.DeferredDelete)
    assert not others, others
    return campaign


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app, kinds, worst = QApplication([]), Counter(), 0.0
    for seed in range(options.first_seed, options.first_seed + options.count):
        with tempfile.TemporaryDirectory() as folder:
            try:
                doing, lost = kill_once(Path(folder), seed)
            except AssertionError as error:
                doing, lost = "faults", 0
                print(f"Seed {seed}: {error}", flush=True)
        kinds[doing] += 1
        worst = max(worst, lost)
    app.quit()
    print(f"{options.count} kills: {dict(kinds)}. Most painting lost: {worst:.2f} s")
    raise SystemExit(bool(kinds["faults"]) or worst > MOST_SECONDS_LOST)


if __name__ == "__main__":
    main()
