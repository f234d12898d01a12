"""Playing a journey: its page, its menu and its marks on the map."""
