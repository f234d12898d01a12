"""Journeying: travel in eight-day legs for fifth edition."""

from hexjourney.rules.journeying.system import Journeying

SYSTEM = Journeying()
