"""Stand-ins for all that lies outside the window: the system's dialogs, the printer and other programs."""

import re
from pathlib import Path

from PySide6.QtGui import QColor, QDesktopServices
from PySide6.QtWidgets import QColorDialog, QFileDialog

from hexjourney.formats.campaign_file import save
from hexjourney.formats.party_file import party_text, sample_party
from hexjourney.formats.tmx_export import write_tmx
from hexjourney.rules.systems import SYSTEM_NAMES
from hexjourney.ui.printing.paper_dialog import PaperDialog
from tests.campaigns import full_campaign


def shut_in(folder, rng, picture):
    """For the rest of the process, every file that the GM picks is in `folder`."""
    _stock(folder, picture)

    def to_open(parent, title, start, kinds):
        files = sorted(path for path in folder.iterdir() if path.is_file())
        fitting = [path for path in files if f"*{path.suffix}" in kinds.split(";;")[0]]
        wrong = [*files, folder / "missing.hexjourney"]
        return answer(rng.choice(fitting if fitting and rng.random() < 0.85 else wrong))

    def to_save(parent, title, start, kinds):
        suffix = re.search(r"\*(\.\w+)", kinds)[1]
        return answer(
            folder / rng.choice((Path(start).name, "Ürik & 砂", f"one{suffix}", f"gone/one{suffix}"))
        )

    def answer(path):
        return ("" if rng.random() < 0.1 else str(path)), ""

    QFileDialog.getOpenFileName, QFileDialog.getSaveFileName = to_open, to_save
    QColorDialog.getColor = lambda *_: rng.choice((QColor(), QColor(rng.randrange(2**24))))
    QDesktopServices.openUrl = lambda url: True
    PaperDialog._print = lambda dialog: None


def _stock(folder, picture):
    folder.mkdir()
    for system_id in SYSTEM_NAMES:
        save(full_campaign(system_id), folder / f"{system_id}.hexjourney")
        (folder / f"{system_id}.toml").write_text(party_text(sample_party(system_id)), encoding="utf-8")
    write_tmx(full_campaign().world, folder / "tiled.tmx")
    (folder / "typed.txt").write_text('0101 forest "Home"\n0102 water\n0201 odd\n0202 sand\n0101-0202 road\n')
    (folder / "damaged.hexjourney").write_bytes((folder / "darksun.hexjourney").read_bytes()[:300])
    picture.save(str(folder / "scan.png"))
