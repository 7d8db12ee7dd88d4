"""`uno replay`: a session with no server, which holds one recorded match."""

from collections.abc import Awaitable, Callable

import trio

from uno_protocol.base.address import Address
from uno_protocol.messages import Info, Record

from ..model import incoming
from ..model.session import Session
from ..presenter.actions import Action, CloseReplay
from ..presenter.presenter import Presenter


class _Viewer(Presenter):
    """There is nothing behind the replay, so closing it is quitting."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.scope = trio.CancelScope()

    def do(self, action: Action, *, uno: bool = False) -> None:
        if isinstance(action.effect, CloseReplay):
            self.scope.cancel()
        else:
            super().do(action, uno=uno)


async def show_record(record: Record, attend: Callable[[Presenter], Awaitable[object]]) -> None:
    # Since this "server" does not describe, the session words the match itself.
    session = Session(Address("", 0), Info("", "", []), lambda request: None, "replay")
    incoming.take(session, record, 0)
    viewer = _Viewer(session)
    with viewer.scope:
        await attend(viewer)
