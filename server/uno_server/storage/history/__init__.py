"""What is kept of matches: their records, the list of them, and the leaderboard."""
