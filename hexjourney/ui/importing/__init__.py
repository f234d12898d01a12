"""Bringing in the maps of other programs."""
