"""Pages that open over a table: the menu, the help, and the question on quitting."""

from functools import partial

from ...machine import files
from ...presenter import menus, words
from ...presenter.actions import Action
from ..canvas import styles
from ..canvas.screen import Screen
from ..canvas.text import wrap
from ..state import Ui
from ..widgets.menu import Item, document, menu
from . import history, named_rules, settings

_KEYS = """\
Enter      do the obvious: agree, play the selected card, draw, call UNO
← → h l    select a card; or click it, and click again to play it
↑ ↓        look at any card: what it does, or why it does not fit
d  k       draw a card; keep the card you drew
u  c       call UNO, before or after your card; catch someone who did not
Space      play the selected card without calling UNO
r y g b    pick a color; the question shows each one's key
a  x  j    take the cards that you are hit with; challenge; jump in
+  -       vote guilty, or not
s  n       while watching: take a bot's seat; be dealt in at the next round
t  e  PgUp chat; the reactions and their keys; the whole log
o          open hands, and the backs of cards
m  Esc  q  menu (accuse, pause, leave); back; quit"""
_KEYS_INDENT = " " * 11

_GAME = (
    "Be first to play all your cards. Match the top card's color, number or symbol, or play a wild "
    "card; otherwise draw. Call UNO when you go down to one card, before someone catches you."
)


def help_page(ui: Ui, screen: Screen) -> None:
    screen.title = "Help"
    paragraphs = [(_GAME, ""), ("", ""), ("Keys", styles.BOLD)]
    area = screen.body.inset(1)
    for key in _KEYS.splitlines():
        paragraphs += [(line, "") for line in wrap(key, area.width - 2, _KEYS_INDENT)]
    if ui.session and (table := ui.session.table):
        paragraphs += [("", ""), ("This table's rules", styles.BOLD)]
        paragraphs += [(f"· {sentence}", "") for sentence in table.summary]
        if line := words.join_line(ui.session):
            paragraphs.append((f"· Others can join with: {line}", ""))
        if others := words.other_addresses(ui.session):
            paragraphs.append((f"· {others}", ""))
        paragraphs += [("", ""), ("This table's cards", styles.BOLD)]
        paragraphs += [(f"· {line}", "") for line in words.card_guide(ui.session.deck)]
    screen.on(("escape", "enter", "?"), ui.close, "back")
    document(ui, screen, area, paragraphs)


def open_menu(ui: Ui) -> None:
    ui.cursors.pop("menu", None)
    ui.open(_menu)


def _menu(ui: Ui, screen: Screen) -> None:
    presenter = ui.presenter
    assert presenter
    session = presenter.session
    screen.title = "Menu"

    def do(action: Action) -> None:
        presenter.do(action)
        ui.pages.clear()

    def item(action: Action) -> Item:
        choice = Item(action.label, partial(do, action), action.help)
        if not action.is_final:
            return choice
        return Item(f"{action.label}…", partial(_ask_to_confirm, ui, choice), action.help)

    def accusing(ui: Ui, screen: Screen) -> None:
        screen.title = "Accuse"
        choices = list(map(item, menus.accusation_actions(session)))
        menu(ui, screen, screen.body.inset(1).below(1), "accuse", choices)
        screen.say("Nobody can be accused just now.")

    def toggle_motion() -> None:
        ui.profile.motion = not ui.profile.motion
        files.save_preferences(motion=ui.profile.motion)

    def toggle_bell() -> None:
        ui.profile.bell = not ui.profile.bell
        files.save_preferences(bell=ui.profile.bell)

    items = [Item("Back to the table", ui.close)]
    if any(menus.accusation_actions(session)):
        items.append(Item("Accuse…", partial(ui.open, accusing), "Someone who broke a rule."))
    items += map(item, menus.table_actions(session))
    if session.is_owner:
        items.append(
            Item(
                "Bots, players and the table…",
                partial(ui.open, settings.seating),
                "Who may sit, and where.",
            )
        )
    items.append(
        Item("Saved rules…", partial(named_rules.open_page, ui), "Keep these, or pick others.")
    )
    items += history.items(ui, presenter)
    bell = f"Turn the bell {'off' if ui.profile.bell else 'on'}"
    items.append(
        Item(bell, toggle_bell, "The bell and the window's title, on your turn.", id="bell")
    )
    motion = f"Turn motion {'off' if ui.profile.motion else 'on'}"
    items.append(Item(motion, toggle_motion, "Cards that move across the table.", id="motion"))
    items.append(Item("Quit", partial(ask_to_quit, ui, "Enter")))
    menu(ui, screen, screen.body.inset(1).below(1), "menu", items)


def _ask_to_confirm(ui: Ui, choice: Item) -> None:
    ui.cursors.pop("confirm", None)
    ui.open(partial(_confirm, choice=choice))


def _confirm(ui: Ui, screen: Screen, choice: Item) -> None:
    screen.title = f"{choice.label}?"
    screen.say(choice.help)
    yes = Item(f"Yes: {choice.label.lower()}", choice.act, key="y")
    menu(ui, screen, screen.body.inset(1).below(1), "confirm", [Item("No", ui.close, key="n"), yes])


def ask_to_quit(ui: Ui, key: str) -> None:
    """Asks if there is anything to lose. Asked again, it quits."""
    if ui.session and menus.ways_out(ui.session) and _quit not in ui.pages:
        ui.cursors.pop("quit", None)
        ui.quit_key = key
        ui.open(_quit)
    else:
        ui.finish("quit")


def _quit(ui: Ui, screen: Screen) -> None:
    assert ui.session
    screen.title = "Quit?"
    screen.say(f"Quit? Press {ui.quit_key} again to quit, or Esc to stay.", styles.ALERT)
    ways = menus.ways_out(ui.session) or {"quit": "Quit"}
    items = [Item(label, partial(ui.finish, way), key=way[0]) for way, label in ways.items()]
    screen.on("y", items[0].act)
    menu(
        ui, screen, screen.body.inset(1).below(1), "quit", [*items, Item("Stay", ui.close, key="n")]
    )
