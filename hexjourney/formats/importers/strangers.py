"""What to tell a GM about a file that no reader takes."""

from hexjourney.formats.importers.files import SourceFile

READABLE = "HexJourney imports Worldographer, Text Mapper and hexagonal Tiled maps."
_TRACE = "use File › New Map from a Picture"
_EXPORT = f"Export it from there as a picture, then {_TRACE}."
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\x00", b"MM\x00*", b"RIFF")
_PROGRAMS = {
    "Wonderdraft": (".wonderdraft_map",),
    "Dungeondraft": (".dungeondraft_map", ".dd2vtt"),
    "Campaign Cartographer": (".fcw",),
    "MapTool": (".rpmap", ".cmpgn"),
    "Azgaar's Fantasy Map Generator or Hex Kit": (".map",),
    "Inkarnate": (".ink",),
    "LDtk": (".ldtk",),
    "Photoshop": (".psd",),
    "GIMP": (".xcf",),
}


def advice(file: SourceFile) -> str:
    suffix = file.path.suffix.lower()
    if not file.head:
        return "It is empty."
    if suffix == ".hxm":
        return (
            "It is a Hexographer map. Import it into Worldographer from that program's File menu, "
            "save it as a .wxx file, and open that here."
        )
    if file.start.startswith(_PICTURES) or suffix in (".bmp", ".webp"):
        return f"It is a picture. To play on it or paint over it, {_TRACE}."
    if file.start.startswith(b"%PDF") or file.root_tag.startswith("<svg"):
        return f"It is a PDF or a drawing. Save the map in it as a PNG or JPEG picture, then {_TRACE}."
    if suffix in (".tsx", ".tsj") or file.root_tag.startswith("<tileset"):
        return "It is a Tiled tileset and not a map. Open the .tmx or .tmj file that uses it."
    for program, suffixes in _PROGRAMS.items():
        if suffix in suffixes:
            return f"It looks like a file from {program}, which HexJourney cannot read. {_EXPORT}"
    if file.start.startswith(b"PK"):
        return f"It is a zip archive or an office document. If there is a map in it, unpack it. {READABLE}"
    return (
        f"It is not a map of a kind that can be read. {READABLE} For any other, save a picture and {_TRACE}."
    )
