"""The map, and edits to it as values."""
