"""What is known of the server. The front ends read it, and never assign to it."""
