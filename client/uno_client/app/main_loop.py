"""One visit to a server: getting in, keeping the session up to date, and getting out."""

import math
import time
from contextlib import suppress
from typing import Protocol

import trio

from uno_protocol import UnoError
from uno_protocol import messages as m
from uno_protocol import requests as r
from uno_protocol.base.address import Address
from uno_protocol.base.errors import not_allowed

from ..library.connection import Connection, arrived, open_connection
from ..library.exception_groups import plain_errors
from ..machine import discovery
from ..machine.local_server import LocalServer
from ..machine.tokens import TokenFiles
from ..model import incoming
from ..model.plan import Exit, Plan, Profile
from ..model.session import Session, join_command
from .joining import enter

_GOODBYE_SECONDS = 2


class Front(Protocol):
    """The full screen, or plain lines."""

    profile: Profile

    async def choose(self, problem: str | None) -> Plan | None:
        """Offers the games on the LAN. None is to quit."""

    async def ask_password(self, why: str) -> str | None: ...

    async def attend(self, session: Session) -> Exit:
        """Lets the player play, until they want to go."""

    def refresh(self) -> None:
        """The session has changed."""


async def run(front: Front, plan: Plan | None) -> str | None:
    """Gives any parting words. A plan from the command line that fails raises its error."""
    problem = None
    while chosen := plan or await front.choose(problem):
        try:
            exit_, words = await _visit(front, chosen)
        except (ConnectionError, UnoError) as error:
            if plan:
                raise
            problem = str(error)
            continue
        if exit_ != "back":
            return words
        plan, problem = None, words
    return None


async def _visit(front: Front, plan: Plan) -> tuple[Exit, str | None]:
    local, password = None, front.profile.password
    if plan.role != "join":
        local = LocalServer("solo" if plan.role == "solo" else "server", plan.port, password)
    address = await local.ensure() if local else plan.address
    assert address is not None
    tokens = TokenFiles(front.profile.name, any_name=not front.profile.name_is_given)
    session = connection = None

    async def locate(server_id: str) -> Address | None:
        if local is None:
            return None if address.is_loopback else await discovery.locate(server_id)
        with suppress(ConnectionError):  # a crashed server of ours is started again
            stopped = session and session.server_stopping and not await local.is_up()
            return None if stopped else await local.ensure()
        return None

    try:
        while True:
            try:
                async with open_connection(
                    address, tokens, password, math.inf, locate
                ) as connection:
                    session = Session(address, connection.info, connection.send, plan.role)
                    return await _stay(front, plan, connection, session, local)
            except UnoError as error:
                if error.code != "bad_password":
                    raise
                if password is not None and password == front.profile.password:
                    raise  # it was given in advance, perhaps by a script
                if not (password := await front.ask_password(error.message)):
                    raise
    finally:
        tokens.release(seated=bool(connection.table) if connection else None)


async def _stay(
    front: Front, plan: Plan, connection: Connection, session: Session, local: LocalServer | None
) -> tuple[Exit, str | None]:
    async def listen() -> None:
        async for message in connection:
            session.address = connection.address
            incoming.take(session, message, time.monotonic())
            front.refresh()

    was_seated = connection.welcome.table is not None
    try:
        if plan.role == "host" and front.profile.password and not connection.info.needs_password:
            raise not_allowed(
                "Your server is running already, with no password. Run `uno stop` first."
            )
        await enter(plan, connection, session)
    except UnoError:
        if not was_seated:  # a mistake in the flags must not cost a seat
            await _go(connection, session, local, "quit")
        raise
    if plan.port and plan.port != session.address.port:
        session.problem = f"Your server was running already, on port {session.address.port}."
    with plain_errors():
        async with trio.open_nursery() as nursery:
            for message in arrived(connection):
                incoming.take(session, message, time.monotonic(), quietly=True)
            nursery.start_soon(listen)
            exit_ = await front.attend(session)
            nursery.cancel_scope.cancel()
    return exit_, await _go(connection, session, local, exit_)


async def _go(
    connection: Connection, session: Session, local: LocalServer | None, exit_: Exit
) -> str | None:
    words, alone = None, False
    with trio.move_on_after(_GOODBYE_SECONDS), suppress(ConnectionError, UnoError):
        keeps_seat = session.in_match and session.seat is not None
        if keeps_seat and exit_ != "drop":
            await connection.request(r.StepAway())
            again = f"uno {session.role}" if local else join_command(str(session.address))
            words = f"Your seat is kept. `{again}` takes you back to it."
        elif connection.table and exit_ != "stop":
            await connection.request(r.LeaveTable())
        info = await connection.request(r.GetInfo())
        alone = isinstance(info, m.Info) and info.players == 1 and not session.others()
    if local and (alone or exit_ == "stop"):
        with suppress(ConnectionError):
            await local.stop()
    elif session.role == "host" and not session.offline:
        words = "The game goes on for the others. `uno host` rejoins it, and `uno stop` stops it."
    return words
