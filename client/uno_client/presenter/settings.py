"""The settings form, built from the server's description of its options."""

from dataclasses import dataclass

from uno_protocol import Clock, Rules
from uno_protocol.messages import Description
from uno_protocol.setup.options import Option, Value, options_of

_TYPES = ("bool", "int", "choice", "cards")  # a later type is left as it is


@dataclass(frozen=True)
class Setting:
    option: Option
    value: Value
    typed: str  # the value, as it would be typed
    is_preset: bool

    @property
    def shown(self) -> str:
        if not self.option.is_time:
            return self.typed.replace("_", " ")
        return f"{self.typed} {'s' if self.option.unit == 'seconds' else 'min'}"

    @property
    def differs(self) -> bool:
        """From the usual game. The clock is no part of that."""
        info = self.option.info
        is_usual = not self.value if info.type == "cards" else self.value == info.default
        return info.group == "rules" and not (is_usual or self.is_preset)

    def stepped(self, by: int) -> Value:
        """The next value, or the one before. A number stops at the ends of its range."""
        info, value = self.option.info, self.value
        if isinstance(value, bool):
            return not value
        if isinstance(value, int):
            number = value + by * (info.step or 1)
            if info.min_on and 0 < number < info.min_on:
                return info.min_on if by > 0 else 0
            return min(max(number, info.min or 0), number if info.max is None else info.max)
        at = next((index for index, choice in enumerate(info.choices) if choice == value), 0)
        return info.choices[(at + by) % len(info.choices)] if info.choices else value


def settings_of(description: Description, rules: Rules, clock: Clock) -> list[Setting]:
    return [
        Setting(
            option,
            option.value(rules, clock),
            option.show(rules, clock),
            bool(description.presets) and set(option.info.choices) == set(description.presets),
        )
        for option in options_of(description).values()
        if option.info.type in _TYPES
    ]
