"""Opening, saving and never losing a campaign."""
