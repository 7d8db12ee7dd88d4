"""The lobby and its tables: seats, set-up, the live match, clocks and accusations."""
