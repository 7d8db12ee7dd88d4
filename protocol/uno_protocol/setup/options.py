"""Rules and times as people set them: in flags, in a settings file and at a prompt."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import msgspec
from msgspec import inspect

from ..base.fields import Field, fields_of
from ..base.text import listed, quoted
from ..game.custom import CustomCard
from ..game.rules import DAY_MS, PRESETS, Clock, Rules
from .phrases import card_phrase, parse_card

Value = bool | int | str | tuple[CustomCard, ...]

_TIME_NAMES = {
    "turn_ms": "turn_seconds",
    "bank_ms": "bank_seconds",
    "bot_delay_ms": "bot_delay",
    "break_ms": "break_seconds",
}


def parse_bool(text: str) -> bool:
    word = text.strip().lower()
    if word in ("true", "yes", "y", "on", "1"):
        return True
    if word in ("false", "no", "n", "off", "0"):
        return False
    raise ValueError(f"expected yes or no, got {quoted(text)}")


def parse_int(text: str, low: int, high: int) -> int:
    digits = text.strip().removesuffix(".0")
    if digits.isdecimal() and len(digits) < 12 and low <= int(digits) <= high:
        return int(digits)
    raise ValueError(f"expected a whole number from {low} to {high}, got {quoted(text)}")


def parse_seconds(text: str) -> int:
    """Seconds, with fractions allowed, as milliseconds."""
    try:
        ms = float(text.strip().removesuffix("s")) * 1000
    except ValueError:
        ms = math.nan
    if not 0 <= ms <= DAY_MS:
        raise ValueError(f"expected seconds from 0 to {DAY_MS // 1000}, got {quoted(text)}")
    return max(round(ms), 1) if ms else 0  # a tiny limit must not turn into "no limit"


@dataclass(frozen=True)
class Option:
    """One key of `Rules` or `Clock`, under the name that people know it by."""

    name: str
    field: Field

    @property
    def is_time(self) -> bool:
        return self.field.name in _TIME_NAMES

    @property
    def is_switch(self) -> bool:
        return isinstance(self.field.type, inspect.BoolType)

    def parse(self, text: str) -> Value:
        """Raises ValueError that says what was expected. Cards are parted by `|`."""
        type_ = self.field.type
        if self.is_time:
            return parse_seconds(text)
        if self.is_switch:
            return parse_bool(text)
        if isinstance(type_, inspect.IntType):
            return parse_int(text, type_.ge or 0, type_.le or 0)
        if isinstance(type_, inspect.VarTupleType):
            phrases = [] if text.strip().lower() in ("", "none") else text.split("|")
            if len(phrases) > (type_.max_length or 0):
                raise ValueError(f"expected {type_.max_length} cards at most, got {len(phrases)}")
            return tuple(parse_card(phrase) for phrase in phrases)
        word = text.strip().lower().replace("-", "_").replace(" ", "_")
        if word not in self.field.choices:
            raise ValueError(f"expected {listed(self.field.choices, 'or')}, got {quoted(text)}")
        return word

    def value(self, rules: Rules, clock: Clock) -> Value:
        value: Value = getattr(clock if self.is_time else rules, self.field.name)
        return value

    def show(self, rules: Rules, clock: Clock) -> str:
        """The value in force, as it would be typed."""
        value = self.value(rules, clock)
        if isinstance(value, tuple):
            return " | ".join(card_phrase(card) for card in value) or "none"
        if isinstance(value, bool):
            return "yes" if value else "no"
        return f"{int(value) / 1000:.10g}" if self.is_time else str(value)


OPTIONS = {
    _TIME_NAMES.get(name, name): Option(_TIME_NAMES.get(name, name), field)
    for name, field in (fields_of(Rules) | fields_of(Clock)).items()
}


def changed(rules: Rules, clock: Clock, values: Mapping[str, Value]) -> tuple[Rules, Clock]:
    """Sets options by name. A preset comes first, and resets the keys that presets differ in."""
    if "preset" in values:
        preset = msgspec.convert(PRESETS[str(values["preset"])], Rules)
        keys = {key for each in PRESETS.values() for key in each}
        rules = msgspec.structs.replace(rules, **{key: getattr(preset, key) for key in keys})
    for name, value in values.items():
        option = OPTIONS[name]
        if option.is_time:
            clock = msgspec.structs.replace(clock, **{option.field.name: value})
        else:
            rules = msgspec.structs.replace(rules, **{name: value})
    return rules, clock
