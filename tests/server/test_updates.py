from random import Random

import pytest

from tests.engine.randomly import random_rules, random_seats
from uno_engine.bots import BOTS
from uno_engine.bots.selfplay import play_out
from uno_engine.match import new_match
from uno_engine.views import events_for, public_view, seat_view, sort_out
from uno_protocol import Update
from uno_protocol.codec import encode
from uno_server.storage.documents import GameState
from uno_server.tables.updates import frames_for


@pytest.mark.parametrize("seed", range(20))
def test_frames_made_from_a_shared_part_equal_those_made_one_by_one(seed):
    random = Random(seed)
    rules = random_rules(random)
    match, dealt = new_match(rules, random_seats(random, rules), bytes([seed]))
    bots = {seat: BOTS["easy"](rules, seat, random) for seat in range(len(match.hands))}
    audience = {seat: seat for seat in (*bots, None)}
    for _, news in zip(range(150), play_out(match, dealt, bots), strict=False):
        view, (events, _, confidants) = public_view(match), sort_out(news)
        shared = Update(1, events, view, None, [])
        assert frames_for(audience, GameState(match, []), shared, news, confidants) == {
            seat: encode(Update(1, events_for(news, seat), seat_view(match, seat, view), None, []))
            for seat in audience
        }
