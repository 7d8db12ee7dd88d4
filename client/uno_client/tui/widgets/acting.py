"""Doing an action that may need a typed line first, and the keys and the look of reactions."""

from functools import partial

from ...presenter import menus
from ...presenter.actions import Action, Ask
from ...presenter.presenter import Presenter
from ..canvas import styles
from ..canvas.screen import Screen
from ..state import Entry, Ui
from .menu import Item, menu

_REACTION_KEYS = ")*(.!,"  # no move ever has one of these


def do(ui: Ui, presenter: Presenter, action: Action) -> None:
    if isinstance(asked := action.effect, Ask):
        ui.ask(
            Entry(asked.what, lambda text: presenter.send(asked.request(text)), help=action.help)
        )
    else:
        presenter.do(action)


def reaction_keys(presenter: Presenter) -> dict[str, Action]:
    return dict(zip(_REACTION_KEYS, menus.reaction_actions(presenter.session), strict=False))


def offer_reactions(ui: Ui, screen: Screen, presenter: Presenter) -> None:
    for key, action in (keys := reaction_keys(presenter)).items():
        screen.on(key, partial(presenter.do, action))
    if keys:
        screen.on("e", partial(ui.open, _reactions), "react")


def _reactions(ui: Ui, screen: Screen) -> None:
    presenter = ui.presenter
    assert presenter
    screen.title = "React"
    screen.say("These keys also work at the table, without this list.")

    def react(action: Action) -> None:
        presenter.do(action)
        ui.close()

    items = [
        Item(action.label, partial(react, action), key=key, detail=action.detail * screen.unicode)
        for key, action in reaction_keys(presenter).items()
    ]
    menu(ui, screen, screen.body.inset(1).below(1), "reactions", items)


def reaction(ui: Ui, screen: Screen, name: str) -> tuple[str, str] | None:
    """The words and the style to show at this person's seat."""
    showing = menus.reaction_of(ui.session, name, ui.now) if ui.session else None
    if showing is None:
        return None
    said, left = showing
    screen.redraw_in(left)
    return f"{said.symbol} {said.text}" if screen.unicode else said.text, styles.CALL
