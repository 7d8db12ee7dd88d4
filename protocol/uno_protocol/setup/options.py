"""One rule or time as people know it: its name, reading and showing its value, and changing it."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

import msgspec

from ..base.text import listed, quoted
from ..base.unknown_fields import as_map, from_map, later_fields
from ..game.custom import CustomCard
from ..game.descriptions import OptionInfo
from ..game.rules import DAY_MS, Clock, Rules
from ..messages import Description
from ..wording import description
from .phrases import card_phrase, parse_card

Value = bool | int | str | tuple[CustomCard, ...]

_UNITS = {"seconds": (1000, "s"), "minutes": (60_000, "min")}
_OFF = ("false", "no", "n", "off", "0")
_UP_TO_A_BAR = re.compile(r'(?:["“][^"“”]*["”]|[^|])+')  # one within quotes is part of the text


def parse_bool(text: str) -> bool:
    word = text.strip().lower()
    if word in ("true", "yes", "y", "on", "1"):
        return True
    if word in _OFF:
        return False
    raise ValueError(f"expected yes or no, got {quoted(text)}")


def parse_int(text: str, low: int, high: int) -> int:
    digits = text.strip().removesuffix(".0")
    if digits.isdecimal() and len(digits) < 12 and low <= int(digits) <= high:
        return int(digits)
    raise ValueError(f"expected a whole number from {low} to {high}, got {quoted(text)}")


def parse_seconds(text: str) -> int:
    return _parse_time(text, "seconds")


def _parse_time(text: str, unit: str) -> int:
    """So many of the unit, with fractions allowed, as milliseconds."""
    unit_ms, suffix = _UNITS[unit]
    try:
        ms = float(text.strip().removesuffix(unit).removesuffix(suffix)) * unit_ms
    except ValueError:
        ms = math.nan
    if not 0 <= ms <= DAY_MS:
        raise ValueError(f"expected {unit} from 0 to {DAY_MS // unit_ms}, got {quoted(text)}")
    return max(round(ms), 1) if ms else 0  # a tiny limit must not turn into "no limit"


@dataclass(frozen=True)
class Option:
    """One key of the rules or the clock. It works from a description alone, so it may as well be a
    key that only the server knows."""

    info: OptionInfo

    @property
    def name(self) -> str:
        """What people know it by. They give times in seconds or minutes."""
        key = self.info.key
        if not self.is_time:
            return key
        return key.removesuffix("_ms") + ("" if key.endswith("_delay_ms") else f"_{self.unit}")

    @property
    def is_time(self) -> bool:
        return self.info.unit == "ms"

    @property
    def unit(self) -> str:
        """What people give this time in."""
        return "minutes" if (self.info.step or 1) % 60_000 == 0 else "seconds"

    @property
    def unit_ms(self) -> int:
        return _UNITS[self.unit][0]

    @property
    def is_switch(self) -> bool:
        return self.info.type == "bool"

    @property
    def help(self) -> str:
        """With what each choice means."""
        choices = zip(self.info.choices, self.info.choice_help, strict=False)
        return " ".join([self.info.help, *(f"{choice}: {help}" for choice, help in choices)])

    def parse(self, text: str) -> Value:
        """Raises ValueError that says what was expected. Cards are parted by `|`."""
        info, word = self.info, "_".join(text.lower().replace("-", " ").split())
        if self.is_time:
            return _parse_time(text, self.unit)
        if self.is_switch:
            return parse_bool(text)
        if info.type == "int":
            return self._parse_number(text)
        if info.type == "cards":
            phrases = [] if word in ("", "none") else _UP_TO_A_BAR.findall(text)
            if len(phrases) > (info.max or 0):
                raise ValueError(f"expected {info.max} cards at most, got {len(phrases)}")
            return tuple(parse_card(phrase) for phrase in phrases)
        if word in _OFF and "off" in info.choices:
            return "off"
        if word not in info.choices:
            raise ValueError(f"expected {listed(info.choices, 'or')}, got {quoted(text)}")
        return word

    def _parse_number(self, text: str) -> int:
        info = self.info
        if info.min_on is None:
            return parse_int(text, info.min or 0, info.max or 0)
        if text.strip().lower() in _OFF:
            return 0
        try:
            return parse_int(text, info.min_on, info.max or 0)
        except ValueError as error:
            raise ValueError(str(error).replace("expected", "expected 0, or", 1)) from None

    def value(self, rules: Rules, clock: Clock) -> Value:
        group = clock if self.info.group == "clock" else rules
        key = self.info.key
        value: Value = later_fields(group).get(key, getattr(group, key, self.info.default))
        return value

    def show(self, rules: Rules, clock: Clock) -> str:
        """The value in force, as it would be typed."""
        value = self.value(rules, clock)
        if isinstance(value, tuple):
            return " | ".join(card_phrase(card) for card in value) or "none"
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{int(value) / self.unit_ms:.10g}" if self.is_time else str(value)


def options_of(described: Description) -> dict[str, Option]:
    return {option.name: option for option in map(Option, described.options)}


OPTIONS = options_of(description())


def changed(
    rules: Rules, clock: Clock, values: Mapping[str, Value], described: Description | None = None
) -> tuple[Rules, Clock]:
    """Sets options by name: this release's, or those that a server has `described`.

    A preset comes first, and resets what the presets of its deck, or of the deck in force, set. A
    setting that needs a switch turns it on, and a switch that is turned off resets the settings
    that need it.
    """
    described = described or description()
    options, infos = options_of(described), {info.key: info for info in described.options}
    wanted = {options[name].info.key: msgspec.to_builtins(value) for name, value in values.items()}
    new = {}
    if "preset" in wanted:
        preset, usual = described.presets[wanted["preset"]], Rules().deck
        decks = (rules.deck, preset.get("deck", usual))
        related = [keys for keys in described.presets.values() if keys.get("deck", usual) in decks]
        new = {key: infos[key].default for keys in related for key in keys} | preset
    for key, value in wanted.items():
        if (needs := infos[key].needs) and value != infos[key].default:
            new[needs] = True
    new |= wanted
    for key, info in infos.items():
        if info.needs and new.get(info.needs) is False:
            new[key] = info.default
    groups = {"rules": as_map(rules), "clock": as_map(clock)}
    for key, value in new.items():
        groups[infos[key].group][key] = value
    return from_map(Rules, groups["rules"]), from_map(Clock, groups["clock"])
