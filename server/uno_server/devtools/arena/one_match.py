"""One match of the arena. Outside bots move in step, so that a seed gives the same match again."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

import trio

from uno_engine.bots import BOTS
from uno_engine.bots.selfplay import bot_moves, by_urgency, play_out
from uno_engine.core.state import Match, MatchOver, RoundOver, waiting
from uno_engine.match import new_match
from uno_engine.play.legal import legal_moves
from uno_protocol import Move, Rules, UnoError
from uno_protocol.messages import Error, Ok
from uno_protocol.requests import MakeMove
from uno_protocol.wire.frames import Map
from uno_protocol.wire.validation import parse_request

from ...tables.actions import play, seating
from ...tables.match.live_match import LiveMatch
from ...tables.table import Table
from ..client_process import ClientProcess, Failed
from ..private_server import PrivateServer, open_private_server

Entrant = str | list[str]  # a built-in bot's name, or a command

_RACE_SECONDS = 0.25  # how long a call, a catch or a jump-in is waited for


class Result(NamedTuple):
    winners: list[int]
    forfeit: tuple[int, str] | None = None  # the seat, and why


class _Forfeit(Exception):
    def __init__(self, seat: int, why: object) -> None:
        self.seat, self.why = seat, str(why)


class Contender(ClientProcess):
    """Its moves wait here until the match takes them."""

    def __init__(self, command: list[str], number: int) -> None:
        super().__init__(command)
        self.number = number
        self.held: MakeMove | None = None

    def rewrite_request(self, frame: Map) -> Iterable[Map]:
        if frame.get("type") == "hello" and isinstance(frame.get("name"), str):
            return [frame | {"name": f"Seat {self.number}"}]  # two copies would share a name
        with suppress(UnoError):
            request, live = parse_request(frame), self.host.table.live
            if isinstance(request, MakeMove) and live and self.player:
                if request.turn == live.match.turn and self.held is None:
                    self.held = request
                else:
                    self.reply(Error("stale", "That move came too late.", re=request.id))
                return []
        return [frame]

    def reply(self, message: Error | Ok) -> None:
        if self.player and self.player.connection and message != Ok():
            self.host.server.outbox.send(self.player.connection, message)


async def play_match(entrants: list[Entrant], rules: Rules, seed: bytes, seconds: float) -> Result:
    built_in = {seat: entrant for seat, entrant in enumerate(entrants) if isinstance(entrant, str)}
    if len(built_in) == len(entrants):
        match, news = new_match(rules, len(entrants), seed)
        bots = {s: BOTS[name](rules, s, Random(seed + bytes([s]))) for s, name in built_in.items()}
        for _ in play_out(match, news, bots):
            pass
        await trio.lowlevel.checkpoint()
        return _result(match)
    async with open_private_server(rules, seed) as host:
        clients = {s: Contender(e, s) for s, e in enumerate(entrants) if not isinstance(e, str)}
        scores = [0] * len(entrants)
        try:
            live = await _seat_all(host, entrants, clients, seconds)
            try:
                while not isinstance(live.match.decision, MatchOver):
                    await _step(host, live, clients, seconds)
            finally:
                scores = live.match.scores
        except _Forfeit as forfeit:
            return _forfeited(rules, scores, clients[forfeit.seat], forfeit.why)
        await host.until(lambda: all(g.exit_code is not None for g in clients.values()), 0.2)
    return _result(live.match)


def _result(match: Match) -> Result:
    assert isinstance(match.decision, MatchOver)
    return Result(match.decision.winners)


def _forfeited(rules: Rules, scores: list[int], client: Contender, why: str) -> Result:
    """The match goes to whoever leads among the others."""
    others = {seat: score for seat, score in enumerate(scores) if seat != client.number}
    best = (min if rules.scoring == "lowest" else max)(others.values())
    printed = [line for line in client.evidence() if line.startswith("it printed")][-1:]
    winners = [seat for seat, score in others.items() if score == best]
    return Result(winners, (client.number, " Last, ".join([why, *printed])))


async def _seat_all(
    host: PrivateServer, entrants: list[Entrant], clients: dict[int, Contender], seconds: float
) -> LiveMatch:
    for seat, entrant in enumerate(entrants):
        if isinstance(entrant, str):
            seating.add_bot(host.table, entrant)
            continue
        try:
            await clients[seat].sit_down(host, seconds)
        except Failed as failure:
            raise _Forfeit(seat, failure) from None
    _check_present(clients)
    host.start()
    assert host.table.live
    return host.table.live


def _check_present(clients: dict[int, Contender]) -> None:
    for seat, client in clients.items():
        try:
            client.raise_fault()
        except Failed as failure:
            raise _Forfeit(seat, failure) from None
        if client.seat is None:
            raise _Forfeit(seat, "It left the table.")


async def _step(
    host: PrivateServer, live: LiveMatch, clients: dict[int, Contender], seconds: float
) -> None:
    """Plays the open decision to its end."""
    match, turn = live.match, live.match.turn
    if isinstance(match.decision, RoundOver):
        play.do_what_is_due(host.table)
        return
    deadline = trio.current_time() + seconds

    def have_answered(seats: Iterable[int]) -> bool:
        _check_present(clients)
        return all(clients[seat].held for seat in seats)

    while match.turn == turn:
        asked = [seat for seat in clients if legal_moves(match, seat)]
        owing = [seat for seat in asked if seat in waiting(match)]
        if not await host.until(
            partial(have_answered, owing), max(deadline - trio.current_time(), 0)
        ):
            late = next(seat for seat in owing if not clients[seat].held)
            raise _Forfeit(late, f"It made no legal move for {seconds:g} s.")
        await host.until(partial(have_answered, asked), _RACE_SECONDS)
        held = [(seat, client.held.move) for seat, client in clients.items() if client.held]
        for seat, move in by_urgency(match, held + bot_moves(match, live.bots)):
            _apply(host.table, clients.get(seat), seat, turn, move)
    await trio.lowlevel.checkpoint()


def _apply(table: Table, client: Contender | None, seat: int, turn: int, move: Move) -> None:
    request = client.held if client else None
    try:
        play.move(table, seat, turn, move)
        reply: Ok | Error = Ok(re=request.id if request else None)
    except UnoError as error:
        reply = Error(error.code, error.message, re=request.id if request else None)
    if client:
        client.held = None
        client.reply(reply)
