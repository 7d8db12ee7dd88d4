"""The game in words for people. Every function here is pure."""
