"""The QR code, read back from the terminal's own screen."""

import subprocess
import sys

import pytest
import zxingcpp
from PIL import Image

from tests.end_to_end.processes import Server, Terminal, eventually

SHADES = {"black": 0, "brightwhite": 255}


def scan(terminal, paper):
    """What a camera makes of the screen, where the terminal's own background has this shade."""
    terminal.read()
    screen = terminal.screen
    picture = Image.new("L", (screen.columns, screen.lines * 2))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            shades = [SHADES.get(cell.bg, paper), SHADES.get(cell.fg, 255 - paper)]
            ground, ink = reversed(shades) if cell.reverse else shades
            picture.putpixel((x, 2 * y), ground if cell.data in " ▄" else ink)
            picture.putpixel((x, 2 * y + 1), ground if cell.data in " ▀" else ink)
    large = picture.resize((picture.width * 4, picture.height * 4), Image.Resampling.NEAREST)
    return [code.text for code in zxingcpp.read_barcodes(large)]


def test_the_hosts_screen_can_be_scanned_on_light_and_dark_or_else_on_a_key(start, lan):
    ada = start(Terminal, "host", "--name=Ada", "--allow-host=uno.test", prefix=lan[0])
    ada.expect(url := "http://192.0.2.1:7108")
    eventually(lambda: scan(ada, 0) == scan(ada, 255) == [url], explain=lambda: ada.text)
    ada.resize(50, 20)
    eventually(lambda: scan(ada, 0) == [])
    ada.press("i")
    eventually(lambda: scan(ada, 0) == [url], explain=lambda: ada.text)
    fetch = """import http.client
        web = http.client.HTTPConnection("192.0.2.1", 7108)
        web.request("GET", "/", headers={"Host": "uno.test"})
        print(web.getresponse().status)""".replace(" " * 8, "")
    assert subprocess.check_output([*lan[1], sys.executable, "-c", fetch]) == b"200\n"


@pytest.mark.parametrize("has_page", [True, False])
def test_the_log_gives_the_pages_address(start, tmp_path, has_page):
    server = start(Server, tmp_path / "data", *["--no-web"] * (not has_page))
    eventually(lambda: "is serving" in server.log.read_text())
    assert (f"http://{server.address}/" in server.log.read_text()) == has_page
