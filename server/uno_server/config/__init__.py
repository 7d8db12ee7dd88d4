"""What a server is told at its start, and its fixed limits."""
