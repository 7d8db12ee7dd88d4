"""Displays, which are told what a spectator is told, but are not among a table's people."""

from uno_protocol import UnoError

from ...config import limits
from ..players import Player
from ..table import Table
from . import play


def show(table: Table, display: Player) -> None:
    if display not in table.displays and len(table.displays) >= limits.DISPLAYS:
        raise UnoError("table_full", f"This table is on {limits.DISPLAYS} displays.")
    table.displays.add(display)
    display.table_id = table.state.id
    table.changed()
    if table.live and display.connection:
        play.catch_up(table, display.connection)


def stop_showing(table: Table, display: Player) -> None:
    table.displays.remove(display)
    display.table_id = None
    table.changed()
