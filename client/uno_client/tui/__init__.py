"""The full-screen front end. Each screen is a function that draws a frame and offers keys."""
