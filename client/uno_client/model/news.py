"""What has happened and has not been told yet. The presenter puts it into words."""

from dataclasses import dataclass

from uno_protocol.events import Event
from uno_protocol.messages import Accusation, Chat, Description, LobbyChat, Reaction, Table

from .board import Board


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class TableChanged:
    old: Table
    new: Table
    description: Description


@dataclass(frozen=True)
class VoteChanged:
    accusation: Accusation
    names: list[str]
    offenses: dict[str, str]


@dataclass(frozen=True)
class CaughtUp:
    events: list[Event]  # that were missed


@dataclass(frozen=True)
class LeftTable:
    pass


# A board stands for the update that it was made from.
News = (
    Note | Chat | LobbyChat | Reaction | Board | CaughtUp | TableChanged | VoteChanged | LeftTable
)
