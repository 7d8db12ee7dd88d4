"""`uno-server check-client`: whether an outside client is right."""
