"""`python -m uno_client` is `uno`."""

from .cli import main

main()
