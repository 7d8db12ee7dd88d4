"""Rules and times as people type them: in flags, in a file and at a prompt."""
