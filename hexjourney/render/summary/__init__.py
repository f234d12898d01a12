"""A journey or an itinerary as something to read: on paper, as a web page or as Markdown."""

from hexjourney.render.summary.writing import write_summary

__all__ = ["write_summary"]
