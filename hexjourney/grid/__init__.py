"""Hex coordinates, numbering and geometry."""
