"""The campaign file: a zip of JSON records, map layers and pictures. See docs/file-format.md."""

import io
import zipfile
import zlib
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from hexjourney import limits
from hexjourney.campaign.story import Campaign, Story
from hexjourney.errors import UserError
from hexjourney.formats import atomic
from hexjourney.formats.checks import check_grid, sound_campaign
from hexjourney.formats.records import Damage, decode, encode
from hexjourney.grid.layout import Grid
from hexjourney.work import Progress, unwatched
from hexjourney.world.map import LAYER_TYPES, Details, Layers, World

SUFFIX = ".hexjourney"
# Raise this whenever a stored record gains a field or a meaning, or older releases will drop it unseen.
VERSION = 1
HEADER = "hexjourney.json"
_HEADER_BYTES = 2**12
_DIRECTORY_BYTES = 2**20
_BROKEN_ZIP = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    RuntimeError,
    ValueError,
    OSError,
)


class DamagedFile(UserError):
    """An earlier version of the file may be worth offering."""


class _Header(Struct):
    version: int


class MapRecord(Struct, frozen=True):
    """All of a map but its layers and the bytes of its pictures."""

    grid: Grid
    details: Details
    images: tuple[str, ...] = ()

    @classmethod
    def of(cls, grid: Grid, details: Details) -> MapRecord:
        return cls(grid, replace(details, images={}), tuple(sorted(details.images)))

    def world(self, layers: dict[str, bytes], images: dict[str, bytes]) -> World:
        arrays: Layers = {}
        for layer, kind in LAYER_TYPES.items():
            if layer == "guess" and not layers.get(layer):
                arrays[layer] = np.zeros(self.grid.size, dtype=kind)
                continue
            if len(layers.get(layer, b"")) != self.grid.size * np.dtype(kind).itemsize:
                raise Damage(f"the {layer} layer does not fit the map")
            arrays[layer] = np.frombuffer(layers[layer], dtype=kind).copy()
        return World(self.grid, replace(self.details, images=images), arrays)


def save(campaign: Campaign, path: Path, progress: Progress = unwatched) -> bytes:
    """Returns the bytes written. Raises UserError, leaving any file that was there as it was."""
    try:
        packed = _pack(_proven_parts(campaign))
        _check_file_size(len(packed))
    except Damage as error:
        raise UserError(f"{path.name} was not saved, as it could not be opened again: {error}.") from error
    except UserError as error:
        raise UserError(f"{path.name} was not saved. {error}") from error
    with atomic.writing(path, progress) as file:
        file.write(packed)
    return packed


def load(path: Path) -> Campaign:
    """Raises UserError, or DamagedFile in particular. The file is only ever read."""
    try:
        if not path.is_file():
            raise UserError(
                "It is not a file." if path.exists() else "It has been moved, renamed or deleted."
            )
        _check_file_size(path.stat().st_size)
        with _CappedFile(path) as file:
            parts = _unpack(file)
        return sound_campaign(_campaign(parts))
    except OSError as error:
        raise UserError(
            f"{path.name} cannot be opened: {(error.strerror or 'no reason given').lower()}."
        ) from error
    except Damage as error:
        raise DamagedFile(f"{path.name} is damaged: {error}.") from error
    except UserError as error:
        raise UserError(f"{path.name} cannot be opened. {error}") from error


def _proven_parts(campaign: Campaign) -> dict[str, bytes]:
    """Read back before they are written, so a file that cannot be opened never replaces one that can."""
    world = campaign.world
    parts = {HEADER: encode(_Header(VERSION)), **_records(campaign)}
    for layer, kind in LAYER_TYPES.items():
        if layer != "guess" or world.layers[layer].any():
            parts[f"layers/{layer}"] = world.layers[layer].astype(kind, copy=False).tobytes()
    for number, key in enumerate(sorted(world.details.images)):
        parts[f"images/{number}"] = world.details.images[key]
    _check_unpacked({name: len(data) for name, data in parts.items()})
    read_back = _campaign(parts)
    # Written as they were read, the records come out the same when the file is opened and saved again.
    parts |= _records(read_back)
    sound_campaign(read_back, mend_layers=False)
    return parts


