"""The map as a picture: one painter for the screen, images and paper."""
