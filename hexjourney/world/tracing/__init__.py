"""Lining a picture up with the grid, and reading terrain from it."""
