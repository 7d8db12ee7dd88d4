"""The state of a match, its piles, and the order of turns."""
