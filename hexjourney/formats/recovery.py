"""The running copy of an open campaign, from which it is rebuilt after a crash.

It is a folder of pieces that are written once and never changed, a manifest that names those in force, and
the story. The story is small, so it is written at every change; the rest follows from another thread.
"""

import os
import shutil
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
lazy from compression import zstd

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from hexjourney import limits
from hexjourney.campaign.story import Campaign, Story
from hexjourney.campaign.travel import with_journey
from hexjourney.formats import atomic
from hexjourney.formats.campaign_file import VERSION, MapRecord
from hexjourney.formats.checks import check_grid, sound_campaign
from hexjourney.formats.records import Damage, decode, encode
from hexjourney.grid.layout import Grid
from hexjourney.rules.journey import Journey
from hexjourney.world.edits import apply
from hexjourney.world.map import Details, Layers

_MANIFEST, _STORY, _CHRONICLE, _PIECE = "manifest.json", "story.json", "chronicle", ".piece"
_WHAT = "the unsaved work"


class Origin(Struct, frozen=True):
    """Where the open campaign came from."""

    title: str
    path_bytes: bytes = b""  # empty for an untitled campaign
    fingerprint: str = ""  # of the file, as last read or written

    @classmethod
    def untitled(cls, title: str) -> Origin:
        return cls(title.strip() or "Untitled")

    @classmethod
    def at(cls, path: Path, fingerprint: str) -> Origin:
        return cls(path.stem.encode(errors="replace").decode(), os.fsencode(path), fingerprint)

    @property
    def path(self) -> Path | None:
        return Path(os.fsdecode(self.path_bytes)) if self.path_bytes else None


class Bulletin(Struct, frozen=True):
    """The latest word on everything but the map."""

    version: int
    serial: int
    time: float
    origin: Origin
    unsaved: bool
    story: Story  # less its chronicle
    chronicle: tuple[int | Journey, ...]  # a number stands for a journey of the chronicle as it was opened


class _Manifest(Struct, frozen=True):
    bulletin: Bulletin
    record: str
    layers: dict[str, str]
    images: dict[str, str]

    def pieces(self) -> set[str]:
        return {self.record, *self.layers.values(), *self.images.values()}


class Snapshot(Struct, frozen=True):
    bulletin: Bulletin
    grid: Grid
    details: Details
    layers: Layers  # copies of those that have changed
    whole: bool  # every layer is here, and nothing on disk is to be relied on


class Recorder:
    """`bulletin` and `post` belong to the window's thread, and `write` to one other."""

    def __init__(self, folder: Path, story: Story) -> None:
        self.folder = folder
        self._opening = story.chronicle
        self._numbers = {id(journey): number for number, journey in enumerate(self._opening)}
        self._serials, self._piece_numbers = count(1), count(1)
        self._written: tuple[_Manifest, Snapshot] | None = None

    def bulletin(self, origin: Origin, story: Story, *, unsaved: bool) -> Bulletin:
        chronicle = tuple(self._numbers.get(id(journey), journey) for journey in story.chronicle)
        story = replace(story, chronicle=())
        return Bulletin(VERSION, next(self._serials), time.time(), origin, unsaved, story, chronicle)

    def post(self, bulletin: Bulletin) -> None:
        """Quick, as it does not wait for the disk. Raises OSError."""
        self._put(_STORY, encode(bulletin), durable=False)

    def write(self, snapshot: Snapshot) -> None:
        """Raises OSError, after which the next snapshot must be whole."""
        try:
            manifest = self._write_pieces(snapshot)
            self._put(_MANIFEST, encode(manifest))
            self._written = manifest, Snapshot(snapshot.bulletin, snapshot.grid, snapshot.details, {}, False)
        finally:
            needed = self._written[0].pieces() if self._written else set()
            with suppress(OSError):
                for piece in self.folder.glob(f"*{_PIECE}"):
                    if piece.name not in needed:
                        piece.unlink()

    def _write_pieces(self, snapshot: Snapshot) -> _Manifest:
        grid, details = snapshot.grid, snapshot.details
        record, layers, images = "", {}, {}
        if self._written and not snapshot.whole:
            manifest, before = self._written
            layers = dict(manifest.layers)
            old = before.details.images
            images = {key: manifest.images[key] for key in old if details.images.get(key) is old[key]}
            record = manifest.record if before.details is details and before.grid == grid else ""
        else:
            self.folder.mkdir(parents=True, exist_ok=True)
            # A journey at a time, as encoding holds up the window's thread.
            self._put(_CHRONICLE, _pack(b"[%b]" % b",".join([encode(each) for each in self._opening])))
        for layer, values in snapshot.layers.items():
            layers[layer] = self._add(_pack(values.view(np.uint8).data))
        images |= {key: self._add(data) for key, data in details.images.items() if key not in images}
        record = record or self._add(_pack(encode(MapRecord.of(grid, details))))
        return _Manifest(snapshot.bulletin, record, layers, images)

    def _add(self, data: bytes) -> str:
        name = f"{next(self._piece_numbers)}{_PIECE}"
        self._put(name, data)
        return name

    def _put(self, name: str, data: bytes, *, durable: bool = True) -> None:
        with atomic.replacing(self.folder / name, durable=durable) as temporary:
            temporary.write_bytes(data)


