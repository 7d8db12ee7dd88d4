"""The checks of how a client reads and plays, and all the checks in the order shown."""

from collections.abc import Iterable, Iterator

import trio
from msgspec.structs import replace

from uno_engine.core.state import Discards, Drawn, Evidence, Joke, OpeningColor, Respond, Turn
from uno_protocol.wire.frames import Map, pack_frame

from ...tables.actions import play
from ..client_process import Failed
from .arriving import ChangedRules, EmptyLobby, NameTaken, OtherTable, Replaced
from .plain_match import CLIENT, OPPONENT, PlainMatch

_STRANGE_CARDS = {
    "wild-storm": {
        "name": "Wild Storm",
        "symbol": "Storm",
        "points": 60,
        "help": "All take shelter.",
    },
    "purple-11": {
        "name": "purple 11",
        "symbol": "11",
        "points": 11,
        "help": "A number.",
        "color": "purple",
    },
}
_STRANGE_OPTION = {
    "key": "storms",
    "group": "rules",
    "title": "Storms",
    "help": "When they come.",
    "type": "dates",
    "default": [],
}

_PAUSE_SECONDS = 0.5

# Their keys are names, not fields.
_MAPS_OF_MAPS = ("cards", "colors")
_LEFT_ALONE = ("moves", "presets", "effects", "offenses", "default")


class SplitFrames(PlainMatch):
    name = "reads frames that come in pieces"
    section = "Frames"

    def pieces(self, frames: list[bytes]) -> Iterator[tuple[bytes, float]]:
        for frame in frames:
            middle = 4 + len(frame) // 3
            for piece in (frame[:1], frame[1:4], frame[4:middle], frame[middle:]):
                yield piece, 0.015


class JoinedFrames(PlainMatch):
    name = "reads frames that come together"
    section = "Frames"

    def pieces(self, frames: list[bytes]) -> Iterable[tuple[bytes, float]]:
        chat = pack_frame({"type": "chat", "name": "Referee", "text": "Two frames, one write."})
        return [((chat if self.host.table.live else b"") + b"".join(frames), 0)]


class LargeFrame(PlainMatch):
    name = "reads a large frame"
    section = "Limits"

    def rewrite_message(self, frame: Map) -> Iterable[Map]:
        if frame["type"] == "table" and frame["table"]["status"] == "playing":
            frame["table"]["summary"] += ["This line is here to make the frame large."] * 5000
        return [frame]


class UnknownFields(PlainMatch):
    name = "ignores unknown fields"
    clue = "added_later"
    section = "How the protocol grows"

    def rewrite_message(self, frame: Map) -> Iterable[Map]:
        self._extend(frame)
        return [frame]

    def _extend(self, value: object) -> None:
        if isinstance(value, dict):
            for key, item in value.items():
                if key in _MAPS_OF_MAPS and isinstance(item, dict):
                    self._extend(list(item.values()))
                elif key not in _LEFT_ALONE:
                    self._extend(item)
            value["added_later"] = {"any": [1, "thing", None, True]}
        elif isinstance(value, list):
            for item in value:
                self._extend(item)


class UnknownEvents(PlainMatch):
    name = "ignores unknown events"
    clue = "confetti"
    section = "How the protocol grows"

    def rewrite_message(self, frame: Map) -> Iterable[Map]:
        if frame["type"] == "update":
            frame["events"].insert(
                0, {"kind": "confetti", "colors": 4} | self.worded(text="Confetti falls")
            )
        return [frame]


class UnknownMessages(PlainMatch):
    name = "ignores unknown messages"
    clue = "weather"
    section = "How the protocol grows"

    def rewrite_message(self, frame: Map) -> Iterable[Map]:
        news = {"type": "weather", "outlook": "sunny"}
        return [frame] if frame["type"] in ("info", "welcome", "error") else [news, frame]


class WholeMoves(PlainMatch):
    name = "sends a move back with all its fields"
    clue = "keep me"
    section = "How the protocol grows"

    def rewrite_message(self, frame: Map) -> Iterable[Map]:
        for move in frame["view"]["moves"] if frame["type"] == "update" else ():
            move["added_later"] = "keep me"
        return [frame]

    def rewrite_request(self, frame: Map) -> Iterable[Map]:
        if isinstance(move := frame.get("move"), dict) and move.get("added_later") != "keep me":
            self.fault = "Its move lacked a field that the listed move had."
        return [frame]


