"""The wild cards that a rule can add to any deck, one of each."""

from .types import Face

WILD_SWAP = "wild-swap"
WILD_SHUFFLE = "wild-shuffle"
WILD_CUSTOM = ("wild-custom1", "wild-custom2", "wild-custom3")

EXTRAS = {
    WILD_SWAP: Face(
        "Wild Swap Hands",
        "Swap",
        "Sw",
        40,
        "You pick the color, and a player to trade hands with.",
        icon="↔",
    ),
    **{
        card: Face(f"Wild Custom {n}", f"C{n}", f"C{n}", 40, "You pick the color.")
        for n, card in enumerate(WILD_CUSTOM, 1)
    },
    WILD_SHUFFLE: Face(
        "Wild Shuffle Hands",
        "Mix",
        "Mx",
        40,
        "You pick the color. All hands are shuffled together and dealt out again.",
        icon="✕",
    ),
}
