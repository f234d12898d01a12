"""Tracing a GM's own picture of a map."""
