"""The hard bot: weighs each play by the cards still unseen and what the other hands lack."""

from collections import Counter
from functools import cached_property
from random import Random

from uno_protocol import Move, Rules, View
from uno_protocol.events import Event
from uno_protocol.game.cards import Card, Color

from ..decks.deck import Kind
from ..decks.effects import REVERSE
from ..rules.book import Rulebook
from .bot import Bot
from .memory import Memory
from .tactics import Situation
from .weights import CROWD, DUEL, TEAM

_AGAIN = ("skip", "reverse", "draw", "wild_draw")  # between two, the player goes again
_LONGEST_RUN = 4  # bounds the search
# A challenge of four cards is worth it at these odds of a bluff; one of more, at lower ones.
_ODDS_TO_CHALLENGE_FOUR = 0.35


class Hard(Bot):
    def __init__(self, rules: Rules, seat: int, random: Random) -> None:
        super().__init__(rules, seat, random)
        self.memory = Memory(self.book)

    def hear(self, events: list[Event]) -> None:
        for event in events:
            self.memory.hear(event)

    def decide(self, view: View, moves: list[Move]) -> Move:
        position = Position(view, self.book, self.memory)
        if view.phase == "discard":
            return position.best_discard(moves)
        if view.phase == "color":
            return max(moves, key=lambda move: position.held[move.color])
        if plays := [move for move in moves if move.card]:
            return plays[0] if len(plays) == 1 else self.pick(position, plays)
        if Move("challenge") in moves and position.is_worth_challenging():
            return Move("challenge")
        return moves[0]

    def pick(self, position: "Position", plays: list[Move]) -> Move:
        weights = DUEL if position.duel else CROWD if position.partner is None else TEAM

        def merit(move: Move) -> float:
            learned = sum(weights[name] * x for name, x in position.features(move).items())
            return learned + position.judged(move)

        return max(plays, key=merit)


def _role(kind: Kind) -> str:
    """The sort of card that the weights know it as."""
    if kind.color is None:
        return "wild_draw" if kind.draws else "wild"
    if kind.number is not None:
        return "number"
    return "draw" if kind.draws else "reverse" if kind.effect == REVERSE else "skip"


