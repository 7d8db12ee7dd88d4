"""The page on which rules are saved under a name, and picked again."""

from functools import partial

from uno_protocol import requests as r
from uno_protocol.setup.options import changed

from ...machine import saved_rules
from ..canvas.screen import Screen
from ..state import Entry, Ui
from ..widgets.menu import Item, menu


def open_page(ui: Ui) -> None:
    ui.open(partial(_page, saved=saved_rules.named()))


def _page(ui: Ui, screen: Screen, saved: list[saved_rules.SavedRules]) -> None:
    presenter = ui.presenter
    assert presenter and presenter.session.table
    table = presenter.session.table
    screen.title = "Saved rules"

    def save(name: str) -> None:
        path = saved_rules.save(name, table.rules, table.clock)
        ui.pages.clear()
        presenter.note(f"Saved. To share these rules, send {path}")

    def use(rules: saved_rules.SavedRules) -> None:
        presenter.send(r.Configure(*changed(table.rules, table.clock, rules.with_flags({}))))
        ui.pages.clear()

    entry = Entry("A name", save, help="Rules that already have this name are replaced.")
    items = [
        Item("Save this table's rules…", partial(ui.ask, entry), "As a file that you can share.")
    ]
    if presenter.session.is_owner and not presenter.session.in_match:
        items += [
            Item(f"Play by {each.name}", partial(use, each), str(each.path), id=str(each.path))
            for each in saved
        ]
    menu(ui, screen, screen.body.inset(1).below(1), "saved rules", items)
