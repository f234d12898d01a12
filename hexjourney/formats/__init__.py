"""The campaign file, party files and the maps of other programs."""
