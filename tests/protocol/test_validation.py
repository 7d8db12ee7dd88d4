import pytest
import regex

from tests.protocol.fuzz import VECTORS
from uno_protocol import UnoError
from uno_protocol import messages as m
from uno_protocol import requests as r
from uno_protocol.base.text import name_key, printable
from uno_protocol.wire.codec import encode, parse_message
from uno_protocol.wire.frames import FrameReader
from uno_protocol.wire.validation import parse_request


def problem(**frame):
    with pytest.raises(UnoError) as caught:
        parse_request(frame)
    assert caught.value.code == "invalid"
    assert caught.value.message.startswith(f"{caught.value.field}: ")
    return caught.value.message


def card(**fields):
    return {"type": "create_table", "rules": {"custom_cards": [fields]}}


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        ({"type": "join_table"}, "table: expected an integer, got nothing"),
        ({"type": "join_table", "table": True}, "table: expected an integer, got the boolean true"),
        ({"type": "join_table", "table": 1.5}, "table: expected an integer, got 1.5"),
        ({"type": "ping", "id": "7"}, 'id: expected an integer, got the string "7"'),
        ({"type": "move", "turn": 1, "move": {}}, "move.kind: expected a string, got nothing"),
        (
            {"type": "hello", "name": "A", "versions": [1, []]},
            "versions[1]: expected an integer, got an array of 0",
        ),
        (
            {"type": "hello", "name": "A", "versions": [1], "password": 1234},
            "password: expected a string, got something else",
        ),
        (
            {"type": "add_bot", "level": "evil"},
            'level: expected easy, normal or hard, got the string "evil"',
        ),
        (
            {"type": "configure", "clock": {"turn_ms": -1}},
            "clock.turn_ms: expected an integer from 0 to 86400000, got -1",
        ),
        (
            {"type": "configure", "rules": {"stakcing": True}},
            'rules.stakcing: expected a known key, such as stacking, got "stakcing"',
        ),
        ({"type": "chat", "text": "x" * 301}, "text: expected 1 to 300 characters, got 301"),
        (
            card(steps=[{"who": "next", "what": "draw", "n": 9}]),
            "rules.custom_cards[0].steps[0].n: expected 1 to 8 cards, got 9",
        ),
    ],
)
def test_an_invalid_request_names_the_path_what_was_expected_and_what_came(frame, message):
    assert problem(**frame) == message


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "does nothing"),
        ({"effect": "joke", "steps": [{"who": "next", "what": "skip"}]}, "got both"),
        ({"steps": [{"who": "next", "what": "skip"}] * 5}, "4 steps at most"),
        ({"steps": [{"who": "next", "what": "skip"}] * 2}, "repeats"),
        ({"steps": [{"who": "next", "what": "skip", "n": 2}]}, "no number"),
        ({"steps": [{"who": "next", "what": "go_to"}]}, "1 to 10 cards, got none"),
        ({"steps": [{"who": "everyone", "what": "skip"}]}, "nothing changes"),
        ({"steps": [{"who": w, "what": "go_to", "n": 3} for w in ("next", "others")]}, "undoes"),
        ({"steps": [{"who": "next", "what": "dance"}]}, "expected draw, go_to"),
        ({"steps": [{"who": "others", "what": "swap"}]}, "expected next or chosen with swap"),
        ({"text": "\x1b[2J"}, "control characters"),
    ],
)
def test_a_card_that_makes_no_sense_is_refused_with_the_reason(fields, reason):
    assert reason in problem(**card(**fields))


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"hand_size": 21}, "rules.hand_size: expected an integer from 1 to 20, got 21"),
        ({"uno_penalty": 9}, "rules.uno_penalty: expected an integer from 0 to 8, got 9"),
        ({"custom_cards": [{"effect": "joke"}] * 4}, "expected an array of 3 at most"),
        ({"mercy": 14}, "rules.mercy: expected 0, or 15 to 50, got 14"),
        ({"mercy": 20, "hand_size": 20}, "raise mercy, or deal fewer cards"),
        ({"teams": True, "scoring": "last_standing"}, "can't go with teams"),
        ({"teams": True, "scoring": "elimination"}, "can't go with teams"),
    ],
)
def test_rules_that_cannot_work_are_refused_with_the_reason(rules, reason):
    assert reason in problem(type="configure", rules=rules)


def test_keys_go_over_the_preset():
    rules = parse_request(
        {"type": "configure", "rules": {"jump_in": False, "preset": "party"}}
    ).rules
    assert (rules.stacking, rules.jump_in, len(rules.custom_cards)) == (True, False, 3)


@pytest.mark.parametrize(
    "name", ["", " ", "\u200b", "\u3164", "a" * 21, "a\nb", "a\x9bb", "a\u202eb", "a\u2066"]
)
def test_a_name_must_be_one_short_visible_line(name):
    assert problem(type="hello", versions=[1], name=name).startswith("name: ")


@pytest.mark.parametrize("name", ["李小龍", "مریم\u200cبانو", "👩\u200d🚀", "x" * 20, "<b>%s{0}"])
def test_a_name_may_be_in_any_script(name):
    assert parse_request({"type": "hello", "versions": [1], "name": name}).name == name


def test_names_that_differ_only_in_case_spacing_or_form_are_the_same():
    forms = ["Zoë Li", "ZOË LI", " zoe\u0308\u00a0 li", "Ｚｏë Ｌｉ", "Zo\u200bëLi"]
    assert len(set(map(name_key, forms))) == 1
    assert name_key("Zoe Li") != name_key("Zoë Li")


def test_no_character_that_unicode_calls_ignorable_makes_a_name_or_tells_two_apart():
    everything = "".join(map(chr, range(0xA0, 0x110000)))
    ignorable = regex.findall(r"\p{Default_Ignorable_Code_Point}", everything)
    assert "\u17b4" in ignorable
    for character in [*ignorable, "\u2800", "\u3000"]:
        assert name_key(f"A{character}da{character}") == name_key("Ada")
        with pytest.raises(UnoError):
            parse_request({"type": "hello", "versions": [1], "name": character})


def test_an_accent_alone_is_no_name():
    with pytest.raises(UnoError, match="something to read"):
        parse_request({"type": "hello", "versions": [1], "name": "\u0301"})


def test_nothing_that_a_terminal_acts_on_is_printable():
    assert printable("a\x1b[31m\u202eb\x9b\n\u200f") == "a\ufffd[31m\ufffdb\ufffd\ufffd"


def test_a_client_puts_up_with_later_additions_and_sends_a_move_back_whole():
    update = next(v["message"] for v in VECTORS["frames"] if v["message"]["type"] == "update")
    later = {"kind": "gamble", "card": "purple-11", "stake": {"cards": 2}}
    view = update["view"] | {"phase": "storm", "moves": [later], "weather": 1}
    parsed = parse_message(update | {"view": view, "events": [{"kind": "confetti"}]})
    [sent] = FrameReader(999).feed(encode(r.MakeMove(1, parsed.view.moves[0])))
    assert (sent["move"], parsed.events) == (later, [])
    assert parse_message({"type": "weather"}) is None
    assert parse_message({"type": "weather", "re": 4}) == m.Ok(re=4)
