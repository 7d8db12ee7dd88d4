"""What a host does to a data folder: backing it up, restoring it, and pruning old matches.

Each raises StoreError, with what to do, if it can't be done. Nothing is lost then.
"""

import os
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from . import database, format_1
from .database import InUseError, StoreError
from .documents import FinishedMatch
from .history import matches, records
from .store import Store


def back_up(folder: Path, file: Path) -> None:
    """Copies the database as it is at one moment, while any server plays on."""
    path = _existing_database(folder)
    with _explained(f"back up to {file}"), ExitStack() as stack:
        if file.exists():
            raise StoreError(f"{file} exists already. Give a new name, so that nothing is lost.")
        in_use = False
        try:
            stack.callback(database.lock_folder(folder).release)
        except (InUseError, OSError):
            in_use = True
        source = stack.enter_context(closing(database.open_to_read(path, in_use=in_use)))
        stack.enter_context(_private_copy(source, file.absolute().parent)).replace(file)


def restore(folder: Path, file: Path) -> Path | None:
    """Gives the folder that holds what was replaced, if anything was."""
    with _explained(f"restore {file}"), ExitStack() as stack:
        if not file.is_file():
            raise StoreError(f"There is no file {file}.")
        source = stack.enter_context(closing(database.open_to_read(file)))
        _check_backup(source, file)
        with _server_stopped(folder):
            stack.callback(database.lock_folder(folder).release)
        copy = stack.enter_context(_private_copy(source, folder))
        if sys.platform != "win32" and os.geteuid() == 0:  # for a service, by way of sudo
            os.chown(copy, folder.stat().st_uid, folder.stat().st_gid)
        replaced = _move_away(folder)
        copy.replace(folder / database.FILE_NAME)
        return replaced


def prune(folder: Path, is_unwanted: Callable[[FinishedMatch], bool]) -> int:
    """Deletes finished matches, gives their space back, and says how many they were."""
    _existing_database(folder)
    with _server_stopped(folder):
        store = Store(folder)
    with closing(store), _explained(f"prune {store.path}"):
        if store.unwritable:
            raise OSError(store.unwritable)
        with database.transaction(store.db):
            unwanted = list(filter(is_unwanted, matches.newest(store.db, sys.maxsize)))
            for match in unwanted:
                if match.record is None:
                    format_1.delete(store.db, match.info.id)
                else:
                    records.delete(store.db, match.record)
                store.db.execute("DELETE FROM matches WHERE id = ?", (match.info.id,))
        try:
            store.db.execute("VACUUM")
        except sqlite3.OperationalError as error:
            raise StoreError(
                f"The matches are deleted, and new ones will use their space, but the file could "
                f"not be made smaller ({error})."
            ) from None
    return len(unwanted)


def _existing_database(folder: Path) -> Path:
    path = folder / database.FILE_NAME
    with _explained(f"read {path}"):
        if not path.is_file():
            raise StoreError(f"There is no database in {folder}. Give the server's --data-dir.")
    return path


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Can't {what}: {getattr(error, 'strerror', None) or error}.") from None


@contextmanager
def _server_stopped(folder: Path) -> Iterator[None]:
    try:
        yield
    except InUseError:
        raise StoreError(f"A server is using {folder}. Stop it first.") from None


def _check_backup(db: sqlite3.Connection, file: Path) -> None:
    [(owner,)] = db.execute("PRAGMA application_id")
    [(version,)] = db.execute("PRAGMA user_version")
    if owner != database.APPLICATION_ID:
        raise StoreError(f"{file} is not a backup of uno-server's.")
    if version > database.FORMAT:
        raise StoreError(f"{file} is from a newer uno-server. Upgrade first.")
    [(verdict,)] = db.execute("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise StoreError(f"{file} is damaged ({verdict.splitlines()[-1]}). Try an older backup.")


@contextmanager
def _private_copy(source: sqlite3.Connection, folder: Path) -> Iterator[Path]:
    """A whole copy on disk under a passing name. It is removed unless it has been renamed."""
    descriptor, name = tempfile.mkstemp(prefix="uno-", suffix=".part", dir=folder)
    try:
        try:
            # One statement reads one moment. A backup in steps starts again at every move.
            source.execute("VACUUM INTO ?", (name,))
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def _move_away(folder: Path) -> Path | None:
    """The log goes with its database: beside another, it would be read as part of that one."""
    files = (folder / f"{database.FILE_NAME}{end}" for end in ("", "-wal", "-shm", "-journal"))
    ours = [file for file in files if file.exists()]
    if not ours:
        return None
    kept = Path(tempfile.mkdtemp(prefix=time.strftime("replaced-%Y-%m-%d-"), dir=folder))
    for file in ours:
        file.replace(kept / file.name)
    return kept
