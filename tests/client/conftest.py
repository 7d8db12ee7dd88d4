from functools import partial
from types import SimpleNamespace

import pytest

from uno_server.config.settings import Settings
from uno_server.net.sockets import accept_forever, listen
from uno_server.sessions.server import open_server
from uno_server.storage.store import Store


@pytest.fixture
async def site(site):
    """Here everyone asks for `describe`, as the terminal does."""
    site.player = partial(site.player, features=["describe"])
    return site


@pytest.fixture
async def served(nursery):
    """A real server on a real port. `links` are its ends of the connections, and while
    `stand_in` is set, that takes the new ones instead."""
    [listener] = listen("127.0.0.1", 0)
    address = f"127.0.0.1:{listener.getsockname()[1]}"
    served = SimpleNamespace(address=address, links=[], stand_in=None)
    async with open_server(Settings(), Store()) as server:
        served.id = server.info().server_id

        def serve(link, address):
            served.links.append(link)
            if served.stand_in:
                nursery.start_soon(served.stand_in.serve, link)
            else:
                server.serve(link, address)

        nursery.start_soon(accept_forever, listener, serve, print)
        yield served
