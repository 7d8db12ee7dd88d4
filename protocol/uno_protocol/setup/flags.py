"""What the two commands' flags share: one-line mistakes, and a flag for each rule and time."""

import argparse
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from ..base.errors import UnoError
from ..base.text import nearest, printable
from ..decks.extras import WILD_CUSTOM
from ..game.effective_rules import check_rules
from ..game.rules import Clock, Rules
from .options import OPTIONS, Value, changed, parse_int
from .phrases import parse_card

T = TypeVar("T")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message).rstrip('.')}. See `{self.prog} --help`.\n")

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Refuses what is unknown here, so that a command's mistake names that command's help."""
        flags, unknown = super().parse_known_args(args, namespace)
        if strays := [word for word in unknown if word.startswith("--")]:
            known = nearest(strays[0].partition("=")[0], self._option_string_actions)
            self.error(f"there is no {strays[0]}" + (f"; the nearest is {known}" if known else ""))
        return flags, unknown


def checked(parse: Callable[[str], T]) -> Callable[[str], T]:
    """Makes argparse show a parser's own reason for refusing a value."""

    def convert(text: str) -> T:
        try:
            return parse(text)
        except UnoError as error:
            raise argparse.ArgumentTypeError(
                error.message.removeprefix(f"{error.field}: ")
            ) from None
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def number(low: int, high: int) -> Callable[[str], int]:
    return checked(lambda text: parse_int(text, low, high))


def add_option_flags(parser: argparse.ArgumentParser, *, times: bool) -> None:
    groups: dict[str, Any] = {}
    for name, option in OPTIONS.items():
        if option.is_time and not times:
            continue
        if (section := option.info.section) not in groups:
            groups[section] = parser.add_argument_group(section.lower())
        group = groups[section]
        flag, text = f"--{name.replace('_', '-')}", option.help
        if option.is_switch:
            group.add_argument(flag, action=argparse.BooleanOptionalAction, help=text)
        elif name == "custom_cards":
            text = "How many Customizable cards to use, 0 to 3: the first of --card, or of modern."
            group.add_argument(flag, type=number(0, len(WILD_CUSTOM)), metavar="N", help=text)
        else:
            metavar = (
                option.unit.upper() if option.is_time else "|".join(option.info.choices) or "N"
            )
            group.add_argument(flag, type=checked(option.parse), metavar=metavar, help=text)
    groups[OPTIONS["custom_cards"].info.section].add_argument(
        "--card",
        action="append",
        type=checked(parse_card),
        metavar="RULE",
        help="A Customizable card, up to three times: an effect such as joke, steps such as "
        '"others draw 2, next skips", or a rule in words such as "\'speak in rhyme\'".',
    )


def chosen_options(parser: argparse.ArgumentParser, flags: argparse.Namespace) -> dict[str, Value]:
    values = {name: value for name in OPTIONS if (value := getattr(flags, name, None)) is not None}
    count, cards = values.pop("custom_cards", None), getattr(flags, "card", None)
    if cards and len(cards) > len(WILD_CUSTOM):
        parser.error(f"argument --card: expected three at most, got {len(cards)}")
    if cards or count is not None:
        modern, _ = changed(Rules(), Clock(), {"preset": "modern"})
        values["custom_cards"] = tuple(cards or modern.custom_cards)[:count]
    try:
        check_rules(changed(Rules(), Clock(), values)[0])
    except UnoError as error:
        parser.error(error.message.removeprefix(f"{error.field}: "))
    return values
