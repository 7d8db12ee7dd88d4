"""The rules that a table may switch."""
