"""Parties, their sheets, and the house rules that they travel under."""
