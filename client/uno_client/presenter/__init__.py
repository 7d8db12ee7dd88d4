"""What the player can do now and what has happened, as data for both front ends. No I/O."""
