"""The card table, for a live match and for a replay: its seats, its piles and what moves on it."""
