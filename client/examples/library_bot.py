import sys

from uno_client import play


def choose(update):
    return update.view.moves[0]


play(choose, sys.argv[1], name="Eager")
