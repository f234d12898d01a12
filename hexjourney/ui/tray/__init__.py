"""The tray where dice and cards land."""
