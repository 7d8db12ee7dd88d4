"""Moves as people type them: a card by name or in short, then any color and any target."""

import re
from collections.abc import Iterator, Sequence

from uno_protocol import Move
from uno_protocol.base.text import name_key
from uno_protocol.game.moves import MOVE_KINDS

from ..model.board import Board
from ..model.deck import Deck

_KINDS = {
    "draw": ("d",),
    "pass": ("p", "keep", "k"),
    "accept": ("a",),
    "challenge": ("x",),
    "catch": ("c",),
    "uno": ("u",),
}
_NUMBERS = "zero one two three four five six seven eight nine ten"
_SIGNS = {word: str(n) for n, word in enumerate(_NUMBERS.split())} | {"plus": "+"}


def squeezed(text: str) -> str:
    return name_key(text).replace("-", "").removesuffix("!")


def _readings(text: str) -> set[str]:
    """As it stands, and with numbers that are spelled out as digits."""
    in_signs = (_SIGNS.get(word, word) for word in text.lower().split())
    return {squeezed(text), squeezed(" ".join(in_signs))}


def _card_spellings(deck: Deck, card: str) -> set[str]:
    """Its name, or its color's name or letter with any way to write its face."""
    info, face = deck.card(card), card.rpartition("-")[2]
    initial = re.sub("(?<=.)[a-z]+", "", face)  # with its digits
    faces = {face, initial, info.symbol, info.short, deck.face_name(card)}
    whole = {card, info.name}
    if info.color:
        start = deck.color(info.color).name
    else:
        start = info.name.partition(" ")[0]
        faces.add(info.symbol.removeprefix("+"))
        whole.add(info.symbol)
    whole |= {before + face for before in (start, deck.letter(card)) for face in faces}
    return set(map(squeezed, whole))


def named_cards(text: str, deck: Deck) -> list[str]:
    """Several, where a short spelling fits several."""
    wanted = _readings(re.sub(r"(?i)^play\s+", "", text))
    return [card for card in deck.cards if wanted & _card_spellings(deck, card)]


def _endings(move: Move, board: Board) -> set[str]:
    """The move's color and target, in full or in part."""
    color = board.deck.color(move.color) if move.color else None
    colors = ("", color.name, color.letter) if color else ("",)
    targets = ("",) if move.target is None else ("", board.names[move.target])
    return {squeezed(color + target) for color in colors for target in targets}


def _spellings(move: Move, board: Board) -> Iterator[str]:
    if move.card:
        heads = {v + s for s in _card_spellings(board.deck, move.card) for v in ("", move.kind)}
    else:
        heads = {squeezed(move.kind), *_KINDS.get(move.kind, ()), *[""] * bool(move.color)}
    if move.kind == "accept" and not board.could_just_draw:
        heads |= {"draw", *_KINDS["draw"]}
    yield squeezed(move.label or move.kind)
    yield from (head + ending for head in heads for ending in _endings(move, board))


def matching(text: str, moves: Sequence[Move], board: Board, *, answering: bool) -> list[Move]:
    """The moves that the words could mean. A color or a name alone counts only as an answer."""
    wanted = squeezed(text)
    if answering and (answers := [move for move in moves if wanted in _endings(move, board)]):
        return answers
    if cards := named_cards(text, board.deck):
        found = [move for move in moves if move.card in cards]
    else:
        found = [move for move in moves if _readings(text) & {*_spellings(move, board)}]
    if len(meant := {move.card for move in found if move.card}) > 1:
        raise ValueError(f"That could be any of {board.deck.names(meant)}. Type its name")
    return found


def is_uno(text: str) -> bool:
    return squeezed(text) in ("uno", *_KINDS["uno"])


def looks_like_move(text: str, deck: Deck) -> bool:
    word = squeezed(next(iter(text.split()), "1"))
    starts = {*MOVE_KINDS, *(alias for aliases in _KINDS.values() for alias in aliases)}
    starts |= {squeezed(part) for c in deck.colors.values() for part in (c.name, c.letter)}
    return word.isdecimal() or word in starts or bool(named_cards(word, deck))
