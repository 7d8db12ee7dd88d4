"""Making moves: the keys, and the questions of color and target. Only listed moves are offered."""

from functools import partial

from uno_protocol import Move
from uno_protocol.base.text import counted

from ...model.board import Board
from ...model.session import Session
from ...presenter import choosing, words
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..state import Choosing, Ui
from .hand import Hand
from .menu import Item, question

DOUBLE_PRESS_SECONDS = 0.45

_KEYS = {
    "draw": ("d",),
    "pass": ("k", "d", "p"),
    "accept": ("a", "d"),
    "challenge": ("x", "c"),
    "laugh": ("y",),
}


class Turn:
    """What the player can do with the board as it stands."""

    def __init__(self, ui: Ui, session: Session, board: Board) -> None:
        self.ui, self.session, self.board, self.view = ui, session, board, board.view
        view = board.view
        self.state = ui.choosing if ui.choosing.turn == view.turn else Choosing(view.turn)
        self.playable = choosing.playable_cards(view)
        # Off turn, the arrows only look through the hand.
        self.reach = self.playable or (
            [] if session.my_turn else words.in_order(list({*view.hand}))
        )
        chosen = self.state.card
        self.selected = chosen if chosen in self.reach else choosing.suggested_card(view)

    def hand(self) -> Hand:
        fresh = [self.view.drawn] if self.view.drawn else self.session.fresh_cards
        return Hand(
            self.view.hand, self.playable, self.session.my_turn, self.selected, fresh, self.click
        )

    # Acts.

    def select(self, card: str) -> None:
        self.ui.choosing = Choosing(self.view.turn, card)

    def step(self, by: int) -> None:
        at = self.reach.index(self.selected) + by if self.selected in self.reach else min(by, 0)
        self.select(self.reach[at % len(self.reach)])

    def click(self, card: str) -> None:
        if card == self.selected and card in self.playable:
            self.play(calls=not self.ui.profile.manual_uno)
        elif card in self.reach:
            self.select(card)
        else:
            self.ui.tell(f"{words.card_name(card)} can't be played now.", 2)

    def play(self, *, calls: bool) -> None:
        if self.ui.now >= self.ui.deaf_until:
            self.narrow([move for move in self.view.moves if move.card == self.selected], calls)

    def narrow(self, moves: list[Move], calls: bool) -> None:
        if choosing.open_question(moves):
            self.ui.choosing = Choosing(self.view.turn, self.selected, moves, calls)
            self.ui.cursors.pop("question", None)
        else:
            self.make(moves[0], calls=calls)

    def make(self, move: Move, *, calls: bool = False) -> None:
        ui = self.ui
        if move.is_call:
            self.session.move(move)
            ui.hush(DOUBLE_PRESS_SECONDS)
        elif ui.now >= ui.deaf_until and not self.session.moving:
            self.session.move(move, uno=calls or ui.uno_armed)
            ui.choosing, ui.uno_armed = Choosing(), ui.uno_armed and move.kind != "play"
            ui.cursors.pop("question", None)
            ui.hush(DOUBLE_PRESS_SECONDS)

    def arm(self) -> None:
        self.ui.uno_armed = True
        self.ui.tell("UNO! It will be called with your next card, if that leaves you one.", 2)

    # Keys.

    def offer_calls(self, screen: Screen) -> None:
        for move in choosing.of_kind(self.view, "uno"):
            screen.say("One card left: call UNO before someone catches you!", styles.ALERT)
            screen.on(("enter", "u"), partial(self.make, move), "call UNO")
        for move in choosing.of_kind(self.view, "catch")[:1]:
            name = self.board.names[move.target or 0]
            screen.on("c", partial(self.make, move), f"catch {name}")
            if not self.session.my_turn:
                screen.say(f"{name} has not called UNO. Press c to catch them!", styles.CALL)

    def offer(self, screen: Screen, side: Area, draw_pile: Area | None) -> Area:
        """Offers the decision's keys. Gives what its question leaves of the side area."""
        view = self.view
        if self.session.my_turn:
            side = self._offer_decision(screen, side)
            for move in choosing.of_kind(view, "draw", "accept") if draw_pile else ():
                assert draw_pile
                screen.on_click(draw_pile, partial(self.make, move))
        elif self.selected in self.playable:
            screen.say(f"You can jump in with {words.card_name(view.top)}: press j.", styles.CALL)
            if self.state.moves:
                side = self._ask_way(screen, side, self.state.moves)
            screen.on("j", partial(self.play, calls=not self.ui.profile.manual_uno), "jump in")
        if self.reach:
            screen.on(("left", "h"), partial(self.step, -1))
            screen.on(("right", "l", "tab"), partial(self.step, 1))
        if view.hand:
            near = len(view.hand) == 2 and not self.ui.uno_armed
            screen.on("u", self.arm, "UNO" if near else "")
        return side

    def _offer_decision(self, screen: Screen, side: Area) -> Area:
        view = self.view
        ways = self.state.moves or choosing.of_kind(view, "color")
        if ways:
            return self._ask_way(screen, side, ways)
        screen.say(words.decision(view) + " UNO is ready." * self.ui.uno_armed, styles.YOUR_TURN)
        others = [move for move in view.moves if not (move.card or move.is_call)]
        if not self.playable and (len(others) > 1 or others[0].kind != "draw"):
            return self._ask_among(screen, side, others)
        if self.selected:
            calls = not self.ui.profile.manual_uno
            verb = "discard" if view.phase == "discard" else "play"
            uno = " + UNO" if len(view.hand) == 2 and (calls or self.ui.uno_armed) else ""
            label = f"{verb} {words.card_name(self.selected)}{uno}"
            screen.on("enter", partial(self.play, calls=calls), label)
            screen.on(" ", partial(self.play, calls=False))
            if len(self.playable) > 1:
                screen.hint("←→", "select")
        for number, move in enumerate(others, 1):
            label = "draw" if move.kind == "draw" and not view.pending_draw else self._name(move)
            keys = _KEYS.get(move.kind, (str(number),))
            screen.on(keys if self.selected else ("enter", *keys), partial(self.make, move), label)
        return side

    def _name(self, move: Move) -> str:
        return words.move_name(move, self.view, self.board.names)

    def _ask_among(self, screen: Screen, side: Area, moves: list[Move]) -> Area:
        view = self.view
        items = []
        for number, move in enumerate(moves, 1):
            key = (
                "n"
                if view.phase == "joke" and move.kind == "pass"
                else _KEYS.get(move.kind, (str(number),))[0]
            )
            items.append(Item(self._name(move).capitalize(), partial(self.make, move), key=key))
        default = next((index for index, move in enumerate(moves) if move.kind == "pass"), 0)
        title, text = words.card_name(view.top), ""
        if view.phase == "joke":
            title, text = "A joke", "Listen to it, and be honest."
        elif any(move.kind == "challenge" for move in moves):
            color = self.session.covered_color or "the old color"
            text = f"If they held {color}, they draw instead. If not, a challenge costs you 2 more."
        side = question(self.ui, screen, side, title, text, items, default)
        for move in moves:
            screen.on(_KEYS.get(move.kind, ()), partial(self.make, move))
        return side

    def _ask_way(self, screen: Screen, side: Area, moves: list[Move]) -> Area:
        view, asked = self.view, choosing.open_question(moves) or "color"
        best = choosing.suggested(view, moves)
        items: list[Item] = []
        default = 0
        for answer, left in choosing.answers(moves, asked).items():
            default = len(items) if best in left else default
            act = partial(self.narrow, left, self.state.calls)
            if isinstance(answer, int):
                count = counted(view.counts[answer], "card")
                items.append(
                    Item(self.board.names[answer], act, key=str(len(items) + 1), detail=count)
                )
            else:
                held = f"you hold {choosing.held(view, answer)}"
                style = f"{styles.of_color(answer)} bold"
                items.append(
                    Item(answer.capitalize(), act, key=answer[0], detail=held, style=style)
                )
        title = "Pick a color" if asked == "color" else "Pick a player"
        card = f" for your {words.card_name(best.card)}" if best.card else " to open with"
        screen.say(f"{title}{card}.{' UNO is ready.' * self.ui.uno_armed}", styles.YOUR_TURN)
        side = question(self.ui, screen, side, title, "", items, default)
        if self.state.moves:
            screen.on("escape", partial(self.select, best.card or ""), "back")
        return side
