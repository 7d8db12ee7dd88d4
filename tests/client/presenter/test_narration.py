import pytest

from uno_client.presenter.narration import narrate, verdict
from uno_protocol import events as e

NAMES = ["Ada", "Bo"]
TOLD = [
    (e.DrewForDealer([7, None]), "Draw for dealer: Ada 7"),
    (e.RoundStarted(2, 1), "Round 2: Bo deals"),
    (e.TurnedUp("red-draw2"), "The first card is red Draw Two"),
    (e.ColorPicked(0, "green"), "Ada picked green"),
    (e.Played(1, "blue-skip"), "Bo played blue Skip"),
    (e.Played(1, "red-5", jumped_in=True), "Bo jumped in with red 5"),
    (e.Played(0, "wild-swap", "red", 1), "Ada played Wild Swap Hands on Bo and picked red"),
    (e.Played(0, "teal-flip"), "Ada played teal-flip"),
    (e.Drew(1, 1), "Bo drew a card"),
    (e.Drew(1, 4), "Bo drew 4"),
    (e.Drew(0, 1, ["wild"]), "Ada drew Wild"),
    (e.Drew(0, 2, ["blue-1", "red-9"]), "Ada drew 2 (red 9, blue 1)"),
    (e.Drew(0, 0), "Ada had nothing left to draw"),
    (e.Passed(0), "Ada kept the card"),
    (e.Skipped(1), "Bo lost a turn"),
    (e.Reversed(-1), "Play turned round"),
    (e.Reshuffled(), "The discards were reshuffled"),
    (e.Challenged(1, 0, False), "Bo challenged Ada and was wrong"),
    (e.HandShown(0, ["wild", "red-1"]), "Ada held red 1, Wild"),
    (e.UnoCalled(1), "Bo called UNO!"),
    (e.Caught(0, 1), "Ada caught Bo without UNO"),
    (e.Penalized(1, "out_of_turn"), "Penalty for playing out of turn"),
    (e.Swapped(0, 1), "Ada swapped hands with Bo"),
    (e.Rotated(1), "Every hand was passed on"),
    (e.Discarded(1, ["green-0"]), "Bo discarded green 0"),
    (e.HandOpened(1, []), "Bo shows nothing"),
    (e.JokeAnswered(1, True), "Bo laughed"),
    (e.JokeAnswered(1, False), "Bo kept a straight face"),
    (e.TimedOut(0), "Ada ran out of time"),
    (e.WentOut(1, 2), "Bo is out, in place 2"),
    (e.RoundEnded(0, [9, 0], [[], ["red-9"]]), "Ada went out first: Ada gets 9 points"),
    (e.MatchEnded([0]), "Ada wins the match"),
    (e.MatchEnded([0, 1]), "Ada and Bo win the match"),
    (e.MatchEnded([]), "The match was ended with no winner"),
]


@pytest.mark.parametrize(("event", "sentence"), TOLD, ids=[sentence for _, sentence in TOLD])
def test_an_event_is_told_in_a_sentence(event, sentence):
    assert narrate([event], NAMES) == [sentence]


def test_an_event_that_this_release_does_not_know_is_told_in_the_servers_words():
    assert narrate([e.Other(text="The deck is turned over"), e.Other()], NAMES) == [
        "The deck is turned over"
    ]


def test_a_written_cards_rule_follows_its_play():
    played = e.Played(0, "wild-custom1", "red", rule="Everyone hums.")
    assert narrate([played], NAMES) == ["Ada played Wild Custom 1 and picked red", "Everyone hums."]


def test_a_draw_joins_the_sentence_of_its_cause():
    events = [e.Challenged(1, 0, True), e.Reshuffled(), e.Drew(0, 4)]
    assert narrate(events, NAMES)[0] == "Bo challenged Ada and was right: Ada draws 4"


def test_a_verdict_has_whole_names_and_leaves_out_the_cards_drawn():
    events = [e.HandShown(0, []), e.Challenged(1, 0, False), e.Drew(1, 2, ["red-1", "red-2"])]
    told = verdict(events, ["Ada", "Bo (work)"])
    assert told == "Bo (work) challenged Ada and was wrong: Bo (work) draws 2"
