"""The process that plays the matches. A bot that hangs or crashes can take it down."""
