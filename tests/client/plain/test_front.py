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


@pytest.mark.parametrize(
    ("line", "role", "host"),
    [("", "solo", None), ("join 2", "host", None), ("Join Den", "join", "den")],
)
async def test_a_number_is_a_choice_and_a_name_is_an_address(no_games, line, role, host):
    plan = await front(line).choose(None)
    assert (plan.role, plan.address and plan.address.host.lower()) == (role, host)


@pytest.mark.parametrize("word", QUITS)
async def test_the_same_word_again_confirms_it(site, word):
    ada = Seat((await site.match("Ada", "Bo"))[0])
    await ada.sync()
    assert await front(word, word).attend(ada.presenter) == "quit"
