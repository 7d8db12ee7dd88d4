import pytest

from tests.protocol.fuzz import VECTORS
from uno_client.presenter.narration import narrate
from uno_protocol import events as e
from uno_protocol.wire.codec import parse_message

NAMES = ["Ada", "Bo"]
EVERY_EVENT = [
    event
    for vector in VECTORS["frames"]
    if vector["message"]["type"] == "update"
    for event in parse_message(vector["message"]).events
]


@pytest.mark.parametrize("event", EVERY_EVENT, ids=lambda event: type(event).__name__)
def test_every_event_has_a_sentence(event):
    assert narrate([event], NAMES)


def test_a_draw_joins_the_sentence_of_its_cause():
    events = [e.Challenged(1, 0, True), e.Reshuffled(), e.Drew(0, 4)]
    assert narrate(events, NAMES)[0] == "Bo challenged Ada and was right: Ada draws 4"


def test_the_end_of_a_match():
    lines = narrate([e.MatchEnded([0]), e.MatchEnded([0, 1])], NAMES)
    assert lines == ["Ada wins the match", "Ada and Bo win the match"]