def latest_bulletin(folder: Path) -> Bulletin | None:
    """None if the folder never got as far as holding a campaign. Raises Damage."""
    return _latest(folder)[1] if (folder / _MANIFEST).exists() else None


def recover(folder: Path) -> Campaign:
    """Raises UserError."""
    manifest, bulletin = _latest(folder)
    record = decode(_unpack(_read(folder, manifest.record)), MapRecord, _WHAT)
    check_grid(record.grid)
    layers = {layer: _unpack(_read(folder, name)) for layer, name in manifest.layers.items()}
    images = {key: _read(folder, name) for key, name in manifest.images.items()}
    opening = dict(enumerate(decode(_unpack(_read(folder, _CHRONICLE)), list[Journey], _WHAT)))
    if any(isinstance(each, int) and each not in opening for each in bulletin.chronicle):
        raise Damage("a past journey is missing")
    chronicle = tuple(opening[each] if isinstance(each, int) else each for each in bulletin.chronicle)
    story = replace(bulletin.story, chronicle=chronicle)
    campaign = sound_campaign(Campaign(record.world(layers, images), story))
    mapped = manifest.bulletin.story
    if (mapped.journey, mapped.lifted) != (story.journey, story.lifted):
        _catch_up_fog(campaign, mapped, entered=len(chronicle) > len(manifest.bulletin.chronicle))
    return campaign


def discard(folder: Path) -> None:
    with suppress(OSError):
        (folder / _MANIFEST).unlink()  # first, so that half a folder is never offered
    shutil.rmtree(folder, ignore_errors=True)


def _catch_up_fog(campaign: Campaign, mapped: Story, *, entered: bool) -> None:
    """The map is a moment older than the story: bring its fog from `mapped` to where the party is now."""
    world, story = campaign.world, campaign.story
    earlier = sound_campaign(Campaign(world, mapped), mend_layers=False).story
    if entered:
        apply(world, [with_journey(world, earlier, story.chronicle[-1])[0]])
        earlier = Story()
    elif story.journey and not earlier.journey:
        # The journey may have come back out of the chronicle, with its fog lifted already.
        earlier = story
    fog, now = with_journey(world, earlier, story.journey)
    apply(world, [fog])
    campaign.story = replace(story, lifted=now.lifted)


def _latest(folder: Path) -> tuple[_Manifest, Bulletin]:
    manifest = decode(_read(folder, _MANIFEST), _Manifest, _WHAT)
    if manifest.bulletin.version > VERSION:
        raise Damage("it was left by a newer release of HexJourney")
    try:
        posted = decode(_read(folder, _STORY), Bulletin, _WHAT)
    except Damage:  # there was none, or a power cut caught it unflushed
        return manifest, manifest.bulletin
    return manifest, max(manifest.bulletin, posted, key=lambda bulletin: bulletin.serial)


def _read(folder: Path, name: str) -> bytes:
    try:
        return (folder / Path(name).name).read_bytes()
    except (OSError, ValueError) as error:
        raise Damage("part of it is missing") from error


def _pack(data: bytes | memoryview) -> bytes:
    setting = zstd.CompressionParameter
    return zstd.compress(data, options={setting.compression_level: 1, setting.checksum_flag: True})


def _unpack(data: bytes) -> bytes:
    try:
        size = zstd.get_frame_info(data).decompressed_size
        if size is None or size > limits.UNPACKED_BYTES:
            raise Damage("part of it is scrambled")
        # Only the frame whose size was checked.
        return zstd.decompress(data[: zstd.get_frame_size(data)])
    except zstd.ZstdError as error:
        raise Damage("part of it is scrambled") from error
