"""The cards, with a file for each deck."""
