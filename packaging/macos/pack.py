"""An .app in a disk image, signed and notarised if there are keys."""

import os
import platform
import shutil
from pathlib import Path

from frozen.freezing import freeze, native_python
from macos.bundle import IDENTITY
from project import DIST, VERSION, require, run


def build(work: Path) -> list[Path]:
    require("codesign", "ditto", "hdiutil")
    app = freeze([native_python(work)], work).with_suffix(".app")
    run("codesign", "--verify", "--deep", "--strict", app)
    contents = work / "image"
    run("ditto", app, contents / app.name)
    (contents / "Applications").symlink_to("/Applications")
    shutil.copytree(work / "hexjourney" / "licences", contents / "Licences")
    processor = "apple-silicon" if platform.machine() == "arm64" else "intel"
    image = DIST / f"HexJourney-{VERSION}-macos-{processor}.dmg"
    # ULMO compresses with LZMA.
    kind = ("-fs", "HFS+", "-format", "ULMO")
    run("hdiutil", "create", "-ov", "-volname", "HexJourney", "-srcfolder", contents, *kind, image)
    if IDENTITY:
        run("codesign", "--sign", IDENTITY, "--timestamp", image)
        if keychain := os.environ.get("MACOS_NOTARY_KEYCHAIN"):
            account = ("--keychain", keychain, "--keychain-profile", "hexjourney")
            run("xcrun", "notarytool", "submit", image, *account, "--wait")
            # This fails if Apple turned the app down.
            run("xcrun", "stapler", "staple", image)
    return [image]
