"""A piece may have a back, which stays with it and is never taken for the card."""

from collections import Counter
from dataclasses import replace
from random import Random

import msgspec

from tests.engine.table import rules_of
from uno_engine.bots import BOTS
from uno_engine.bots.selfplay import play_out
from uno_engine.decks import DECKS
from uno_engine.match import new_match
from uno_engine.play.dealing import all_pieces
from uno_engine.rules import rulebook
from uno_engine.views import events_in_full, public_view, seat_view


def test_backs_stay_with_their_cards_and_out_of_moves_views_and_events(monkeypatch):
    def with_backs(cards, seed):
        return [f"{card}/back{number}" for number, card in enumerate(cards)]

    monkeypatch.setitem(DECKS, "backed", replace(DECKS["classic"], pair=with_backs))
    cards = ["all go to 3", "all discard wilds", "all show hands"]
    rules = rules_of(cards, preset="party", deck="backed", shuffle_hands=True, multiple="number")
    match, dealt = new_match(rules, 4, b"backs")
    bots = {seat: BOTS["easy"](rules, seat, Random(seat)) for seat in range(4)}
    for news in play_out(match, dealt, bots):
        everywhere = sum(match.hands, match.draw_pile + match.discard_pile)
        assert Counter(everywhere) == Counter(all_pieces(match))
        views = [seat_view(match, seat, public_view(match)) for seat in range(4)]
        assert b"/back" not in msgspec.json.encode([views, events_in_full(news)])
    assert match.round > 1
    rulebook.cache_clear()
