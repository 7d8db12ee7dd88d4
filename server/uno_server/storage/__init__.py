"""All that knows SQLite, and what is kept in it."""
