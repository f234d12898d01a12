"""Drawing for the screen, images and paper."""
