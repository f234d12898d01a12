"""Paint a hex map, draw a route, play the journey and print it."""

__version__ = "1.0.0"
