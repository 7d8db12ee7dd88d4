"""What plain mode asks outside the dialog: which game, and whether to quit."""

import pytest

from tests.client.seat import Seat
from uno_client.machine import discovery
from uno_client.model.plan import Profile
from uno_client.plain.front import PlainFront

QUITS = ["quit", "q", "exit", " Quit", "/quit"]


class Typing:
    """A person who types these lines, and no more."""

    scripted = False

    def __init__(self, *lines):
        self._lines = list(lines)

    async def read(self):
        return self._lines.pop(0)


def front(*lines):
    front = PlainFront(Profile("Ada"))
    front.lines = Typing(*lines)
    return front


@pytest.fixture
def no_games(monkeypatch):
    async def find_none(changed):
        pass

    monkeypatch.setattr(discovery, "watch_games", find_none)


@pytest.mark.parametrize("word", QUITS)
async def test_no_word_for_quitting_is_taken_for_an_address(no_games, word):
    assert await front(word).choose(None) is None


async def test_nor_is_a_call_for_help_or_a_command_in_capitals(no_games, capsys):
    assert (await front("help", "Solo").choose(None)).role == "solo"
    assert capsys.readouterr().out.count("Type a number") == 2


@pytest.mark.parametrize("word", QUITS)
async def test_the_same_word_again_confirms_it(site, word):
    ada = Seat((await site.match("Ada", "Bo"))[0])
    await ada.sync()
    assert await front(word, word).attend(ada.presenter) == "quit"
