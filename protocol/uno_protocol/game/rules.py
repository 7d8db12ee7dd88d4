"""What a table agrees on: its rules and its clock.

A key's declaration here is all that its flag, its line on a settings screen, its sentence in the
summary and its place in the schema are made from. New keys go last, since the order is public.
"""

from typing import Annotated

from msgspec import Struct

from ..base.fields import between, setting
from ..decks import DECKS
from ..decks.extras import WILD_CUSTOM, WILD_SHUFFLE, WILD_SWAP
from .custom import CustomCard
from .scorings import SCORINGS

MIN_SEATS = 2
MAX_SEATS = 10
DAY_MS = 86_400_000

# The headings of a settings screen, in order.
SECTIONS = GAME, TURNS, DRAW_CARDS, SPECIAL_CARDS, PENALTIES, PARTNERS, CLOCK = (
    "The game",
    "A turn",
    "Draw cards",
    "Special cards",
    "Penalties",
    "Partners",
    "Clock",
)

_MODERN: dict[str, object] = {
    "swap_hands": True,
    "custom_cards": [{"effect": e} for e in ("draw_to_color", "extra_turn", "next_to_seven")],
}
PRESETS: dict[str, dict[str, object]] = {
    "classic": {},
    "modern": _MODERN,
    "party": _MODERN | {"stacking": True, "jump_in": True, "seven_zero": True},
    "no_mercy": {
        "deck": "no_mercy",
        "stacking": True,
        "stack_on": "higher",
        "seven_zero": True,
        "draw_until_playable": True,
        "play_drawn": True,
        "mercy": 25,
        "target": 1000,
    },
    "flip": {"deck": "flip"},
}


