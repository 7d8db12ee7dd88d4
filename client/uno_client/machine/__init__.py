"""This computer: its files and tokens, its terminal, the server on it, and the games near it."""
