"""The owner's pages: the rules and the clock, the cards that the table writes, and the seats."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from uno_protocol import CustomCard
from uno_protocol import requests as r
from uno_protocol.decks.extras import WILD_CUSTOM
from uno_protocol.game.custom import EFFECTS, card_sentence
from uno_protocol.game.tables import TableInfo
from uno_protocol.setup.options import OPTIONS, Option
from uno_protocol.setup.phrases import card_phrase, complete_card, parse_card

from ...presenter import menus
from ...presenter.actions import Action
from ...presenter.presenter import Presenter
from ..canvas import styles
from ..canvas.screen import Screen
from ..state import Entry, Ui
from ..widgets.menu import Item, menu

_STEPS = {"target": 50, "turn_seconds": 5, "bank_seconds": 5, "bot_delay": 0.25}
_HELP_ROWS = 3


def _seated(ui: Ui) -> tuple[Presenter, TableInfo]:
    assert ui.presenter and ui.presenter.session.table
    return ui.presenter, ui.presenter.session.table


def _page(ui: Ui, screen: Screen, name: str, items: list[Item], prompt: str) -> None:
    """A menu, with the selected item's help in full beneath it."""
    screen.say(prompt)
    area = screen.body.inset(1).below(screen.body.height > 12)
    current = menu(ui, screen, area.top(area.height - _HELP_ROWS - 1), name, items)
    foot = area.below(area.height - _HELP_ROWS - 1)
    screen.put(foot.x, foot.y, "─" * foot.width, styles.DIM)
    screen.paragraph(foot.below(1), current.help if current else "")


def rules(ui: Ui, screen: Screen) -> None:
    presenter, table = _seated(ui)
    screen.title = "Rules and clock"
    items = []
    for option in OPTIONS.values():
        if option.name == "custom_cards":
            items += [_card_item(ui, table, index) for index in range(len(WILD_CUSTOM))]
        else:
            items.append(_option_item(ui, presenter, table, option))
    _page(ui, screen, "rules", items, "Changes apply at once, and everyone agrees again.")


def _option_item(ui: Ui, presenter: Presenter, table: TableInfo, option: Option) -> Item:
    value = option.show(table.rules, table.clock)
    choices = ("no", "yes") if option.is_switch else option.info.choices

    def set_to(text: str) -> None:
        presenter.configure({option.name: option.parse(text)})

    def adjust(by: int) -> None:
        if choices:
            set_to(choices[((choices.index(value) if value in choices else 0) + by) % len(choices)])
        else:
            with suppress(ValueError):  # at the end of its range
                set_to(f"{max(float(value) + by * _STEPS.get(option.name, 1), 0):g}")

    entry = Entry(
        option.info.title + " (seconds)" * option.is_time, set_to, help=f"It is {value} now."
    )
    act = partial(adjust, 1) if choices else partial(ui.ask, entry)
    detail = value.replace("_", " ") + " s" * option.is_time
    return Item(option.info.title, act, option.help, detail=detail, adjust=adjust)


def _card_item(ui: Ui, table: TableInfo, index: int) -> Item:
    cards = table.rules.custom_cards
    card = cards[index] if index < len(cards) else None
    return Item(
        f"Custom card {index + 1}",
        partial(ui.open, partial(_custom_card, index=index)),
        card_sentence(card)
        if card
        else "A wild card with a ready-made rule, or one that you write.",
        detail=card_phrase(card).replace("_", " ") if card else "none",
    )


def _custom_card(ui: Ui, screen: Screen, index: int) -> None:
    presenter, table = _seated(ui)
    screen.title = f"Custom card {index + 1}"
    cards = table.rules.custom_cards

    def put(card: CustomCard | None) -> None:
        presenter.configure(
            {"custom_cards": (*cards[:index], *filter(None, [card]), *cards[index + 1 :])}
        )
        ui.close()

    old = cards[index] if index < len(cards) else CustomCard()

    def with_old_words(phrase: str) -> CustomCard:
        card = parse_card(phrase)
        return replace(card, text=card.text or old.text)

    steps = Entry(
        "Steps",
        lambda text: put(with_old_words(text)),
        card_phrase(replace(old, text=None)) if old.steps else "",
        "For example: others draw 2, next skips. Tab completes.",
        complete=complete_card,
        preview=lambda text: card_sentence(with_old_words(text)),
    )
    in_words = Entry(
        "Rule",
        lambda text: put(parse_card(f'{card_phrase(replace(old, text=None))} "{text}"')),
        old.text or "",
        "For example: speak in rhyme until your next turn",
    )
    items = [
        Item("Write its steps…", partial(ui.ask, steps), "Who does what. The server enforces it."),
        Item(
            "Write a rule in words…",
            partial(ui.ask, in_words),
            "Anything at all, beside any steps. The table settles a breach by vote, for two cards.",
        ),
        *(
            Item(
                name.replace("_", " ").capitalize(),
                partial(put, CustomCard(effect=name, text=old.text)),
                text,
            )
            for name, text in EFFECTS.items()
        ),
        Item("No card", partial(put, None), "Takes this card out of the deck."),
    ]
    _page(ui, screen, "card", items, "What does this card do, after its color is picked?")


def seating(ui: Ui, screen: Screen) -> None:
    presenter, table = _seated(ui)
    screen.title = "Bots and players"

    def do(action: Action) -> None:
        presenter.do(action)
        if isinstance(action.effect, r.AddBot):
            ui.close()

    actions = menus.seating_actions(presenter.session)
    items = [Item(each.label, partial(do, each), each.help, id=each.name) for each in actions]
    _page(ui, screen, "seating", items, f"At the table: {', '.join(s.name for s in table.seats)}")
