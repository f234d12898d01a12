"""What can be checked of the installers without building them."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from hexjourney.formats.campaign_file import SUFFIX

ROOT = Path(__file__).parents[2]
PACKAGING = ROOT / "packaging"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="about Linux")


@pytest.fixture
def recipe(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return lambda name: runpy.run_path(str(PACKAGING / name))


def text(path):
    return (ROOT / path).read_text(encoding="utf-8")


def test_every_dependency_is_pinned_and_credited():
    for requirement in tomllib.loads(text("pyproject.toml"))["project"]["dependencies"]:
        name = re.split(r"[^\w-]", requirement)[0].lower().removesuffix("-essentials")
        assert name in text("CREDITS.md").lower()
        assert re.search(rf"^{name}(-essentials)?==", text("packaging/frozen/pins.txt"), re.MULTILINE)


def test_nothing_that_the_app_imports_is_trimmed(recipe):
    sources = "\n".join(text(path) for path in (ROOT / "hexjourney").rglob("*.py"))
    imported = set(re.findall(r"^\s*(?:lazy )?(?:from|import) ([\w.]+)", sources, re.MULTILINE))
    assert "PySide6.QtWidgets" in imported
    for unused in recipe("frozen/trimming.py")["UNUSED_MODULES"]:
        assert not [name for name in imported if f"{name}.".startswith(f"{unused}.")]


@pytest.mark.parametrize(
    ("place", "kept"),
    [
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/imageformats/libqjpeg.dylib", True),
        ("PySide6/Qt/lib/QtDBus.framework/Versions/A/QtDBus", True),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/printsupport/libcupsprintersupport.so", True),
        ("hexjourney/resources/translations/words.toml", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/lib/QtNetwork.framework/Versions/A/QtNetwork", False),
        ("PySide6/opengl32sw.dll", False),
    ],
)
def test_trimming(recipe, place, kept):
    assert bool(recipe("frozen/trimming.py")["trimmed"]([(place, f"/wheels/{place}", "BINARY")])) == kept


@on_linux
def test_the_builders_graphics_libraries_stay_behind(recipe):
    names = ("libstdc++.so.6", "libfontconfig.so.1", "libxcb-cursor.so.0", "libxcb-render.so.0")
    entries = [(name, f"/lib/x86_64-linux-gnu/{name}", "BINARY") for name in names]
    assert [name for name, *_ in recipe("frozen/trimming.py")["trimmed"](entries)] == ["libxcb-cursor.so.0"]


def test_the_uninstaller_names_each_file_and_empties_a_folder_before_removing_it(recipe, tmp_path):
    (tmp_path / "app" / "lib").mkdir(parents=True)
    (tmp_path / "app" / "lib" / "a$b.dll").touch()
    (tmp_path / "app" / "hexjourney.exe").touch()
    assert recipe("windows/pack.py")["removals"](tmp_path / "app").splitlines() == [
        r'Delete "$INSTDIR\lib\a$$b.dll"',
        r'RMDir "$INSTDIR\lib"',
        r'Delete "$INSTDIR\hexjourney.exe"',
    ]
    assert not re.search(r"(?i)RMDir\s+/r\b|Delete .*\*", text("packaging/windows/installer.nsi"))


def test_the_c_library_needed_is_the_newest_asked_for(recipe, tmp_path):
    (tmp_path / "a").write_bytes(b"\0GLIBC_2.4\0GLIBC_2.2.5\0")
    (tmp_path / "b").write_bytes(b"\0GLIBC_2.34\0GLIBCXX_3.4.40\0")
    assert recipe("linux/pack.py")["oldest_glibc"]([tmp_path / "a", tmp_path / "b"]) == "2.34"


def test_every_system_is_told_of_campaign_files(recipe):
    info = recipe("macos/bundle.py")["INFO"]
    (declared,), (opened,) = info["UTExportedTypeDeclarations"], info["CFBundleDocumentTypes"]
    assert declared["UTTypeTagSpecification"]["public.filename-extension"] == [SUFFIX[1:]]
    assert opened["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]
    assert f'\\{SUFFIX}" "" "${{KIND}}"' in text("packaging/windows/installer.nsi")
    mime = text("packaging/linux/hexjourney.xml")
    assert f'pattern="*{SUFFIX}"' in mime
    kind = re.search(r'type="(.*)"', mime)[1]
    assert f"\nMimeType={kind};\n" in text("packaging/linux/hexjourney.desktop")


@on_linux
def test_the_portable_menu_entry_quotes_its_folder(tmp_path):
    folder, entry = tmp_path / 'My "$5" & games', "applications/hexjourney.desktop"
    (folder / "share/applications").mkdir(parents=True)
    (folder / "share/mime/packages").mkdir(parents=True)
    shutil.copy(PACKAGING / "linux/hexjourney.desktop", folder / "share" / entry)
    script = shutil.copy(PACKAGING / "linux/add-to-menu.sh", folder)
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path / "share")}
    subprocess.run([script], env=env, check=True)
    commands = re.findall(r"(?m)^Exec=(.*)", text(tmp_path / "share" / entry))
    assert commands == [rf'"{tmp_path}/My \\"\\$5\\" & games/hexjourney" %f']
    subprocess.run([script, "--remove"], env=env, check=True)
    assert not (tmp_path / "share" / entry).exists()
