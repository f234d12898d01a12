# PyInstaller's recipe for all three systems. Run it through packaging/build.py.
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

sys.path.insert(0, str(Path(SPECPATH).parent))
from frozen import icons, licences, trimming
from macos import bundle
from project import COMMAND, WINDOWED

work = Path(workpath)
package = Path(find_spec("hexjourney").origin).parent
# Every module is named, since some, such as the rule systems, are imported by name.
modules = [
    ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in package.rglob("*.py")
    if path.stem != "__main__"
]
found = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    datas=collect_data_files("hexjourney"),
    # isal imports this one from C, where PyInstaller cannot see it.
    hiddenimports=[*modules, "isal.igzip_lib"],
    excludes=trimming.UNUSED_MODULES,
)
binaries, datas = trimming.trimmed(found.binaries), trimming.trimmed(found.datas)
icons.draw(package / "resources" / "app-icon.svg", work / "icons")
licences.gather(work / "licences", [Path(source) for _, source, _ in binaries])

code = PYZ(found.pure)
options = {"exclude_binaries": True, "upx": False}
if sys.platform == "win32":
    from windows.properties import file_properties

    options |= {"icon": str(work / "icons" / "hexjourney.ico"), "version": file_properties()}
if sys.platform == "darwin":
    options["codesign_identity"] = bundle.IDENTITY
    datas += Tree(str(work / "licences"), prefix="licences")

programs = [EXE(code, found.scripts, name=COMMAND, console=True, **options)]
# Linux makes no difference between the two kinds of program.
if sys.platform != "linux":
    programs.append(EXE(code, found.scripts, name=WINDOWED, console=False, **options))
folder = COLLECT(*programs, binaries, datas, name="HexJourney", upx=False)

if sys.platform == "darwin":
    BUNDLE(folder, name="HexJourney.app", icon=str(work / "icons" / bundle.ICON), info_plist=bundle.INFO,
           bundle_identifier=bundle.IDENTIFIER)
