"""Parts that several screens share: menus, scrolling text and panels."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from ..canvas import styles
from ..canvas.screen import Act, Area, Screen
from ..canvas.text import width, wrap
from ..state import Ui


@dataclass
class Item:
    label: str
    act: Act
    help: str = ""
    key: str = ""
    detail: str = ""
    style: str = ""  # of the key's badge
    id: str = ""  # where the label changes or is not unique
    verb: str = ""  # what Enter does with it, where the label does not say
    adjust: Callable[[int], object] | None = None
    section: str = ""  # a heading, shown above the first item that has it
    marked: bool = False

    def __post_init__(self) -> None:
        self.id = self.id or self.label


def menu(
    ui: Ui, screen: Screen, area: Area, name: str, items: Sequence[Item], default: int = 0
) -> Item | None:
    """The selection follows an item, not its place, so a list can change under it."""
    if not items:
        return None
    ids = [item.id for item in items]
    index = ids.index(ui.cursors[name]) if ui.cursors.get(name) in ids else default
    current = items[index]

    def step(by: int) -> None:
        ui.cursors[name] = ids[(index + by) % len(ids)]

    def pick(item: Item) -> None:
        ui.cursors[name] = item.id
        item.act()

    verb = current.verb or (current.label.lower() if len(items) == 1 else "choose")
    screen.on("enter", partial(pick, current), verb)
    for item in items:
        if item.key:
            screen.on(item.key, item.act)
    if len(items) > 1:
        screen.hint("↑↓", "select")
    if current.adjust:
        screen.hint("←→", "change")
    for keys, by in ((("left", "h"), -1), (("right", "l"), 1)):
        screen.on(keys, partial(current.adjust or step, by))
    screen.on(("up", "k", "scroll-up", "s-tab"), partial(step, -1))
    screen.on(("down", "j", "scroll-down", "tab"), partial(step, 1))
    screen.say(current.help)
    rows = _with_headings(items)
    first = max(min(rows.index(current) - area.height // 2, len(rows) - area.height), 0)
    keyed = any(item.key for item in items)
    column = max([min(width(item.label), 32) for item in items if item.detail] or [0]) + 2
    for y, row in enumerate(rows[first : first + area.height], area.y):
        if isinstance(row, str):
            screen.put(area.x, y, f"── {row} ".ljust(min(area.width - 2, 44), "─"), styles.DIM)
            continue
        item = row
        style = styles.CHOSEN if item is current else styles.BOLD * item.marked
        x = screen.put(area.x, y, "▶ " if item is current else "  ", styles.BOLD)
        screen.put(area.x + 1, y, "*" * item.marked, styles.BOLD)
        if keyed:
            x = screen.put(x, y, f" {item.key or ' '} ", item.style or styles.BOLD) + bool(
                item.style
            )
        room = area.right - x - 1
        screen.put(x, y, f" {item.label} ", style, min(column, room) if item.detail else room)
        ink = styles.BOLD if item.marked else "" if item is current else styles.DIM
        screen.put(x + column + 1, y, item.detail, ink, room - column - 1)
        screen.on_click(Area(area.x, y, area.width, 1), partial(pick, item))
    _more(screen, area, first > 0, first + area.height < len(rows))
    return current


def _with_headings(items: Sequence[Item]) -> list[Item | str]:
    rows: list[Item | str] = []
    for section, group in groupby(items, lambda item: item.section):
        rows += [*filter(None, [section]), *group]
    return rows


def _more(screen: Screen, area: Area, above: bool, below: bool) -> None:
    if above:
        screen.put(area.right - 1, area.y, "▲", styles.BOLD)
    if below:
        screen.put(area.right - 1, area.bottom - 1, "▼", styles.BOLD)


def scrolled(ui: Ui, screen: Screen, area: Area, rows: int) -> range:
    """Offers the keys to scroll through so many rows, and gives those that show."""
    last = max(rows - area.height, 0)
    first = min(ui.scroll.get("page", 0), last)

    def scroll(by: int) -> None:
        ui.scroll["page"] = min(max(first + by, 0), last)

    if last:
        if "up" not in screen.keys:
            screen.hint("↑↓", "scroll")
        screen.on(("up", "scroll-up"), partial(scroll, -1))
        screen.on(("down", "scroll-down"), partial(scroll, 1))
        _more(screen, area, first > 0, first < last)
    return range(first, min(first + area.height, rows))


def document(ui: Ui, screen: Screen, area: Area, paragraphs: Iterable[tuple[str, str]]) -> None:
    """Wrapped paragraphs, each with its style."""
    lines = [
        (line, style) for text, style in paragraphs for line in wrap(text, area.width - 2, "  ")
    ]
    for y, row in enumerate(scrolled(ui, screen, area, len(lines)), area.y):
        screen.put(area.x, y, *lines[row])


def question(
    ui: Ui, screen: Screen, side: Area, title: str, text: str, items: list[Item], default: int
) -> Area:
    """A box at the foot of the side area. Gives what is left above it."""
    lines = wrap(text, side.width - 4) if text else []
    if len(lines) + len(items) + 2 > side.height:
        lines = []
    rest, inside = panel(screen, side, title, len(lines) + len(items), heavy=True)
    if lines:
        inside = screen.paragraph(inside, text)
    menu(ui, screen, inside, "question", items, default)
    keys = [item.key for item in items]
    if len(keys) > 1:
        screen.hint("/".join(keys) if len(keys) <= 4 else f"{keys[0]}-{keys[-1]}", "pick")
    return rest


def panel(
    screen: Screen, side: Area, title: str, rows: int, *, heavy: bool = False
) -> tuple[Area, Area]:
    """Gives what is left above the panel, and its inside. With little room it has no frame."""
    if side.height < min(rows, 4) + 2:
        screen.ground(side, styles.PLATE)
        return side.top(0), side._replace(x=side.x + 1, width=side.width - 1)
    rest = side.top(max(side.height - rows - 2, 0))
    screen.ground(side.below(rest.height), styles.PLATE)
    return rest, screen.box(side.below(rest.height), styles.GOLD, title=title, heavy=heavy)
