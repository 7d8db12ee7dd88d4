"""The nouns of the game: cards, rules, moves, views and tables."""
