"""A .deb and a portable archive, from one frozen folder."""

import platform
import re
import shutil
import subprocess
from pathlib import Path

from frozen.freezing import freeze, native_python
from project import COMMAND, DIST, PACKAGING, ROOT, VERSION, require, run

_HERE = PACKAGING / "linux"
_ICON_SIZES = (16, 24, 32, 48, 64, 128, 256)
# Not the other libraries from wheels: they have been patched since linking, and stripping can break them.
_STRIPPED = ("libpython*", "python3*/lib-dynload/*.so")


def build(work: Path) -> list[Path]:
    require("dpkg-deb", "objdump", "strip", "tar", "xz")
    folder = freeze([native_python(work)], work)
    debuggable = (path for pattern in _STRIPPED for path in (folder / "_internal").glob(pattern))
    run("strip", "--strip-unneeded", *debuggable)
    shutil.copytree(work / "hexjourney" / "licences", folder / "licences")
    share = _desktop_files(work / "hexjourney" / "icons", work / "share")
    return [_deb(folder, share, work / "deb"), _archive(folder, share)]


def _desktop_files(icons: Path, share: Path) -> Path:
    places = {
        "applications/hexjourney.desktop": _HERE / "hexjourney.desktop",
        "mime/packages/hexjourney.xml": _HERE / "hexjourney.xml",
        "icons/hicolor/scalable/apps/hexjourney.svg": ROOT / "resources" / "app-icon.svg",
        **{f"icons/hicolor/{n}x{n}/apps/hexjourney.png": icons / f"{n}.png" for n in _ICON_SIZES},
    }
    for place, source in places.items():
        (share / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, share / place)
    return share


def _deb(folder: Path, share: Path, root: Path) -> Path:
    shutil.copytree(folder, root / "usr/lib/hexjourney", symlinks=True)
    shutil.copytree(share, root / "usr/share")
    for name in ("DEBIAN", "usr/bin", "usr/share/doc/hexjourney"):
        (root / name).mkdir(parents=True)
    (root / "usr/bin" / COMMAND).symlink_to(f"../lib/hexjourney/{COMMAND}")
    (root / "usr/share/doc/hexjourney/licences").symlink_to("../../../lib/hexjourney/licences")
    texts = [(ROOT / name).read_bytes() for name in ("LICENSE", "CREDITS.md")]
    (root / "usr/share/doc/hexjourney/copyright").write_bytes(b"\n".join(texts))

    files = [path for path in root.rglob("*") if path.is_file() and not path.is_symlink()]
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    (root / "DEBIAN/control").write_text(
        (_HERE / "control")
        .read_text(encoding="utf-8")
        .format(
            version=VERSION,
            architecture=architecture,
            kibibytes=sum(path.stat().st_size for path in files) // 1024,
            glibc=oldest_glibc(files),
        ),
        encoding="utf-8",
    )
    deb = DIST / f"hexjourney_{VERSION}_{architecture}.deb"
    run("chmod", "-R", "u=rwX,go=rX", root)
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, deb)
    return deb


def oldest_glibc(files: list[Path]) -> str:
    """The oldest C library that has every symbol version that these files ask for."""
    minors = (int(minor) for path in files for minor in re.findall(rb"\0GLIBC_2\.(\d+)", path.read_bytes()))
    return f"2.{max(minors)}"


def _archive(folder: Path, share: Path) -> Path:
    shutil.copytree(share, folder / "share")
    shutil.copy(_HERE / "add-to-menu.sh", folder)
    archive = DIST / f"HexJourney-{VERSION}-linux-{platform.machine()}.tar.xz"
    run("chmod", "-R", "u=rwX,go=rX", folder)
    owners = ("--owner=0", "--group=0")
    run("tar", *owners, "-C", folder.parent, "-cJf", archive, folder.name, env={"XZ_OPT": "-T0"})
    return archive
