"""The vocabulary of the UNO protocol, and its codec.

Public: the names below, and the classes in the modules `events`, `messages` and `requests`.
"""

from . import events, messages, requests
from .cards import color_of, face_of
from .custom import CustomCard, Step
from .errors import UnoError
from .messages import Update
from .moves import Move
from .rules import Clock, Rules
from .view import View

__all__ = [
    "Clock",
    "CustomCard",
    "Move",
    "Rules",
    "Step",
    "UnoError",
    "Update",
    "View",
    "color_of",
    "events",
    "face_of",
    "messages",
    "requests",
]
