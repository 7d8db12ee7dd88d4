"""The presenter's turn as keys, clicks and questions."""

from functools import partial

from ...model.board import Board
from ...presenter.actions import Action
from ...presenter.presenter import Presenter
from ...presenter.turn import Question, Turn
from ..canvas import styles
from ..canvas.screen import Area, Screen
from ..state import Ui
from .hand import Hand
from .menu import Item, question

DOUBLE_PRESS_SECONDS = 0.45

# By kind of move. No letter stands for two moves that another player's move could swap, so that a
# key that comes too late does nothing. `Controls._keys` adds the other uses of `d`.
_KEYS = {
    "draw": ("d",),
    "pass": ("k", "p"),
    "accept": ("a",),
    "challenge": ("x",),
    "laugh": ("y",),
    "uno": ("enter", "u"),
    "catch": ("c",),
}
_NEVER_A_COLOR = ("c", "u", "q")  # they catch, call and quit while a color is being picked


class Controls:
    """For one frame."""

    def __init__(self, ui: Ui, presenter: Presenter, turn: Turn, board: Board) -> None:
        self.ui, self.presenter, self.turn, self.view = ui, presenter, turn, board.view
        self.deck, self.could_just_draw = board.deck, board.could_just_draw
        self.playable = {action.card: action for action in turn.cards if action.card}
        self.held = self.deck.in_order({*self.view.hand})
        self.reach = list(self.playable) or self.held  # with nothing to play, the arrows only look
        suggested = turn.suggested.card if turn.suggested else None
        self.selected = ui.selected if ui.selected in self.held else suggested
        self.enter_calls = not ui.profile.manual_uno

    def hand(self) -> Hand:
        view, playable, fresh = self.view, list(self.playable), self.turn.fresh_cards
        return Hand(self.deck, view.hand, view.side, playable, self.selected, fresh, self.click)

    # Acts.

    def select(self, card: str) -> None:
        self.ui.selected = card
        self.presenter.take_card_back()

    def step(self, cards: list[str], by: int) -> None:
        at = cards.index(self.selected) + by if self.selected in cards else min(by, 0)
        self.select(cards[at % len(cards)])

    def click(self, card: str) -> None:
        if card == self.selected and card in self.playable:
            self.make(self.playable[card], uno=self.enter_calls)
        else:
            self.select(card)

    def make(self, action: Action, *, uno: bool = False) -> None:
        ui, session = self.ui, self.presenter.session
        if action in self.turn.calls:
            self.presenter.do(action)
            ui.hush(DOUBLE_PRESS_SECONDS)
        elif ui.is_listening and not session.moving:
            self.presenter.do(action, uno=uno)
            ui.cursors.pop("question", None)
            if session.moving:  # and not merely asked for a color
                ui.selected = None
                ui.hush(DOUBLE_PRESS_SECONDS)

    def ready_uno(self) -> None:
        self.presenter.ready_uno()
        self.ui.tell("UNO! It will be called with your next card, if that leaves you one.", 2)

    # Keys.

    def _keys(self, action: Action) -> tuple[str, ...]:
        """`d` also keeps the card that it took, and takes a penalty where that is no surprise."""
        keeps = action.name == "pass" and bool(self.view.drawn)
        takes = action.name == "accept" and not self.could_just_draw
        return _KEYS.get(action.name, ()) + ("d",) * (keeps or takes)

    def offer_calls(self, screen: Screen) -> None:
        for call in sorted(self.turn.calls, key=lambda call: call.name != "uno"):
            screen.on(_KEYS[call.name], partial(self.make, call), call.label)
            if call.name == "uno":
                screen.say(f"Quick! Press Enter to {call.label}.", styles.ALERT)
            elif not (self.turn.is_mine and self.turn.suggested):
                screen.say(f"{self.turn.prompt} Press c to {call.label}!", styles.CALL)

    def offer(self, screen: Screen, side: Area, draw_pile: Area) -> Area:
        """Offers the decision's keys. Gives what its question leaves of the side area."""
        turn, card = self.turn, self.playable.get(self.selected or "")
        if turn.is_mine:
            prompt = turn.question.prompt if turn.question else turn.prompt
            screen.say(prompt + " UNO is ready." * self.presenter.uno_is_ready, styles.YOUR_TURN)
        elif card:
            screen.say(f"{turn.prompt} Press j to {card.label}.", styles.CALL)
        warning = " ".join(turn.warnings(self.selected))
        if turn.question:
            side = self._ask(screen, side, turn.question, warning)
        elif turn.is_mine:
            self._offer_decision(screen, card)
        if card and not turn.is_mine:
            screen.on("j", partial(self.make, card, uno=self.enter_calls), "jump in")
        for action in turn.others:
            if action.name != "pass" and "d" in self._keys(action):
                screen.on_click(draw_pile, partial(self.make, action))
        if self.reach:
            screen.on(("left", "h"), partial(self.step, self.reach, -1))
            screen.on(("right", "l", "tab"), partial(self.step, self.reach, 1))
            screen.on("up", partial(self.step, self.held, -1))
            screen.on("down", partial(self.step, self.held, 1))
        if self.view.hand:
            is_due = turn.uno_is_near and not self.presenter.uno_is_ready
            screen.on("u", self.ready_uno, "UNO" if is_due else "")
        return side

    def _offer_decision(self, screen: Screen, card: Action | None) -> None:
        if card:
            calls = self.turn.uno_is_near and (self.enter_calls or self.presenter.uno_is_ready)
            label = card.label + " + UNO" * calls
            screen.on("enter", partial(self.make, card, uno=self.enter_calls), label)
            screen.on(" ", partial(self.make, card))
            if len(self.playable) > 1:
                screen.hint("←→", "select")
        elif self.playable:  # the player is looking at one that does not fit
            screen.on("enter", partial(self.step, self.reach, 1), "select one that fits")
        for number, action in enumerate(self.turn.others, 1):
            keys = self._keys(action) or (str(number),)
            label = action.label.removesuffix(" a card")
            screen.on(
                keys if self.playable else ("enter", *keys), partial(self.make, action), label
            )

    def _ask(self, screen: Screen, side: Area, asked: Question, warning: str) -> Area:
        items = [self._item(asked, answer, n) for n, answer in enumerate(asked.answers, 1)]
        default = asked.answers.index(asked.suggested)
        side = question(self.ui, screen, side, asked.title, warning, items, default)
        if asked.about == "move":
            for answer in asked.answers:
                screen.on(self._keys(answer), partial(self.make, answer))
        if asked.card:
            screen.on("escape", partial(self.select, asked.card), "back")
        return side

    def _item(self, asked: Question, answer: Action, number: int) -> Item:
        label, key, style = answer.label[:1].upper() + answer.label[1:], str(number), ""
        if asked.about == "color":
            letter = self.deck.color(answer.name).letter.lower()
            key = key if letter in _NEVER_A_COLOR else letter
            style = f"{styles.of_color(self.deck, answer.name)} bold"
        elif asked.about == "target":
            label = answer.label
        else:  # a question of yes or no, if one of its answers is to pass
            key = "n" if answer.name == "pass" else _KEYS.get(answer.name, (key,))[0]
        return Item(label, partial(self.make, answer), key=key, detail=answer.detail, style=style)