class Rules(Struct, frozen=True, cache_hash=True):
    """A table's rules. In a request, `preset` fills in every key that is left out."""

    preset: Annotated[
        str,
        setting(
            "Preset",
            "The game to start from.",
            GAME,
            choices={
                "classic": "The usual 108 cards.",
                "modern": "Adds Swap Hands and three Customizable cards.",
                "party": "Modern, with stacking, jumping in and Seven-Zero.",
                "no_mercy": "Harsher cards that stack, and 25 in a hand knocks you out.",
                "flip": "Cards with two sides, and everyone sees the backs of yours.",
            },
        ),
    ] = "classic"
    scoring: Annotated[
        str,
        setting(
            "Scoring",
            "How a match is won.",
            GAME,
            choices={name: scoring.help for name, scoring in SCORINGS.items()},
        ),
    ] = "winner"
    target: Annotated[
        int,
        between(0, 10_000),
        setting("Target score", "The score that ends the match; 0 plays one round.", GAME, step=50),
    ] = 500
    hand_size: Annotated[
        int, between(1, 20), setting("Hand size", "Cards dealt to each player.", GAME)
    ] = 7
    bluffing: Annotated[
        bool,
        setting(
            "Bluffing",
            "A Wild Draw Four, or its like in Flip, may be played dishonestly, and challenged.",
            DRAW_CARDS,
            off="No bluffing: a card like Wild Draw Four needs a hand without the color in force.",
        ),
    ] = True
    two_player_skip: Annotated[
        bool,
        setting(
            "Reverse skips for two",
            "Between two players, a Reverse also skips.",
            SPECIAL_CARDS,
            off="A Reverse never skips, even between two players.",
        ),
    ] = True
    out_of_turn_penalty: Annotated[
        bool,
        setting(
            "Out-of-turn penalty",
            "Playing out of turn costs a card.",
            PENALTIES,
            off="Playing out of turn costs nothing.",
        ),
    ] = True
    hint_penalty: Annotated[
        bool,
        setting(
            "Hint penalty",
            "Telling others what to play costs two cards, by vote.",
            PENALTIES,
            off="Hinting costs nothing.",
        ),
    ] = True
    stacking: Annotated[
        bool,
        setting(
            "Stacking",
            "A draw card may be answered with its like; the total passes on.",
            DRAW_CARDS,
        ),
    ] = False
    jump_in: Annotated[
        bool, setting("Jump in", "The top card's exact twin may be played out of turn.", TURNS)
    ] = False
    seven_zero: Annotated[
        bool,
        setting(
            "Seven-Zero",
            "A 7 trades hands with a chosen player; a 0 passes all hands on.",
            SPECIAL_CARDS,
        ),
    ] = False
    draw_until_playable: Annotated[
        bool, setting("Draw until playable", "Drawing goes on until a card fits.", TURNS)
    ] = False
    force_play: Annotated[bool, setting("Force play", "Whoever can play must.", TURNS)] = False
    swap_hands: Annotated[
        bool,
        setting(
            "Swap Hands",
            "A Wild Swap Hands card trades your hand with a chosen player's.",
            SPECIAL_CARDS,
            adds=(WILD_SWAP,),
        ),
    ] = False
    custom_cards: Annotated[
        tuple[CustomCard, ...],
        between(0, len(WILD_CUSTOM)),
        setting(
            "Custom cards",
            "Up to three wild cards, each with a ready-made rule or one that you write.",
            SPECIAL_CARDS,
            adds=WILD_CUSTOM,
        ),
    ] = ()
    deck: Annotated[
        str,
        setting(
            "Deck",
            "The cards to play with.",
            GAME,
            choices={name: deck.about for name, deck in DECKS.items()},
        ),
    ] = "classic"
    stack_on: Annotated[
        str,
        setting(
            "What stacks",
            "Which draw card answers another.",
            DRAW_CARDS,
            choices={
                "same": "Only its like answers a draw card.",
                "higher": "A draw card is answered by any that is worth at least as much.",
                "any": "Any draw card answers any other.",
            },
            needs="stacking",
        ),
    ] = "same"
    deflect: Annotated[
        str,
        setting(
            "Deflecting",
            "A Reverse or a Skip may answer a draw card.",
            DRAW_CARDS,
            choices={
                "off": "Neither answers a draw card.",
                "reverse": "A Reverse that fits sends a pending draw back.",
                "skip": "A Skip that fits hands a pending draw on.",
                "both": "A Reverse that fits sends a pending draw back, and a Skip hands it on.",
            },
        ),
    ] = "off"
    multiple: Annotated[
        str,
        setting(
            "Several at once",
            "More than one number card may be played in a turn.",
            TURNS,
            choices={
                "off": "One card a turn.",
                "identical": "A number card may be followed by its exact twin.",
                "number": "A number card may be followed by that number in any color.",
            },
        ),
    ] = "off"
    last_card: Annotated[
        str,
        setting(
            "Last card",
            "What a player may go out on.",
            TURNS,
            choices={
                "any": "You may go out on any card.",
                "no_wild": "You can't go out on a wild card.",
                "number": "You can go out only on a number.",
            },
        ),
    ] = "any"
    play_drawn: Annotated[
        bool, setting("Play what you draw", "A drawn card that fits must be played.", TURNS)
    ] = False
    uno_penalty: Annotated[
        int,
        between(0, 8),
        setting(
            "UNO penalty",
            "Cards for being caught without an UNO call; with 0, nobody calls.",
            PENALTIES,
            says="Whoever is caught without an UNO call draws {}.",
            off="Nobody has to call UNO.",
        ),
    ] = 2
    mercy: Annotated[
        int,
        between(0, 50),
        setting(
            "Mercy",
            "Whoever holds this many cards, 15 or more, is out of the round; 0 for no limit.",
            PENALTIES,
            says="Mercy: Whoever holds {} cards is out of the round, and counts 250 points.",
            min_on=15,
        ),
    ] = 0
    shuffle_hands: Annotated[
        bool,
        setting(
            "Shuffle Hands",
            "A Wild Shuffle Hands card mixes all hands, and deals them out again.",
            SPECIAL_CARDS,
            adds=(WILD_SHUFFLE,),
        ),
    ] = False
    teams: Annotated[
        bool,
        setting(
            "Teams",
            "Partners sit opposite each other, and win together. For 4, 6, 8 or 10.",
            PARTNERS,
            seats=(4, 6, 8, 10),
        ),
    ] = False
    partner_hands: Annotated[
        bool, setting("Open partners", "Partners see each other's cards.", PARTNERS, needs="teams")
    ] = False
    rounds: Annotated[
        int,
        between(0, 100),
        setting(
            "Rounds",
            "The match also ends after this many rounds; 0 for no limit.",
            GAME,
            says="The match ends after round {} at the latest, and the best score wins.",
        ),
    ] = 0


_Duration = Annotated[int, between(0, DAY_MS)]


class Clock(Struct, frozen=True):
    """A table's times."""

    turn_ms: Annotated[
        _Duration, setting("Turn time", "Time for each decision; 0 for no limit.", CLOCK, step=5000)
    ] = 30_000
    bank_ms: Annotated[
        _Duration,
        setting(
            "Time bank",
            "A reserve per player and round, used when the turn time is up.",
            CLOCK,
            step=5000,
        ),
    ] = 30_000
    bot_delay_ms: Annotated[
        _Duration, setting("Bot delay", "How long a bot waits before it moves.", CLOCK, step=250)
    ] = 1_000
    break_ms: Annotated[
        _Duration, setting("Break", "The pause between rounds.", CLOCK, step=1000)
    ] = 8_000
    match_ms: Annotated[
        _Duration,
        setting(
            "Match time",
            "After this much play, the round in progress is the last; 0 for no limit.",
            CLOCK,
            step=300_000,
        ),
    ] = 0
    grace_ms: Annotated[
        _Duration,
        setting(
            "Lost connections",
            "After this long, a bot plays for someone who is disconnected; 0 for never.",
            CLOCK,
            step=5000,
        ),
    ] = 0
