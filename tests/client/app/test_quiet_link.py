import trio

from uno_client.app.quiet_link import watch_link
from uno_client.model.session import Session
from uno_protocol.base.address import Address
from uno_protocol.messages import Info


class DropsOut:
    """Answers at once, but for a stretch in which the answer has to wait."""

    async def request(self, request):
        if 5 <= trio.current_time() < 15:
            await trio.sleep_until(15)


async def test_a_quiet_link_is_told_within_four_seconds_and_so_is_its_end(autojump_clock):
    session, told = Session(Address("den"), Info("id", "den", [1]), print, "join"), []
    with trio.move_on_after(30):
        await watch_link(
            DropsOut(), session, lambda: told.append((trio.current_time(), session.is_quiet))
        )
    assert told == [(8, True), (15, False)]
