"""Random rule sets, written cards included, from a seeded generator."""

from uno_engine.decks.classic import max_seats
from uno_protocol import CustomCard, Rules, Step, UnoError
from uno_protocol.game.custom import EFFECTS, WHAT, WHO, check_card
from uno_protocol.setup.options import OPTIONS


def random_card(random):
    if random.random() < 0.5:
        return CustomCard(effect=random.choice(list(EFFECTS)))
    while True:
        whats = random.choices(list(WHAT), k=random.randint(0, 4))
        steps = [
            Step(random.choice(list(WHO)), w, random.choice(WHAT[w].numbers or [0])) for w in whats
        ]
        card = CustomCard(steps=tuple(steps), text=random.choice([None, "Speak in rhyme."]))
        try:
            check_card(card, "card")
        except UnoError:
            continue
        return card


def random_rules(random):
    return Rules(
        scoring=random.choice(["winner", "lowest", "last_standing"]),
        target=random.choice([0, 0, 100]),
        hand_size=random.choice([1, 2, 3, 7, 7, 10, 20]),
        custom_cards=tuple(random_card(random) for _ in range(random.randint(0, 3))),
        **{name: random.random() < 0.5 for name, option in OPTIONS.items() if option.is_switch},
    )


def random_seats(random, rules):
    return random.randint(2, max_seats(rules))