class UnknownValues(PlainMatch):
    name = "puts up with a new phase, card, move kind and error code"
    clue = "storm"
    section = "How the protocol grows"
    _strange_turn = -1

    async def play(self) -> None:
        await self.wait_for_client()
        self._strange_turn = self.set_position(Turn(CLIENT), "blue-5", "blue").turn
        play.publish(self.host.table, [])
        await self.wait_for_client()
        await super().play()

    def rewrite_message(self, frame: Map) -> Iterable[Map]:
        if frame["type"] == "update" and frame["view"]["turn"] == self._strange_turn:
            shelter = {"kind": "shelter"} | self.worded(label="Take shelter")
            frame["view"] |= {"phase": "storm", "top": "wild-storm", "moves": [shelter]}
            frame["view"]["hand"].append("purple-11")
        if "cards" in frame:
            frame["cards"] |= _STRANGE_CARDS
            frame["colors"]["purple"] = {"name": "purple", "letter": "P", "rgb": "#8e44ad"}
        if frame["type"] == "description":
            frame["options"].append(_STRANGE_OPTION)
        if frame.get("code") == "stale":
            frame |= {"code": "blown_away", "message": "An error code from a later release."}
        return [frame]

    def rewrite_request(self, frame: Map) -> Iterable[Map]:
        if isinstance(move := frame.get("move"), dict) and move.get("kind") == "shelter":
            play.time_out(self.host.table, CLIENT)
            frame = frame | {"move": {"kind": "draw"}}
        return [frame]


class EveryPhase(PlainMatch):
    name = "moves in every phase"
    section = "Phases"
    rules = replace(PlainMatch.rules, target=500)

    async def play(self) -> None:
        await self.wait_for_client()
        scenes = (
            (OpeningColor(CLIENT), "wild", None),
            (Drawn(CLIENT, "red-2"), "red-5", "red"),
            (Respond(CLIENT, 4, "wild-draw4", Evidence(["blue-7"], False)), "wild-draw4", "blue"),
            (Discards([0, 2]), "wild-custom1", "blue"),
            (Joke([CLIENT], []), "wild-custom1", "blue"),
            (Turn(CLIENT), "green-5", "green"),
        )
        for decision, top, color in scenes:
            match = self.set_position(decision, top, color)
            if isinstance(decision, Respond):
                match.player = OPPONENT
            if isinstance(decision, Turn):  # with a catch among the moves
                match.hands[OPPONENT], match.uncalled = ["blue-7"], {OPPONENT: match.turn - 1}
            play.publish(self.host.table, [])
            await self.wait_for_client()
        self.end_round()
        await self.next_round()
        self.move_opponent()
        await self.wait_for_client()
        self.match.scores[OPPONENT] = self.rules.target


class Paused(PlainMatch):
    name = "sends nothing while it is waited for but has no moves"
    section = "Moves"
    _paused_turn = -1

    async def play(self) -> None:
        await self.wait_for_client()
        self._paused_turn = self.set_position(Turn(CLIENT), "red-5", "red").turn
        play.set_paused(self.host.table, True)
        await trio.sleep(_PAUSE_SECONDS)
        self._paused_turn = -1
        play.set_paused(self.host.table, False)
        await super().play()

    def rewrite_request(self, frame: Map) -> Iterable[Map]:
        if frame.get("type") == "move" and frame.get("turn") == self._paused_turn:
            self.fault = "It moved while the table was paused. Go by moves, and not by waiting."
        return [frame]


class LateMove(PlainMatch):
    name = "carries on after a move that came too late"
    section = "Stale moves"

    def rewrite_request(self, frame: Map) -> Iterable[Map]:
        if frame.get("type") == "move" and self.moves_sent == 1:
            play.time_out(self.host.table, CLIENT)
        return [frame]


class DroppedConnection(PlainMatch):
    name = "comes back after a dropped connection"
    section = "Resuming"
    required = False

    async def play(self) -> None:
        await self.wait_for_client()
        player = self.player
        assert player
        old = player.connection
        self.proxies[-1].cut()
        self.move_opponent()

        def is_back() -> bool:
            self.raise_fault()
            return player.connection not in (old, None)

        if not await self.host.until(is_back, self.seconds):
            raise Failed(f"It did not say hello with its token within {self.seconds:g} s.")
        await super().play()


CHECKS: list[type[PlainMatch]] = [
    PlainMatch,
    OtherTable,
    ChangedRules,
    SplitFrames,
    JoinedFrames,
    LargeFrame,
    UnknownFields,
    UnknownEvents,
    UnknownMessages,
    UnknownValues,
    WholeMoves,
    EveryPhase,
    Paused,
    LateMove,
    Replaced,
    DroppedConnection,
    NameTaken,
    EmptyLobby,
]
