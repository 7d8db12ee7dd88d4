"""`uno-server arena`: bots against bots."""
