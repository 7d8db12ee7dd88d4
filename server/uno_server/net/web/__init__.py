"""The way in for browsers: HTTP for the page, and a WebSocket that is one more link."""
