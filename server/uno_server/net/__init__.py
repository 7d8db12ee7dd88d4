"""All that knows sockets: listening, connections, discovery and the trace."""
