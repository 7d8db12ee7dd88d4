"""What a table agrees on: its rules and its clock."""

from typing import Annotated

from msgspec import Meta, Struct

from ..base.fields import doc, one_of
from .cards import WILD_CUSTOM
from .custom import CustomCard

MIN_SEATS = 2
MAX_SEATS = 10
DAY_MS = 86_400_000

_MODERN: dict[str, object] = {
    "swap_hands": True,
    "custom_cards": [{"effect": e} for e in ("draw_to_color", "extra_turn", "next_to_seven")],
}
PRESETS: dict[str, dict[str, object]] = {
    "classic": {},
    "modern": _MODERN,
    "party": _MODERN | {"stacking": True, "jump_in": True, "seven_zero": True},
}


class Rules(Struct, frozen=True, cache_hash=True):
    """A table's rules. In a request, `preset` fills in every key that is left out."""

    preset: Annotated[
        str,
        one_of(PRESETS),
        doc(
            "classic has 108 cards; modern adds Swap Hands and three Customizable cards; "
            "party adds stacking, jumping in and Seven-Zero to those.",
            title="Preset",
        ),
    ] = "classic"
    scoring: Annotated[
        str,
        one_of(["winner", "lowest", "last_standing"]),
        doc(
            "winner takes the other hands' points; lowest counts your own against you; "
            "last_standing is one round, played until one player is left.",
            title="Scoring",
        ),
    ] = "winner"
    target: Annotated[
        int,
        Meta(ge=0, le=10_000),
        doc("The score that ends the match; 0 plays one round.", title="Target score"),
    ] = 500
    hand_size: Annotated[
        int, Meta(ge=1, le=20), doc("Cards dealt to each player.", title="Hand size")
    ] = 7
    bluffing: Annotated[
        bool,
        doc("A Wild Draw Four may be played dishonestly, and challenged.", title="Bluffing"),
    ] = True
    two_player_skip: Annotated[
        bool, doc("Between two players, a Reverse also skips.", title="Reverse skips for two")
    ] = True
    out_of_turn_penalty: Annotated[
        bool, doc("Playing out of turn costs a card.", title="Out-of-turn penalty")
    ] = True
    hint_penalty: Annotated[
        bool,
        doc("Telling others what to play costs two cards, by vote.", title="Hint penalty"),
    ] = True
    stacking: Annotated[
        bool,
        doc("A draw card may be answered with its like; the total passes on.", title="Stacking"),
    ] = False
    jump_in: Annotated[
        bool, doc("The top card's exact twin may be played out of turn.", title="Jump in")
    ] = False
    seven_zero: Annotated[
        bool,
        doc("A 7 trades hands with a chosen player; a 0 passes all hands on.", title="Seven-Zero"),
    ] = False
    draw_until_playable: Annotated[
        bool, doc("Drawing goes on until a card fits.", title="Draw until playable")
    ] = False
    force_play: Annotated[bool, doc("Whoever can play must.", title="Force play")] = False
    swap_hands: Annotated[
        bool,
        doc("A Wild Swap Hands card trades your hand with a chosen player's.", title="Swap Hands"),
    ] = False
    custom_cards: Annotated[
        tuple[CustomCard, ...],
        Meta(max_length=len(WILD_CUSTOM)),
        doc("The rules of `wild-custom1` to `wild-custom3`, in order.", title="Custom cards"),
    ] = ()


_Duration = Annotated[int, Meta(ge=0, le=DAY_MS)]


class Clock(Struct, frozen=True):
    """A table's times."""

    turn_ms: Annotated[
        _Duration, doc("Time for each decision; 0 for no limit.", title="Turn time")
    ] = 30_000
    bank_ms: Annotated[
        _Duration,
        doc("A reserve per player and round, used when the turn time is up.", title="Time bank"),
    ] = 30_000
    bot_delay_ms: Annotated[
        _Duration, doc("How long a bot waits before it moves.", title="Bot delay")
    ] = 1_000
    break_ms: Annotated[_Duration, doc("The pause between rounds.", title="Break")] = 8_000
