"""What the printed cards and the named effects do, as steps."""

from uno_protocol.game.custom import Step

# The printed cards, by face.
PRINTED: dict[str, tuple[Step, ...]] = {
    "skip": (Step("next", "skip"),),
    "reverse": (Step("player", "reverse"),),
    "draw2": (Step("next", "hit", 2),),
    "draw4": (Step("next", "dare", 4),),
    "swap": (Step("chosen", "swap"),),
}

# As a last card, nothing can be answered or traded. Faces that are not here do nothing then.
PRINTED_LAST: dict[str, tuple[Step, ...]] = {
    "skip": PRINTED["skip"],
    "reverse": PRINTED["reverse"],
    "draw2": (Step("next", "hit", 2),),
    "draw4": (Step("next", "hit", 4),),
}

NAMED = {
    "draw_to_color": (Step("next", "draw_to_color"),),
    "discard_wilds": (Step("others", "discard_wilds"),),
    "play_or_draw_three": (Step("next", "play_or_draw", 3),),
    "extra_turn": (Step("player", "go_again"),),
    "next_to_seven": (Step("next", "go_to", 7),),
    "all_to_three": (Step("everyone", "go_to", 3),),
    "open_hands": (Step("everyone", "show_hand"),),
    "joke": (Step("others", "joke"),),
}
