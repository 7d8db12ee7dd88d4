"""Dealing, the legal moves, and what each move does."""
