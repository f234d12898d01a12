"""Summaries, printing and export."""
