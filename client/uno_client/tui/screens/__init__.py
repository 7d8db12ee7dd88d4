"""One function for each screen, which draws it and offers its keys."""
