"""Settings from the file, the environment and the flags, each winning over the one before."""

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec
import platformdirs

from uno_protocol import Clock, Rules, UnoError
from uno_protocol.base.text import (
    MAX_NAME,
    MAX_TABLE_NAME,
    check_text,
    printable,
    quoted,
    suggestion,
)
from uno_protocol.game.combining import check_rules
from uno_protocol.game.rules import DAY_MS
from uno_protocol.requests import Configure
from uno_protocol.setup.options import OPTIONS, Value, changed, parse_bool, parse_int, parse_seconds
from uno_protocol.setup.phrases import card_phrase, parse_card
from uno_protocol.wire.validation import parse_request

from .lenient_toml import CONTROL_CHARACTER, read_toml
from .settings import Settings


class ConfigError(Exception):
    """The message names the setting and what is wrong with it."""


def _parse_name(text: str) -> str:
    check_text("name", text, MAX_TABLE_NAME)
    return text


def _parse_folder(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError(f"can't tell whose home folder {quoted(text)} is in") from None


SERVER_KEYS: dict[str, Callable[[str], object]] = {
    "name": _parse_name,
    "host": str.strip,
    "port": lambda text: parse_int(text, 0, 65535),
    "data_dir": _parse_folder,
    "password": str,
    "discovery": parse_bool,
    "max_connections": lambda text: parse_int(text, 1, 1_000_000),
    "exit_when_idle": lambda text: parse_seconds(text) / 1000,
    "trace": parse_bool,
}

# Times may also be given as they are on the wire.
_IN_MS = {option.info.key: name for name, option in OPTIONS.items() if option.is_time}
_KEYS = {key.replace("_", ""): key for key in (*SERVER_KEYS, *OPTIONS, *_IN_MS)}
_SECTIONS = ("server", "rules", "clock")

_LOST_BACKSLASH = re.compile(r"[A-Za-z]:[^\x00-\x7f]")  # as TOML reads "D:\uface"
_BACKSLASH_ADVICE = "If you typed a backslash, put the value in 'single quotes'"


def default_file() -> Path:
    return platformdirs.user_config_path("uno-lan", appauthor=False) / "server.toml"


def load(file: Path | None, flags: Mapping[str, object]) -> Settings:
    """`flags` are parsed already. Without `file`, the default one is read if it exists."""
    if file is None and default_file().is_file():
        file = default_file()
    server, options = _read(file) if file else ({}, {})
    data_dir = platformdirs.user_data_path("uno-lan", appauthor=False) / "server"
    values: dict[str, Any] = {"data_dir": data_dir, **server}
    if password := os.environ.get("UNO_PASSWORD"):
        values["password"] = password
    rules, clock = changed(Rules(), Clock(), options)
    try:
        check_rules(rules)
    except UnoError as error:
        raise ConfigError(f"{file}: {error.message.removeprefix('rules.')}.") from None
    stop_key = os.environ.get("UNO_STOP_KEY", "")
    hosted_by = printable(os.environ.get("UNO_HOSTED_BY", ""))[:MAX_NAME]
    values.update(flags)
    return Settings(**values, stop_key=stop_key, hosted_by=hosted_by, rules=rules, clock=clock)


def _read(file: Path) -> tuple[dict[str, object], dict[str, Value]]:
    try:
        document = read_toml(file.read_bytes())
    except OSError as error:
        raise ConfigError(f"Can't read {file}: {error.strerror}.") from None
    except ValueError as error:
        raise ConfigError(f"{file} is not valid TOML: {error}.") from None
    server: dict[str, object] = {}
    options: dict[str, Value] = {}
    for written, value in _entries(document, file):
        key = _KEYS.get(_squeezed(written))
        if key is None:
            hint = suggestion(written.replace("-", "_"), _KEYS.values())
            raise ConfigError(f"{file}: there is no setting {quoted(written)}.{hint}")
        if key in server or _IN_MS.get(key, key) in options:
            raise ConfigError(f"{file}: {_IN_MS.get(key, key)} is set twice. Keep one.")
        try:
            if key in SERVER_KEYS:
                server[key] = SERVER_KEYS[key](_server_text(key, value))
            elif key in _IN_MS:
                options[_IN_MS[key]] = parse_int(_text(value), 0, DAY_MS)
            elif key == "custom_cards" and isinstance(value, list):
                options[key] = _cards(value)
            else:
                options[key] = OPTIONS[key].parse(_text(value))
        except UnoError as error:
            raise ConfigError(f"{file}: {error.message}.") from None
        except ValueError as error:
            raise ConfigError(f"{file}: {key}: {str(error).rstrip('.')}.") from None
    if isinstance(folder := server.get("data_dir"), Path):
        server["data_dir"] = file.absolute().parent / folder
    return server, options


def _squeezed(key: str) -> str:
    return "".join(key.lower().replace("-", " ").replace("_", " ").split())


def _entries(document: dict[str, Any], file: Path) -> Iterator[tuple[str, object]]:
    """Keys are unique across the sections, so one is understood in whichever it stands."""
    for key, value in document.items():
        if not isinstance(value, dict):
            yield key, value
        elif _squeezed(key) in _SECTIONS:
            yield from value.items()
        else:
            hint = suggestion(f"[{key}]", (f"[{section}]" for section in _SECTIONS))
            raise ConfigError(f"{file}: there is no section {quoted(key)}.{hint}")


def _server_text(key: str, value: object) -> str:
    if key == "password" and not isinstance(value, str):
        raise ValueError("expected text; put it in quotes")
    text = _text(value)
    if CONTROL_CHARACTER.search(text):
        raise ValueError(f"expected no tab or other control character. {_BACKSLASH_ADVICE}")
    if key == "data_dir" and _LOST_BACKSLASH.match(text):
        raise ValueError(f"expected a backslash after {text[:2]}. {_BACKSLASH_ADVICE}")
    return text


def _text(value: object) -> str:
    if isinstance(value, list | dict):
        raise ValueError("expected one value, got several")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _cards(cards: list[object]) -> Value:
    maps = [msgspec.to_builtins(parse_card(c)) if isinstance(c, str) else c for c in cards]
    plain = json.loads(json.dumps(maps, default=str))  # tuples become arrays, as on the wire
    request = parse_request({"type": "configure", "rules": {"custom_cards": plain}})
    assert isinstance(request, Configure) and request.rules
    return request.rules.custom_cards


def describe(settings: Settings) -> str:
    """The settings in force, as a settings file. The password is not shown.

    It is all ASCII, so that no locale and no shell's `>` can change it on its way to a file.
    """
    lines = ["[server]"]
    for key in SERVER_KEYS:
        if key == "password":
            lines.append(f"# password: {'set' if settings.password else 'none'}")
        elif key == "data_dir":  # a relative one would be taken as relative to the file
            lines.append(_line(key, settings.data_dir.absolute()))
        else:
            lines.append(_line(key, getattr(settings, key)))
    for section in _SECTIONS[1:]:
        lines += ["", f"[{section}]"]
        for name, option in OPTIONS.items():
            if option.is_time == (section == "clock"):
                value = option.value(settings.rules, settings.clock)
                if isinstance(value, tuple):
                    lines.append(_line(name, [card_phrase(card) for card in value]))
                else:
                    lines.append(
                        _line(name, int(value) / option.unit_ms if option.is_time else value)
                    )
    return "\n".join(lines)


def _line(key: str, value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # JSON's own escapes would not do: it writes an emoji as two halves, which TOML refuses.
    written = json.dumps(value, default=str, ensure_ascii=False)
    return f"{key} = {''.join(map(_in_ascii, written))}"


def _in_ascii(character: str) -> str:
    code = ord(character)
    if code < 0x7F:
        return character
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
