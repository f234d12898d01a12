"""A map with its parties, journeys and calendar, and what players may see of it."""
