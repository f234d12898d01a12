"""The name and version that Windows shows in Open With, the taskbar and a file's properties."""

from PyInstaller.utils.win32 import versioninfo as info

from project import VERSION

_BRITISH_ENGLISH, _UNICODE = 0x0809, 1200


def file_properties() -> info.VSVersionInfo:
    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "ProductName": "HexJourney",
        "FileDescription": "HexJourney",
        "CompanyName": "The HexJourney maintainers",
        "ProductVersion": VERSION,
        "FileVersion": VERSION,
    }
    table = info.StringTable(
        f"{_BRITISH_ENGLISH:04X}{_UNICODE:04X}", [info.StringStruct(*pair) for pair in texts.items()]
    )
    language = info.VarStruct("Translation", [_BRITISH_ENGLISH, _UNICODE])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), info.VarFileInfo([language])]
    )
