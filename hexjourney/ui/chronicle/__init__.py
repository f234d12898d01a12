"""The campaign so far: the date, where the party is, and its past journeys."""
