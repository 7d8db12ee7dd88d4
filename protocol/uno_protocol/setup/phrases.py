"""Customizable cards as people type them: `others draw 2, next skips, "speak in rhyme"`."""

import re

from ..base.errors import UnoError
from ..base.text import listed, quoted
from ..game.custom import EFFECTS, WHAT, WHO, CustomCard, Step, check_card

_VERBS = {
    "draw": "draw{s} {n}",
    "go_to": "go{es} to {n}",
    "skip": "skip{s}",
    "draw_to_color": "draw{s} to color",
    "discard_wilds": "discard{s} wilds",
    "show_hand": "show{s} hand",
}
# Other wordings that people reach for, each with the word that it comes down to.
_SYNONYMS = {
    "everyone else": "others",
    "everybody|all(?! wild| their)": "everyone",
    "next player": "next",
    "chosen player": "chosen",
    "i|me|you": "player",
    "loses? (a |their )?turn": "skip",
    "colour": "color",
    "wild cards": "wilds",
    "hands": "hand",
    "goes": "go",
    "(draw|skip|discard|show)s": r"\1",
    "the|a|all|their|cards?": "",
}


def _verb(who: str, what: str, n: object) -> str:
    plural = who == "others"
    return _VERBS[what].format(s="" if plural else "s", es="" if plural else "es", n=n)


def card_phrase(card: CustomCard) -> str:
    """The phrase that `parse_card` reads back as this card."""
    parts = [card.effect] if card.effect else []
    parts += [f"{s.who} {_verb(s.who, s.what, s.n)}" for s in card.steps if s.what in _VERBS]
    return ", ".join([*parts, f'"{card.text}"'] if card.text else parts)


def parse_card(phrase: str) -> CustomCard:
    """Reads an effect's name or steps, then any rule in quotes. Raises ValueError with why not."""
    # Single quotes do too, since Windows PowerShell drops double ones from within an argument.
    phrase = re.sub(r"""^([^"“”']*)(?<!\w)'(.*)'\s*$""", r'\1"\2"', phrase)
    written, *quotation = re.split('["“”]', phrase, maxsplit=1)
    text = re.sub('["“”]$', "", quotation[0].strip()).strip() if quotation else None
    parts = [p.strip() for p in re.split(r"[,;]|\bthen\b|\band\b", written.lower()) if p.strip()]
    effect = re.sub("[ -]", "_", parts[0]) if len(parts) == 1 else None
    if effect in EFFECTS:
        card = CustomCard(effect=effect, text=text)
    else:
        card = CustomCard(steps=tuple(_parse_step(part) for part in parts), text=text)
    try:
        check_card(card, "card")
    except UnoError as error:
        raise ValueError(f"That card won't work: {error.message.partition(': ')[2]}.") from None
    return card


def _parse_step(phrase: str) -> Step:
    plain = phrase.rstrip(".").replace("_", " ")
    for pattern, word in _SYNONYMS.items():
        plain = re.sub(rf"\b(?:{pattern})\b", word, plain)
    who, *rest = plain.split() or [""]
    if who not in WHO:
        raise ValueError(
            f"{quoted(phrase)} must start with {listed(WHO, 'or')}. "
            "A rule in words goes within quotes: 'speak in rhyme'."
        )
    for what in WHAT:
        if found := re.fullmatch(_verb("others", what, r"(\d{1,4})"), " ".join(rest)):
            return Step(who, what, int(found[1]) if found.groups() else 0)
    verbs = listed((_verb(who, what, "N") for what in WHAT), "or")
    raise ValueError(f"After {quoted(who)} comes {verbs}.")


def complete_card(typed: str) -> tuple[str, list[str]]:
    """The unfinished end of what was typed, and the phrases that could take its place."""
    if '"' in typed:
        return "", []
    earlier, _, last = typed.rpartition(",")
    last = last.lstrip()
    who = last.split(" ")[0].lower()
    if who in WHO and " " in last:
        options = [f"{who} {_verb(who, what, '')}" for what in WHAT]
    else:
        options = [f"{who} " for who in WHO] + ([] if earlier else list(EFFECTS))
    return last, [each for each in options if each.startswith(last.lower()) and each != last]
