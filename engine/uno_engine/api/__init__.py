"""The public API: a match to play in process, and the built-in bots."""
