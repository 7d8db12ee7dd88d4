"""The game in words for people. Every function here is pure.

The server calls these for clients that ask for `describe`. Our own client calls them itself only
when its server is too old to.
"""

from .cards import card_infos, color_infos, side_infos
from .events import OFFENSES, worded_events
from .options import description, released_description
from .pushes import worded_record, worded_table, worded_update
from .summary import rules_name

__all__ = [
    "OFFENSES",
    "card_infos",
    "color_infos",
    "description",
    "released_description",
    "rules_name",
    "side_infos",
    "worded_events",
    "worded_record",
    "worded_table",
    "worded_update",
]
