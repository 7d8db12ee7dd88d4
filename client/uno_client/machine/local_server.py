"""The server that `uno` starts on this machine: finding it again, starting it and stopping it."""

import os
import secrets
import subprocess
import sys
import tempfile
from contextlib import suppress
from typing import IO

import trio

from uno_protocol import UnoError
from uno_protocol.base.address import Address, parse_address
from uno_protocol.requests import StopServer

from ..library.wire import Wire, probe
from . import files

_START_SECONDS = 30
_STOP_SECONDS = 10

# By store. A host's server waits a while for guests whose Wi-Fi has dropped.
_FLAGS = {
    "server": ["--exit-when-idle=60"],
    "solo": ["--exit-when-idle=10", "--host=127.0.0.1", "--password=", "--no-discovery"],
}


class Running(files.Saved):
    host: str
    port: int
    server_id: str
    stop_key: str


class LocalServer:
    def __init__(self, store: str, port: int | None = None, password: str | None = None) -> None:
        self._store, self._port, self._password = store, port, password
        self._folder = files.data_folder() / store
        self._note = self._folder / "running.json"
        self._running = files.load(self._note, Running)
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def address(self) -> Address | None:
        """Where it was last started."""
        return Address(self._running.host, self._running.port) if self._running else None

    async def is_up(self) -> bool:
        self._running = files.load(self._note, Running) or self._running
        info = await probe(self.address) if self.address else None
        return bool(info and self._running and info.server_id == self._running.server_id)

    async def ensure(self) -> Address:
        """Starts it unless it is up. Raises ConnectionError with the server's reason."""
        if not await self.is_up():
            free_port = self._port is None and self._store == "solo"
            try:
                await self._start(0 if free_port else self._port)
            except ConnectionError as error:
                if self._port is None and "is in use" in str(error):
                    await self._start(0)
                elif not await self.is_up():  # another terminal may have got there first
                    raise
        assert self.address
        return self.address

    async def _start(self, port: int | None) -> None:
        key = secrets.token_urlsafe(24)
        # -P keeps the working folder's files from shadowing modules.
        command = [sys.executable, "-P", "-m", "uno_server", *_FLAGS[self._store]]
        command += [f"--data-dir={self._folder}"] if self._store == "solo" else []
        command += [] if port is None else [f"--port={port}"]
        environment = os.environ | {"UNO_STOP_KEY": key, "UNO_PASSWORD": self._password or ""}
        with self._open_log() as log:
            start = log.tell()
            # Its own session or console, so that closing this window does not end it.
            self._process = process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                env=environment,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            assert process.stdout
            line = b""
            with trio.move_on_after(_START_SECONDS):
                line = await trio.to_thread.run_sync(
                    process.stdout.readline, abandon_on_cancel=True
                )
            if not line.startswith(b"listening on "):
                process.kill()
                process.wait()
                log.seek(start)
                last = (log.read().decode(errors="replace").splitlines() or [""])[-1]
                raise ConnectionError(
                    last.removeprefix("uno-server: ") or "The server did not start."
                )
        process.stdout.close()
        host, port = parse_address(line.decode().split()[-1])
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        info = await probe(Address(host, port), _START_SECONDS)
        self._running = Running(host, port, info.server_id if info else "", key)
        files.save(self._note, self._running)

    def _open_log(self) -> IO[bytes]:
        path = self._folder / "server.log"
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size > 1_000_000:
                path.replace(path.with_suffix(".old.log"))
            return path.open("a+b")
        except OSError:
            return tempfile.TemporaryFile()

    async def stop(self) -> bool:
        """False if it was not running. Its tables are kept for its next start."""
        if not (await self.is_up() and self.address and self._running):
            return False
        wire = await Wire.open(self.address)
        try:
            await wire.ask(StopServer(self._running.stop_key, id=1), _STOP_SECONDS)
            with trio.move_on_after(_STOP_SECONDS), suppress(ConnectionError):
                await wire.receive()
        except UnoError:
            raise ConnectionError(
                f"The server at {self.address} is not `uno host`'s. Stop it where it runs."
            ) from None
        finally:
            await wire.aclose()
        if self._process:
            with suppress(subprocess.TimeoutExpired):
                await trio.to_thread.run_sync(self._process.wait, _STOP_SECONDS)
        with suppress(OSError):
            self._note.unlink()
        return True
