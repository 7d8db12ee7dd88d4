"""Every request: who may make it, what handles it, and what it counts against."""

from collections.abc import Awaitable, Callable
from typing import Any, Literal, NamedTuple, TypeVar

from uno_protocol import messages as m
from uno_protocol import requests as r
from uno_protocol import wording

from ..config import limits
from ..tables.actions import chat, ownership, play, presence, seat_order, seating, setup
from . import handlers
from .caller import (
    Caller,
    anyone,
    at_table,
    known,
    owner,
    owner_or_seated,
    owner_or_stand_in,
    seated,
)

Reply = m.Message | None  # None for a plain `ok`
Place = Literal["connection", "lobby", "table"]

_Request = TypeVar("_Request", bound=r.Request)
_Who = TypeVar("_Who")


class Route(NamedTuple):
    place: Place  # whose turn it takes
    who_may: Callable[[Caller], Any]
    handler: Callable[[Any, Any], Reply | Awaitable[Reply]]
    rate: limits.Rate | None


ROUTES: dict[type, Route] = {}


def _route(
    request: type[_Request],
    who_may: Callable[[Caller], _Who],
    handler: Callable[[_Who, _Request], Reply | Awaitable[Reply]],
    place: Place = "table",
    rate: limits.Rate | None = limits.LOBBY,
) -> None:
    ROUTES[request] = Route(place, who_may, handler, rate)


_route(r.GetInfo, anyone, lambda caller, q: caller.services.info(), "connection")
_route(r.Hello, anyone, handlers.hello, "connection")
_route(r.StopServer, anyone, handlers.stop_server, "connection")
_route(r.Ping, known, lambda who, q: m.Pong(), "connection", rate=None)
_route(r.Describe, known, lambda who, q: wording.description(), "connection")

_route(r.ListTables, known, handlers.list_tables, "lobby")
_route(r.CreateTable, known, handlers.create_table, "lobby")
_route(r.JoinTable, known, handlers.join_table, "lobby")
_route(r.ListMatches, known, handlers.list_matches, "lobby")
_route(r.GetMatch, known, handlers.get_match, "lobby")
_route(r.GetLeaderboard, known, handlers.get_leaderboard, "lobby")
_route(r.Offer, known, handlers.offer, "lobby")
_route(r.SayInLobby, known, handlers.lobby_chat, "lobby", limits.CHAT)

_route(r.GetRound, anyone, handlers.get_round)
_route(r.Say, at_table, lambda at, q: chat.say(at.table, at.player, q.text), rate=limits.CHAT)
_route(
    r.React, at_table, lambda at, q: chat.react(at.table, at.player, q.reaction), rate=limits.CHAT
)
_route(r.LeaveTable, at_table, lambda at, q: presence.walk_out(at.table, at.player))
_route(
    r.Start,
    owner_or_seated,
    lambda at, q: (
        setup.start_lesson(at.table, at.player)
        if q.lesson
        else setup.start(at.table, at.player, q.revision, wait=q.wait)
    ),
)

_route(r.Ready, seated, lambda at, q: setup.agree(at.table, at.seat, q.revision))
_route(r.PickPartner, seated, lambda at, q: seat_order.pick_partner(at.table, at.seat, q.name))
_route(r.MakeMove, seated, lambda at, q: play.move(at.table, at.seat, q.turn, q.move), rate=None)
_route(r.Decline, known, lambda who, q: None, "connection", rate=None)
_route(r.SkipBreak, seated, lambda at, q: play.skip_break(at.table, at.seat))
_route(r.StepAway, seated, lambda at, q: play.set_away(at.table, at.seat, True))
_route(r.TakeBack, seated, lambda at, q: play.take_back(at.table, at.seat))
_route(r.Accuse, seated, lambda at, q: play.accuse(at.table, at.seat, q.target, q.reason))
_route(r.Vote, seated, lambda at, q: play.vote(at.table, at.seat, q.accusation, q.guilty))

_route(r.Configure, owner, lambda table, q: setup.configure(table, q.rules, q.clock))
_route(r.AddBot, owner, lambda table, q: seating.add_bot(table, q.level))
_route(r.Invite, anyone, handlers.invite)
_route(r.OrderSeats, owner, lambda table, q: seat_order.order_seats(table, q.names))
_route(r.Remove, owner, lambda table, q: ownership.remove(table, q.name))
_route(r.LetBack, owner, lambda table, q: ownership.let_back(table, q.name))
_route(r.Mute, owner, lambda table, q: ownership.mute(table, q.name, q.muted))
_route(r.HandOver, owner, lambda table, q: ownership.hand_over(table, q.name))
_route(r.EditTable, owner, ownership.edit)
_route(r.AllowTakeover, owner, lambda table, q: ownership.allow_takeover(table, q.allow))
_route(r.Pause, owner, lambda table, q: play.set_paused(table, True))
_route(r.Resume, owner_or_stand_in, lambda table, q: play.set_paused(table, False))
_route(r.EndMatch, owner, lambda table, q: play.end_match(table, leader_wins=q.leader_wins))
