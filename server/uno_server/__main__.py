"""`python -m uno_server` is `uno-server`."""

from .cli import main

main()
