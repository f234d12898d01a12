"""The maps that ship with the app, and telling a campaign file from other programs' maps."""

from pathlib import Path

from hexjourney.bundled import bundled
from hexjourney.campaign.story import Campaign
from hexjourney.errors import UserError
from hexjourney.formats.campaign_file import HEADER, SUFFIX, load
from hexjourney.formats.party_file import sample_party

FIRST_MAP = "tablelands"
_ZIP_NAME_OFFSET = 30


def bundled_maps() -> dict[str, Path]:
    paths = sorted(bundled("maps").glob(f"*{SUFFIX}"), key=lambda path: (path.stem != FIRST_MAP, path.stem))
    return {path.stem: path for path in paths}


def is_bundled(path: Path) -> bool:
    return path.resolve().parent == bundled("maps").resolve()


def open_bundled(name: str) -> Campaign:
    """A copy of a bundled map, with a party ready to travel."""
    maps = bundled_maps()
    if name not in maps:
        raise UserError(f"No map called “{name}” comes with HexJourney.")
    campaign = load(maps[name])
    if not campaign.story.parties:
        campaign.story = campaign.story.with_new_party(sample_party(campaign.story.system))
    return campaign


def is_campaign_file(path: Path) -> bool:
    """By its ending or, if it has been renamed, by its first bytes. It may yet be damaged or missing."""
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(_ZIP_NAME_OFFSET + len(HEADER))
    except OSError:
        return False
    return start.startswith(b"PK") and start[_ZIP_NAME_OFFSET:] == HEADER.encode()
