"""The UNO server. Its public face is the `uno-server` command and the wire; none of this is API."""
