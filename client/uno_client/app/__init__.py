"""What both front ends run inside: choosing a game, getting to a table, and leaving."""