def _records(campaign: Campaign) -> dict[str, bytes]:
    record = MapRecord.of(campaign.world.grid, campaign.world.details)
    return {"map.json": encode(record), "story.json": encode(campaign.story)}


def _pack(parts: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in parts.items():
            entry = zipfile.ZipInfo(name)  # dated 1980, so that the same campaign gives the same bytes
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            stored = name == HEADER or name.startswith("images/")
            archive.writestr(entry, data, zipfile.ZIP_STORED if stored else zipfile.ZIP_DEFLATED, 2)
    return packed.getvalue()


def _campaign(parts: dict[str, bytes]) -> Campaign:
    record = decode(parts.get("map.json", b""), MapRecord, "the map")
    story = decode(parts.get("story.json", b""), Story, "the record of parties and journeys")
    layers = {layer: parts.get(f"layers/{layer}", b"") for layer in map(str, LAYER_TYPES)}
    # Whatever uses a picture that is missing keeps its name.
    images = {key: parts[name] for n, key in enumerate(record.images) if (name := f"images/{n}") in parts}
    return Campaign(record.world(layers, images), story)


class _CappedFile(io.FileIO):
    """zipfile reads a whole directory at once, and would spend minutes on one of a million entries."""

    most: int | None = _DIRECTORY_BYTES

    def read(self, size: int | None = -1, /) -> bytes:
        if self.most is not None and size is not None and size > self.most:
            raise Damage("it has far too many parts")
        return super().read(size)


def _unpack(file: _CappedFile) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(file) as archive:
            file.most = None
            entries = {entry.filename: entry for entry in archive.infolist()}
            if HEADER not in entries or entries[HEADER].file_size > _HEADER_BYTES:
                raise Damage("it holds no HexJourney campaign")
            _check_version(decode(_read(archive, entries[HEADER]), _Header, "its header").version)
            _check_unpacked({name: entry.file_size for name, entry in entries.items()})
            if "map.json" not in entries:
                raise Damage("the map is missing")
            text = _read(archive, entries.pop("map.json"))
            grid = decode(text, _Extent, "the map").grid
            check_grid(grid)
            if any(name.startswith("layers/") and e.file_size > 2 * grid.size for name, e in entries.items()):
                raise Damage("a layer does not fit the map")
            ours = ("story.json", "layers/", "images/")
            return {"map.json": text} | {
                n: _read(archive, e) for n, e in entries.items() if n.startswith(ours)
            }
    except _BROKEN_ZIP as error:
        raise Damage("it is cut short or scrambled") from error


class _Extent(Struct):
    grid: Grid


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Damage("it is packed in an unknown way")
    if entry.compress_size > limits.FILE_BYTES:
        raise Damage("it is cut short or scrambled")
    with archive.open(entry) as part:
        # With no size given, zipfile would unpack a part that lies about its size in full.
        return part.read(entry.file_size + 1)


def _check_version(version: int) -> None:
    if version > VERSION:
        raise UserError("It was saved by a newer release of HexJourney. Update HexJourney to open it.")
    if version < 1:
        raise Damage("its header cannot be read")


def _check_file_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise UserError(f"It is over {limits.FILE_BYTES >> 20} MB, the most that a campaign file can be.")


def _check_unpacked(sizes: dict[str, int]) -> None:
    if sum(sizes.values()) > limits.UNPACKED_BYTES:
        raise UserError(f"Unpacked, it is over {limits.UNPACKED_BYTES >> 20} MB, the most that is allowed.")
    if sum(size for name, size in sizes.items() if name.endswith(".json")) > limits.TEXT_BYTES:
        raise UserError(f"It has over {limits.TEXT_BYTES >> 20} MB of text, the most that is allowed.")
