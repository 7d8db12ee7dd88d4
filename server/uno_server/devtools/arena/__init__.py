"""`uno-server arena` and `league`: bots against bots. Matches are played in `worker/`."""
