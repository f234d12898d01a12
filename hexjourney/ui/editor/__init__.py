"""Editing the map: the selection, the commands and their dialogs."""
