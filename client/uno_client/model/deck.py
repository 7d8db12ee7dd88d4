"""A table's cards and colors, as its server describes them. The client knows no others."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from uno_protocol.game.descriptions import CardInfo, ColorInfo, SideInfo

_NO_COLOR_LETTER = "W"


@dataclass(frozen=True)
class Deck:
    cards: dict[str, CardInfo] = field(default_factory=dict)
    colors: dict[str, ColorInfo] = field(default_factory=dict)
    sides: dict[str, SideInfo] = field(default_factory=dict)

    def card(self, card: str) -> CardInfo:
        """One that was not described goes by its name on the wire."""
        return self.cards.get(card) or CardInfo(card, card[:5], 0, "", None, card[:2], 2**31)

    def color(self, color: str) -> ColorInfo:
        return self.colors.get(color) or ColorInfo(color, color[:1].upper() or "?", "", 2**31)

    def name(self, card: str) -> str:
        return self.card(card).name

    def color_of(self, card: str) -> str | None:
        return self.card(card).color

    def face_name(self, card: str) -> str:
        """The name without the printed color."""
        color = self.color_of(card)
        return self.name(card).removeprefix(f"{self.color(color).name} " if color else "")

    def letter(self, card: str) -> str:
        color = self.color_of(card)
        return self.color(color).letter if color else _NO_COLOR_LETTER

    def palette(self, side: str | None) -> list[str]:
        """The colors that a wild card stands for on this side."""
        return self.sides[side].colors if side in self.sides else list(self.colors)

    def back_of(self, side: str | None) -> str | None:
        return self.sides[side].back if side in self.sides else None

    @cached_property
    def rgbs(self) -> tuple[tuple[str, str], ...]:
        return tuple((color, info.rgb) for color, info in self.colors.items())

    def in_order(self, cards: Iterable[str]) -> list[str]:
        return sorted(cards, key=lambda card: (self.card(card).order, card))

    def names(self, cards: Iterable[str]) -> str:
        return ", ".join(map(self.name, self.in_order(cards))) or "nothing"

    def mentions(self, text: str) -> Iterator[tuple[int, str, str | None]]:
        """Where a sentence names a card or a color: the place, the words, and the color if any."""
        for found in self._mention.finditer(text) if self._colors_by_name else ():
            yield found.start(), found[0], self._colors_by_name[found[0]]

    @cached_property
    def _colors_by_name(self) -> dict[str, str | None]:
        cards = {info.name: info.color for info in self.cards.values()}
        return cards | {info.name: color for color, info in self.colors.items()}

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        names = sorted(self._colors_by_name, key=len, reverse=True)
        return re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b")
