"""The owner's pages: the rules and the clock, the cards that the table writes, and the seats."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from uno_protocol import CustomCard
from uno_protocol import requests as r
from uno_protocol.game.custom import card_sentence
from uno_protocol.game.tables import TableInfo
from uno_protocol.setup.options import Option
from uno_protocol.setup.phrases import card_phrase, complete_card, parse_card

from ...model.session import Session
from ...presenter.actions import Action
from ...presenter.presenter import Presenter
from ...presenter.seating import partner_actions, seating_actions
from ...presenter.settings import Setting
from ..canvas import styles
from ..canvas.screen import Screen
from ..canvas.text import wrap
from ..state import Entry, Ui
from ..widgets.acting import do
from ..widgets.menu import Item, menu

_RESTING_SECONDS = 1.5  # without a press, after which a stepped value is sent
_HELP_ROWS = 3


def _seated(ui: Ui) -> tuple[Presenter, TableInfo]:
    assert ui.presenter and ui.presenter.session.table
    return ui.presenter, ui.presenter.session.table


def _page(ui: Ui, screen: Screen, name: str, items: list[Item], prompt: str) -> None:
    """A menu, with the selected item's help in full beneath it."""
    area = screen.body.inset(1).below(screen.body.height > 12)
    extra_rows = len(wrap(prompt, area.width)) - 1
    if 0 < extra_rows <= area.height - 12:
        screen.say(prompt, styles.BOLD)  # which is wrapped, and not cut
        area = area.top(area.height - extra_rows)
    screen.say(prompt)
    current = menu(ui, screen, area.top(area.height - _HELP_ROWS - 1), name, items)
    foot = area.below(area.height - _HELP_ROWS - 1)
    screen.put(foot.x, foot.y, "─" * foot.width, styles.DIM)
    screen.paragraph(foot.below(1), current.help if current else "")


def rules(ui: Ui, screen: Screen) -> None:
    presenter, table = _seated(ui)
    screen.title = f"Rules and clock · {table.rules_name}"
    form, items = presenter.settings(), list[Item]()
    for setting in form:
        if setting.option.info.type == "cards":
            items += _card_items(ui, table, setting.option)
        else:
            items.append(_setting_item(ui, presenter, table, setting))
    differing = ", ".join(each.option.info.title for each in form if each.differs)
    prompt = (
        f"* Changed: {differing}" if differing else "The usual game. A change is marked with *."
    )
    _page(ui, screen, "rules", items, prompt)


def _setting_item(ui: Ui, presenter: Presenter, table: TableInfo, setting: Setting) -> Item:
    option, info = setting.option, setting.option.info

    def adjust(by: int) -> None:
        presenter.adjust({option.name: setting.stepped(by)})
        ui.adjusted_until = ui.now + _RESTING_SECONDS

    entry = Entry(
        info.title,
        lambda text: presenter.configure({option.name: option.parse(text)}),
        help=f"It is {setting.shown} now.",
    )
    # The preset says only where the rules began, so the table's name for them is shown instead.
    name = table.rules_name if setting.is_preset and ui.adjusted_until is None else None
    choice = name.partition(" ")[0] if name else setting.typed
    choice_help = dict(zip(info.choices, info.choice_help, strict=False)).get(choice, "")
    return Item(
        info.title,
        partial(ui.ask, entry) if info.type == "int" else partial(adjust, 1),
        f"{info.help} {choice_help}",
        detail=name or setting.shown,
        adjust=adjust,
        section=info.section,
        marked=setting.differs,
    )


def _cards(table: TableInfo, option: Option) -> tuple[CustomCard, ...]:
    cards = option.value(table.rules, table.clock)
    return cards if isinstance(cards, tuple) else ()


def _card_title(option: Option, index: int) -> str:
    return f"{option.info.title.removesuffix('s')} {index + 1}"


def _card_items(ui: Ui, table: TableInfo, option: Option) -> Iterator[Item]:
    cards = _cards(table, option)
    for index in range(option.info.max or 0):
        card = cards[index] if index < len(cards) else None
        yield Item(
            _card_title(option, index),
            partial(ui.open, partial(_written_card, option=option, index=index)),
            card_sentence(card) if card else option.help,
            detail=card_phrase(card).replace("_", " ") if card else "none",
            section=option.info.section,
            marked=card is not None,
        )


def _written_card(ui: Ui, screen: Screen, option: Option, index: int) -> None:
    presenter, table = _seated(ui)
    screen.title = _card_title(option, index)
    cards = _cards(table, option)

    def put(card: CustomCard | None) -> None:
        presenter.configure(
            {option.name: (*cards[:index], *filter(None, [card]), *cards[index + 1 :])}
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
            for name, text in presenter.session.description.effects.items()
        ),
        Item("No card", partial(put, None), "Takes this card out of the deck."),
    ]
    _page(ui, screen, "card", items, "What does this card do, after its color is picked?")


def seating(ui: Ui, screen: Screen) -> None:
    _actions_page(ui, screen, "Bots, players and the table", seating_actions)


def partners(ui: Ui, screen: Screen) -> None:
    _actions_page(ui, screen, "Your partner", partner_actions)


def _actions_page(
    ui: Ui, screen: Screen, title: str, actions: Callable[[Session], Iterable[Action]]
) -> None:
    presenter, table = _seated(ui)
    screen.title = title

    def choose(action: Action) -> None:
        do(ui, presenter, action)
        if isinstance(action.effect, r.AddBot | r.PickPartner):
            ui.close()

    items = [
        Item(
            each.label,
            partial(choose, each),
            each.help,
            detail=each.detail,
            id=each.name,
            section=each.section,
        )
        for each in actions(presenter.session)
    ]
    _page(ui, screen, title, items, f"At the table: {', '.join(s.name for s in table.seats)}")
