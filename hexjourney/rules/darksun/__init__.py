"""Dark Sun journeys: an Embarkation, some events and an Arrival, with water and heat along the way."""

from hexjourney.rules.darksun.system import DarkSun

SYSTEM = DarkSun()
