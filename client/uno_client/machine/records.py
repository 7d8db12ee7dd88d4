"""A match in a file, as the arena records it: the protocol's `record` message, in JSON."""

from contextlib import suppress
from pathlib import Path

import msgspec

from uno_protocol import UnoError
from uno_protocol.messages import Record
from uno_protocol.requests import GetMatch
from uno_protocol.wire.codec import parse_message

from ..library.consistency import fault_in


def read_record(path: str) -> Record:
    """Raises ValueError, with the reason."""
    not_a_match = f"{path} is not a match from `uno-server arena --record`"
    with suppress(OSError):  # reading it then says why
        if Path(path).is_dir():
            raise ValueError(f"{path} is a folder; name one of the match files in it")
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
        record = parse_message(msgspec.json.decode(text, type=dict))
    except OSError as error:
        raise ValueError(f"can't read {path}: {error.strerror}") from None
    except (ValueError, RecursionError, msgspec.DecodeError, UnoError):
        raise ValueError(not_a_match) from None
    if not (isinstance(record, Record) and record.updates):
        raise ValueError(not_a_match)
    if fault := fault_in(record, GetMatch(record.match.id, record.page), None):
        raise ValueError(f"{path} is damaged: {fault}")
    return msgspec.structs.replace(record, page=0, pages=1)
