"""From an address to a `welcome`: who is there, and what it may be told."""

from collections.abc import Sequence
from typing import NamedTuple

from uno_protocol import UnoError
from uno_protocol.base.address import Address
from uno_protocol.messages import Info, Welcome
from uno_protocol.requests import VERSIONS, Hello

from .keyring import Keyring
from .wire import Wire

_HELLO_SECONDS = 60  # a password may have to wait in line


class Greeted(NamedTuple):
    wire: Wire
    info: Info
    welcome: Welcome


async def greet(
    address: Address,
    keyring: Keyring,
    password: str | None,
    server_id: str | None = None,
    features: Sequence[str] = (),
) -> Greeted:
    """Raises ConnectionError or UnoError. With `server_id`, any other server is told nothing."""
    wire = await Wire.open(address)
    try:
        info = await wire.info()
        if server_id not in (None, info.server_id):
            raise ConnectionError(f"Another server has taken the place of yours at {address}.")
        asked_for = password if info.needs_password else None
        offered = [feature for feature in features if feature in info.features]
        return Greeted(wire, info, await _say_hello(wire, info, keyring, asked_for, offered))
    except BaseException:
        await wire.aclose()
        raise


async def _say_hello(
    wire: Wire, info: Info, keyring: Keyring, password: str | None, features: list[str]
) -> Welcome:
    tried = set()
    for login in keyring.candidates(info.server_id, wire.address):
        if login in tried:
            continue
        tried.add(login)
        hello = Hello(list(VERSIONS), login.name, password, login.token, features, keyring.program)
        try:
            welcome = await wire.ask(hello, _HELLO_SECONDS)
        except UnoError as error:
            if error.code != "name_taken":
                raise
        else:
            assert isinstance(welcome, Welcome)  # the wire has checked its sense
            keyring.keep(info.server_id, wire.address, login, welcome.token)
            return welcome
    raise UnoError("name_taken", "That name is taken. Pick another.")
