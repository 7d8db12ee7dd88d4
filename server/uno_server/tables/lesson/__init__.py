"""The guided round for someone who has never played: its script, and how a match follows it."""
