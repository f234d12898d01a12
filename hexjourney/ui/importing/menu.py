"""The ways in: File > Import a Map, File > Open, and a dropped file."""

from functools import partial
from pathlib import Path

from hexjourney.ui.desk import Desk
from hexjourney.ui.file_dialogs import path_to_open
from hexjourney.ui.files.documents import Documents
from hexjourney.ui.tracing.tracing import PATTERNS, Tracing, is_picture
lazy from hexjourney.formats.importers import import_map
lazy from hexjourney.ui.importing.dialog import ImportDialog

KINDS = {
    "Worldographer maps": "*.wxx *.hxm",
    "Tiled maps": "*.tmx *.tmj *.json",
    "Text Mapper maps": "*.txt *.md",
}


def install_importing(desk: Desk, documents: Documents, tracing: Tracing) -> None:
    def open_foreign(path: Path) -> None:
        if is_picture(path):
            tracing.start_from(path)
            return
        if (imported := desk.waiter.read(f"Reading {path.name}…", partial(import_map, path))) is None:
            return
        dialog = ImportDialog(desk, imported)
        try:
            # A GM who stays with unsaved work comes back to their choices.
            while dialog.exec() and not documents.start(dialog.campaign(), path.stem, unsaved=dialog.changed):
                pass
        finally:
            dialog.deleteLater()

    def choose_file() -> None:
        kinds = {"Maps from other programs": " ".join(KINDS.values()), **KINDS, "All files": "*"}
        filters = ";;".join(f"{name} ({patterns})" for name, patterns in kinds.items())
        if path := path_to_open(desk, desk, "Import a Map", filters):
            documents.open_path(path)

    documents.foreign_opener = open_foreign
    documents.foreign_kinds |= {**KINDS, "Pictures to trace": PATTERNS}
    tip = "Bring in a map from Worldographer, Text Mapper or Tiled"
    desk.commands.add("file.import", "File/open", "Import a Map…", tip, choose_file, "Ctrl+I")
