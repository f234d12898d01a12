"""Gloomtrail journeys: stretches of marching, each with a challenge and an encounter at its end."""

from hexjourney.rules.gloomtrail.system import Gloomtrail

SYSTEM = Gloomtrail()
