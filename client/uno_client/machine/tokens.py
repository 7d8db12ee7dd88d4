"""Tokens on disk, by server and name. A running client locks its own, so a second terminal is a
second player; the system frees the lock if the client is killed."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import filelock

from uno_protocol.base.text import name_key

from ..library.keyring import Keyring
from . import files


class SavedToken(files.Saved):
    name: str
    token: str
    in_use: bool = False  # still true after a kill, or with a seat to come back to


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class TokenFiles(Keyring):
    def __init__(self, name: str, *, any_name: bool) -> None:
        """With `any_name`, a seat left under another name comes before a new player."""
        super().__init__(name)
        self._any_name = any_name
        self._folder = files.data_folder() / "tokens"
        self._held: tuple[str, str] | None = None
        self._lock: filelock.BaseFileLock | None = None

    def _path(self, server_id: str, name: str) -> Path:
        # Hashed, since both come from other people and this is a file name.
        return self._folder / f"{_hashed(server_id)}-{_hashed(name_key(name))}.json"

    def candidates(self, server_id: str) -> Iterator[tuple[str, str | None]]:
        if self._held and self._held[0] == server_id:
            yield self._held[1], self._token
        paths = self._folder.glob(f"{_hashed(server_id)}-*.json")
        saved = filter(None, (files.load(path, SavedToken) for path in sorted(paths)))
        left = {name_key(entry.name): entry.name for entry in saved if entry.in_use}
        mine = [name for name in self.names() if name_key(name) in left]
        for name in (*mine, *(left.values() if self._any_name else ()), *self.names()):
            if self._hold(server_id, name):
                entry = files.load(self._path(server_id, name), SavedToken)
                self._token = entry.token if entry else None
                yield name, self._token

    def _hold(self, server_id: str, name: str) -> bool:
        self._unlock()
        lock = filelock.FileLock(self._path(server_id, name).with_suffix(".lock"), mode=0o600)
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire(blocking=False)
        except filelock.Timeout:
            return False
        except OSError:
            pass  # on a disk that can't be written, the token is kept in memory alone
        self._held, self._lock = (server_id, name), lock
        return True

    def keep(self, token: str) -> None:
        super().keep(token)
        self._save(in_use=True)

    def release(self, *, seated: bool | None) -> None:
        """None where the server never said."""
        if seated is not None:
            self._save(in_use=seated)
        self._unlock()

    def _save(self, *, in_use: bool) -> None:
        if self._held and self._token:
            files.save(self._path(*self._held), SavedToken(self._held[1], self._token, in_use))

    def _unlock(self) -> None:
        if self._lock:
            self._lock.release()
        self._held = self._lock = None