class Position(Situation):
    """A situation, with what the bot remembers."""

    def __init__(self, view: View, book: Rulebook, memory: Memory) -> None:
        super().__init__(view, book)
        self.memory = memory

    @cached_property
    def unseen(self) -> Counter[Card]:
        return self.memory.unseen(self.view)

    @cached_property
    def unseen_colors(self) -> Counter[Color | None]:
        colors: Counter[Color | None] = Counter()
        for card, count in self.unseen.items():
            colors[self.book.kinds[card].color] += count
        return colors

    def unseen_share(self, color: Color | None) -> float:
        return self.unseen_colors[color] / max(self.unseen_colors.total(), 1)

    def unseen_in_other_colors(self, kind: Kind) -> int:
        others = (color for color in self.book.deck.printing.colors if color != kind.color)
        return sum(self.unseen[f"{color}-{kind.face}"] for color in others) if kind.color else 0

    def holds_odds(self, seat: int, color: Color | None) -> float:
        """The chance that a seat holds a card of this color."""
        if self.view.open_hands and (hand := self.view.open_hands[seat]) is not None:
            return float(self.book.holds(hand, color))
        share = self.unseen_share(color)
        return 1 - (1 - share) ** self.memory.could_hold(self.view, seat, color)

    def is_worth_challenging(self) -> bool:
        """A challenge wins the cards from a bluffer and spares them, or costs 2, so it pays well
        below even odds. It costs nothing if accepting would put the bot out anyway."""
        seat, owed = self.memory.last_player, self.view.pending_draw
        if seat is None or seat == self.partner:
            return False
        if len(self.view.hand) + owed >= self.book.hand_limit:
            return True
        share = self.unseen_share(self.memory.covered_color)
        lacks = (1 - share) ** self.view.counts[seat]
        bluffs = (1 - lacks) * self.memory.bluff_rate(seat)
        return bluffs * owed > (bluffs + lacks) * _ODDS_TO_CHALLENGE_FOUR * 4

    def judged(self, move: Move) -> float:
        """What the weights leave out, since they come from classic games with no challenger."""
        merit = 3 * self.trade_gain(move) + self.aim(move) / 100 + 6 * self.house_sense(move)
        merit -= 4 * self.run(move)  # a run is best kept to go out on, when nobody can stop it
        if self.book.is_bluff(self.view.hand, self.view.color, move):
            merit -= 40 * max(self.memory.challenge_rate() - 0.1, 0)
        return merit

    def features(self, move: Move) -> dict[str, float]:
        view, kind, rest = self.view, self.kind(move), self.rest(move)
        color, role = move.color or kind.color, _role(kind)
        victim = view.next if view.next is not None else 0
        danger = 1 / self.fewest_cards
        next_danger = 0 if victim == self.partner else 1 / max(view.counts[victim], 1)
        run = () if kind.steps else kind.followed_by  # those are played too, and not left behind
        closeness = 1 / max(len(rest), 1)
        follow = self.held[color] - (move.color is None)
        holds = self.holds_odds(victim, color)
        features = {
            "value": kind.points / 10 * (role == "number"),
            "value_in_danger": kind.points / 10 * danger * (role == "number"),
            "colors_left": len({each.color for each in rest} - {None}) * closeness,
            "twin_faces": sum(each.face == kind.face and each.card not in run for each in rest)
            * (move.color is None),
        }
        if self.duel and self._runs_out(rest, kind, color):
            features["run_out"] = 1
            features["run_out_in_time"] = danger == 1
        if role == "wild_draw":
            features["wild_draw_on_last_card"] = next_danger == 1
        if role != "number":
            features[role] = 1
            features[f"{role}_in_danger"] = danger
            features[f"{role}_near_end"] = closeness
        if self.duel and role in _AGAIN:
            fitting = self.book.fits[kind.card][color]
            features["can_follow"] = any(each.color and each.card in fitting for each in rest)
            features["follow_length"] = min(follow, 4)
        else:
            features["length"] = min(follow, 5)
            features["keeps_color"] = follow > 0
            features["keeps_color_near_end"] = (follow > 0) * closeness
            features["actions_in_color"] = sum(
                each.color == color and each.number is None for each in rest
            )
            features["next_holds"] = holds
            features["next_holds_in_danger"] = holds * next_danger
            features["next_favorite"] = self.memory.favorite.get(victim) == color
            features["unseen_share"] = 4 * self.unseen_share(color)
            features["unseen_faces"] = self.unseen_in_other_colors(kind) / 6
        if not self.duel and role in _AGAIN:
            features[f"{role}_stops_next"] = next_danger
        if not self.duel and self.partner is not None:
            features |= self._with_partner(self.partner, role, color)
        return features

    def _with_partner(self, partner: int, role: str, color: Color | None) -> dict[str, float]:
        counts, previous = self.view.counts, self.neighbor(-1)
        hope, danger = 1 / counts[partner], (previous != partner) / counts[previous]
        holds = self.holds_odds(partner, color)
        features = {
            "partner_holds": holds,
            "partner_holds_near_end": holds * hope,
            "partner_favorite": self.memory.favorite.get(partner) == color,
            "previous_holds_in_danger": self.holds_odds(previous, color) * danger,
        }
        if role != "number":
            features[f"{role}_partner_near_end"] = hope
            features[f"{role}_previous_in_danger"] = danger
        return features

    def _runs_out(self, hand: list[Kind], top: Kind, color: Color | None) -> bool:
        """Between two: whether the whole hand can follow this card without the turn passing."""
        if not hand:
            return top.may_be_last
        if _role(top) not in _AGAIN or len(hand) > _LONGEST_RUN:
            return False
        if sum(_role(kind) not in _AGAIN for kind in hand) > 1:
            return False
        for index, kind in enumerate(hand):
            if kind.card in self.book.fits[top.card][color]:
                rest = hand[:index] + hand[index + 1 :]
                colors = [kind.color] if kind.color else {*(k.color for k in rest), color} - {None}
                if any(self._runs_out(rest, kind, each) for each in colors):
                    return True
        return False
