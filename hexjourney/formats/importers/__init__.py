"""Other programs' maps. A reader gives a SourceMap, whose terrains are then guessed and built."""

from pathlib import Path
from typing import Protocol

from msgspec import Struct

from hexjourney.campaign.story import Campaign
from hexjourney.errors import UserError
from hexjourney.formats.importers import text_mapper, tiled, worldographer
from hexjourney.formats.importers.building import build_campaign
from hexjourney.formats.importers.files import SourceFile
from hexjourney.formats.importers.guessing import best_guess
from hexjourney.formats.importers.source import SourceMap
from hexjourney.formats.importers.strangers import advice
from hexjourney.formats.records import Damage
from hexjourney.work import Progress, unwatched


class Reader(Protocol):
    def recognises(self, file: SourceFile) -> bool: ...

    def read(self, file: SourceFile) -> SourceMap: ...


# Files are known by what is in them. Text Mapper has no header, so it is asked last.
READERS: tuple[Reader, ...] = (worldographer, tiled, text_mapper)


class Imported(Struct, frozen=True):
    source: SourceMap
    campaign: Campaign

    @property
    def left_out(self) -> list[str]:
        return [f"Left out: {remark}" for remark in self.source.left_out()]

    @property
    def source_counts(self) -> dict[str, int]:
        """The painted hexes of each terrain, by the source's name for it."""
        counts: dict[str, int] = {}
        for terrain, hexes in zip(self.source.terrains, self.source.counts(), strict=True):
            if hexes:
                counts[terrain.name] = counts.get(terrain.name, 0) + hexes
        return counts


def import_map(path: Path, progress: Progress = unwatched) -> Imported:
    """The map with the best guesses applied, and the sample party. Raises UserError."""
    try:
        file = SourceFile(path, progress)
        reader = next((reader for reader in READERS if reader.recognises(file)), None)
        if reader is None:
            raise UserError(advice(file))
        source = reader.read(file)
        return Imported(source, build_campaign(source, best_guess(source)))
    except OSError as error:
        reason = (error.strerror or "no reason given").lower()
        raise UserError(f"{path.name} cannot be opened: {reason}.") from error
    except Damage as error:
        raise UserError(f"{path.name} is damaged: {error}.") from error
    except UserError as error:
        raise UserError(f"{path.name} cannot be imported. {error}") from error
