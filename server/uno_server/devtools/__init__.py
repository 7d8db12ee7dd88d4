"""Tools for client authors, which run outside clients against a real server on loopback."""
