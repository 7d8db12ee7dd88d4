"""Talk at a table: chat and quick reactions. None of it is stored."""

from uno_protocol.base.errors import not_allowed
from uno_protocol.base.text import is_among
from uno_protocol.game.descriptions import REACTIONS
from uno_protocol.messages import Chat, Reaction

from ..players import Player
from ..table import Table


def say(table: Table, player: Player, text: str) -> None:
    _refuse_if_muted(table, player)
    table.tell(Chat(player.name, text))


def react(table: Table, player: Player, key: str) -> None:
    _refuse_if_muted(table, player)
    reaction = REACTIONS[key]
    table.tell(Reaction(player.name, table.seat_of(player), reaction.symbol, reaction.text))


def _refuse_if_muted(table: Table, player: Player) -> None:
    if player.is_display:
        raise not_allowed("A display only shows the table.")
    if is_among(player.name, table.state.muted):
        raise not_allowed(f"You are muted at this table. {table.state.owner} can undo that.")
