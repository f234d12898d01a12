"""The rule systems on offer. Each is a package here whose SYSTEM is a System, and a folder of data."""

from functools import cache
from importlib import import_module

from hexjourney.errors import UserError
from hexjourney.rules.system import System

SYSTEM_NAMES = {
    "darksun": "Dark Sun",
    "tarisia": "Tarisia (Savage Worlds)",
    "journeying": "Journeying (5th ed.)",
    "gloomtrail": "Gloomtrail",
}
DEFAULT_SYSTEM = "darksun"


@cache
def system(system_id: str) -> System:
    if system_id not in SYSTEM_NAMES:
        raise UserError(f"This version of HexJourney has no rules called “{system_id}”.")
    found: System = import_module(f"hexjourney.rules.{system_id}").SYSTEM
    return found
