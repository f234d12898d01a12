"""Tarisia journeys, for Savage Worlds: a Route of facedown cards, with an event and a camp on each Leg."""

from hexjourney.rules.tarisia.system import Tarisia

SYSTEM = Tarisia()
