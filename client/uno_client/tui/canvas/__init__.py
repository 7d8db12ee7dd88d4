"""A grid of styled cells to draw on. It knows nothing of the game."""
