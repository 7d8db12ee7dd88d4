"""The full-screen front end. Each screen is a function that draws the model and offers keys."""
