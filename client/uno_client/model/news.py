"""What has happened and has not been told yet. The presenter puts it into words."""

from dataclasses import dataclass

from uno_protocol.game.tables import TableInfo
from uno_protocol.messages import Accusation, Chat, Description

from .board import Board


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class TableChanged:
    old: TableInfo
    new: TableInfo
    description: Description


@dataclass(frozen=True)
class VoteChanged:
    accusation: Accusation
    names: list[str]
    offenses: dict[str, str]


@dataclass(frozen=True)
class LeftTable:
    pass


# A board stands for the update that it was made from.
News = Note | Chat | Board | TableChanged | VoteChanged | LeftTable
