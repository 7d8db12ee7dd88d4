"""What a bot imports: a connection that comes back by itself, and a whole bot on top of it."""
