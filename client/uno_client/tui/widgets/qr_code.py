"""The QR code of the server's page, beside the waiting room or on a page of its own."""

from functools import lru_cache, partial

from ..canvas.screen import Area, Screen
from ..state import Ui

_MARGIN = 2  # modules of white around it
# The blocks are the light modules, so that it is also right on a dark terminal without color.
_INK = "bg:ansiblack fg:ansiwhite"
# By whether a cell's upper and lower modules are dark. A reversed space leaves no gap between
# lines, as a full block does in some fonts.
_CELLS = {
    (0, 0): (" ", f"{_INK} reverse"),
    (0, 1): ("▀", _INK),
    (1, 0): ("▄", _INK),
    (1, 1): (" ", _INK),
}


@lru_cache(maxsize=2)
def _rows(url: str) -> list[list[tuple[str, str]]]:
    import segno  # slow to import, and often not needed

    modules = [list(row) for row in segno.make_qr(url, error="L").matrix_iter(border=_MARGIN)]
    modules.append(modules[0])  # their number is odd
    pairs = zip(modules[::2], modules[1::2], strict=True)
    return [[_CELLS[cell] for cell in zip(*pair, strict=True)] for pair in pairs]


def _fits(screen: Screen, url: str, width: int, height: int) -> bool:
    return screen.unicode and len(_rows(url)[0]) <= width and len(_rows(url)) <= height


def _draw(screen: Screen, left: int, top: int, url: str) -> None:
    for y, row in enumerate(_rows(url), top):
        for x, cell in enumerate(row, left):
            screen.put(x, y, *cell)


def qr_beside(ui: Ui, screen: Screen, area: Area, url: str, keep: int) -> Area:
    """At the right, if that leaves `keep` columns, and else on a key. Gives what is left."""
    if not _fits(screen, url, area.width - keep - 1, area.height):
        screen.on("i", partial(ui.open, partial(_page, url=url)), "QR code")
        return area
    width = len(_rows(url)[0])
    _draw(screen, area.right - width, area.y, url)
    return area._replace(width=area.width - width - 1)


def _page(ui: Ui, screen: Screen, url: str) -> None:
    screen.title = "Join on a phone"
    screen.say(f"Scan this, or open {url}")
    screen.on(("escape", "enter", "i"), ui.close, "back")
    body = screen.body
    if _fits(screen, url, body.width, body.height):
        rows = _rows(url)
        left, top = (body.width - len(rows[0])) // 2, (body.height - len(rows)) // 2
        _draw(screen, left, body.y + top, url)
    else:
        needs = "a larger window" if screen.unicode else "a terminal with Unicode"
        screen.paragraph(body.inset(1, 1), f"The QR code needs {needs}. The page is at {url}")
