"""Damaged campaign files that load, shown on each page of the window: python -m tests.soak.window_reader"""

import os
import sys
import tempfile

from PySide6.QtWidgets import QApplication

from hexjourney.ui.panels.side_panel import PAGES
from hexjourney.ui.settings import Settings
from hexjourney.ui.window import Window
from tests.campaigns import full_campaign
from tests.soak import campaign_reader
from tests.soak.mutation import main


def run(seeds):
    app, window, errors = QApplication([]), Window(full_campaign(), Settings()), []
    sys.excepthook = lambda kind, error, trace: errors.append(error)
    window.show()

    def show(campaign):
        errors.clear()
        window.session.open(campaign)
        for page in PAGES:
            window.panel.show_page(page)
            app.processEvents()
        if errors:
            raise errors[0]

    try:
        return campaign_reader.run(seeds, show)
    finally:
        sys.excepthook = sys.__excepthook__


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXJOURNEY_HOME"] = home
        main(run, __doc__)
