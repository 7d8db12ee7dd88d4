from dataclasses import fields
from random import Random

import msgspec
import pytest

from tests.engine.randomly import random_rules
from tests.harness import wait
from uno_engine.core.state import Match
from uno_protocol import View
from uno_server.storage.documents import Batch, Finished
from uno_server.storage.journal import Journal
from uno_server.storage.steps import MOVING, restore


def plain(state):
    state = msgspec.to_builtins(state)
    if state["game"]:
        pile = state["game"]["match"]["discard_pile"]
        pile[:-1] = sorted(pile[:-1])
    return state


@pytest.mark.parametrize("seed", range(8))
async def test_after_every_move_the_database_holds_the_whole_table(site, monkeypatch, seed):
    monkeypatch.setattr("uno_server.storage.journal._FEWEST_MOVES", 20)
    rules = msgspec.to_builtins(random_rules(Random(seed))) | {"target": 200}
    clock = {"turn_ms": 1000, "bank_ms": 1500, "break_ms": 1000}
    ada, bo = await site.match("Ada", "Bo", bots=2, rules=rules, clock=clock)
    live = site.game(ada).table.state
    for second in range(300):
        if second % 20 == 0:
            await ada.ask("take_back")
            await ada.ask("accuse", target=2)
            await bo.ask("vote", accusation=live.accusations, guilty=True)
        [stored] = Journal(site.server.store._db).load()
        assert plain(restore(*stored)) == plain(live)
        await wait(1)
    assert live.seq > 10


def test_a_step_holds_every_field_of_a_match_that_a_move_can_change():
    apart = {"rules", "seed", "hands", "draw_pile", "discard_pile"}
    assert {field.name for field in fields(Match)} == {*MOVING, *apart}


def test_batches_put_together_keep_a_rematch_apart_from_the_match_before():
    batch = Batch(steps={1: [b"a"], 2: [b"x"]})
    batch.absorb(Batch(steps={1: [b"new"], 2: [b"y"]}, finished=[Finished(1, None, [b"b"])]))
    assert batch.finished == [Finished(1, None, [b"a", b"b"])]
    assert batch.steps == {1: [b"new"], 2: [b"x", b"y"]}


@pytest.mark.parametrize(("most", "ended", "live"), [(6, 3, 3), (5, 2, 3), (3, 1, 2), (0, 1, 1)])
def test_a_batch_that_has_grown_too_large_loses_its_oldest_steps(most, ended, live):
    steps = [b"a", b"b", b"c"]
    batch = Batch(steps={1: steps[:]}, finished=[Finished(t, None, steps[:]) for t in (2, 3)])
    batch.trim(most, 1)
    assert batch == Batch(steps={1: steps[-live:]}, finished=[Finished(3, None, steps[-ended:])])


def test_what_is_stored_by_position_stays_in_place():
    view = (
        "seat hand moves turn phase waiting top color direction counts scores draw_pile "
        "discard_pile round dealer winners next pending_draw drawn uncalled discards_owed "
        "open_hands finished points"
    )
    moving = (
        "scores turn decision round dealer shuffles color covered_color direction player chosen "
        "agenda skips uncalled shown finished out_of_turn"
    )
    assert " ".join(View.__struct_fields__).startswith(view)
    assert " ".join(MOVING).startswith(moving)
