"""The released terminal, at a table whose deck came after it."""

import pytest

from tests.end_to_end.processes import Server, Socket, Terminal

QUICK = {"bot_delay_ms": 0, "break_ms": 0, "turn_ms": 0}


@pytest.mark.parametrize("deck", ["no_mercy", "flip"])
def test_it_gets_its_notice_changes_a_setting_and_plays_a_match_by_enter(
    start, released, tmp_path, deck
):
    server = start(Server, tmp_path / "data")
    host = start(Socket, server, "Host", features=["describe"])
    rules = {"preset": deck, "target": 50, "hand_size": 3}
    host.ask("create_table", spectate=True, rules=rules, clock=QUICK)
    host.ask("add_bot", level="easy")
    ada = start(Terminal, "join", server.address, "--name=Ada", prefix=released)
    ada.expect("too old to know")

    host.ask("hand_over", name="Ada")
    ada.expect("Rules and clock", pressing="r")
    ada.press("\x1b[B\x1b[B\x1b[D")  # down to the target score, and one step less
    changed = host.until(
        lambda message: message.get("table", {}).get("rules", {}).get("target") == 0
    )
    assert changed["table"]["rules"]["deck"] == deck
    ada.press("\x1b")
    ada.expect("Rules: " + deck)

    ada.expect("wins the match", pressing="\r")
    end = host.until(lambda message: message.get("view", {}).get("phase") == "match_over")
    assert end["view"]["winners"] and ada.process.poll() is None and b"Traceback" not in ada.raw
