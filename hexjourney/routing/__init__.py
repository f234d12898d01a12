"""Routes: finding them and surveying what they cross."""
