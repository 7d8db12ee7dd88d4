import sys

from uno_client import play


def choose(update):
    return update.view.moves[0]


if __name__ == "__main__":
    play(choose, sys.argv[1], name="Eager")
