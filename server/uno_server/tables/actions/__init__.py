"""What can be done to a table, as plain functions."""
