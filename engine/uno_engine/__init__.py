"""The rules of UNO: state and a move give events. The server's own; none of it is a public API."""
