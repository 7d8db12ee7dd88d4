"""The hard bot: weighs each play by the cards still unseen and what the other hands lack."""

from collections import Counter
from functools import cached_property
from random import Random

from uno_protocol import Move, Rules, View, color_of, face_of
from uno_protocol.events import Event
from uno_protocol.game.cards import COLORS, Card, Color

from ..decks.classic import FITS, VALUE, WILD_DRAW4, holds_color
from .bot import Bot
from .memory import Memory
from .tactics import aim, best_discard, fewest_cards, trade_gain
from .weights import CROWD, DUEL


class Hard(Bot):
    def __init__(self, rules: Rules, seat: int, random: Random) -> None:
        super().__init__(rules, seat, random)
        self.memory = Memory(rules)

    def hear(self, events: list[Event]) -> None:
        for event in events:
            self.memory.hear(event)

    def decide(self, view: View, moves: list[Move]) -> Move:
        if view.phase == "discard":
            return best_discard(view, moves)
        position = Position(view, self.rules, self.memory)
        if view.phase == "color":
            return max(moves, key=lambda move: position.held[move.color])
        plays = [move for move in moves if move.card]
        if not plays:
            worth_it = Move("challenge") in moves and position.bluff_odds() > 0.35
            return Move("challenge") if worth_it else moves[0]
        return plays[0] if len(plays) == 1 else self.pick(position, plays)

    def pick(self, position: "Position", plays: list[Move]) -> Move:
        weights = DUEL if position.duel else CROWD

        def merit(move: Move) -> float:
            learned = sum(weights[name] * x for name, x in position.features(move).items())
            return learned + position.judged(move)

        return max(plays, key=merit)


class Position:
    """One decision's facts, and what each possible play makes of them."""

    def __init__(self, view: View, rules: Rules, memory: Memory) -> None:
        self.view, self.rules, self.memory = view, rules, memory
        self.held = Counter(map(color_of, view.hand))
        self.duel = sum(map(bool, view.counts)) == 2

    @cached_property
    def unseen(self) -> Counter[Card]:
        return self.memory.unseen(self.view)

    @cached_property
    def unseen_colors(self) -> Counter[Color | None]:
        colors: Counter[Color | None] = Counter()
        for card, count in self.unseen.items():
            colors[color_of(card)] += count
        return colors

    def unseen_share(self, color: Color | None) -> float:
        return self.unseen_colors[color] / max(self.unseen_colors.total(), 1)

    def holds_odds(self, seat: int, color: Color | None) -> float:
        """The chance that a seat holds a card of this color."""
        if self.view.open_hands and (hand := self.view.open_hands[seat]) is not None:
            return float(holds_color(hand, color))
        share = self.unseen_share(color)
        return 1 - (1 - share) ** self.memory.could_hold(self.view, seat, color)

    def bluff_odds(self) -> float:
        """The chance that the Wild Draw Four on top is a bluff. A challenge wins 4 cards from the
        bluffer and spares 4, or costs 2, so it pays well below even odds."""
        seat = self.memory.last_player
        if seat is None:
            return 0
        share = self.unseen_share(self.memory.covered_color)
        lacks = (1 - share) ** self.view.counts[seat]
        bluffs = (1 - lacks) * self.memory.bluff_rate(seat)
        return bluffs / (bluffs + lacks)

    def judged(self, move: Move) -> float:
        """What the weights leave out, since they come from classic games with no challenger."""
        merit = 3 * trade_gain(self.view, move, self.rules) + aim(self.view, move) / 100
        if move.card == WILD_DRAW4 and holds_color(self.view.hand, self.view.color):
            merit -= 40 * max(self.memory.challenge_rate() - 0.1, 0)
        return merit

    def features(self, move: Move) -> dict[str, float]:
        view, card = self.view, move.card or ""
        color = move.color or color_of(card)
        rest = list(view.hand)
        rest.remove(card)
        face = face_of(card)
        victim = view.next if view.next is not None else 0
        danger = 1 / fewest_cards(view)
        next_danger = 1 / max(view.counts[victim], 1)
        closeness = 1 / max(len(rest), 1)
        follow = self.held[color] - (move.color is None)
        holds = self.holds_odds(victim, color)
        kind = "number" if face.isdigit() else face if face in _AGAIN else "wild"
        features = {
            "value": VALUE[card] / 10 * (kind == "number"),
            "value_in_danger": VALUE[card] / 10 * danger * (kind == "number"),
            "colors_left": len({color_of(each) for each in rest} - {None}) * closeness,
            "twin_faces": sum(face_of(each) == face for each in rest) * (move.color is None),
        }
        if self.duel and self._runs_out(rest, card, color):
            features["run_out"] = 1
            features["run_out_in_time"] = danger == 1
        if kind == "draw4":
            features["draw4_on_last_card"] = next_danger == 1
        if kind != "number":
            features[kind] = 1
            features[f"{kind}_in_danger"] = danger
            features[f"{kind}_near_end"] = closeness
        if self.duel and kind in _AGAIN:
            fitting = FITS[card][color]
            features["can_follow"] = any(color_of(each) and each in fitting for each in rest)
            features["follow_length"] = min(follow, 4)
        else:
            features["length"] = min(follow, 5)
            features["keeps_color"] = follow > 0
            features["keeps_color_near_end"] = (follow > 0) * closeness
            features["actions_in_color"] = sum(
                VALUE[each] == 20 and color_of(each) == color for each in rest
            )
            features["next_holds"] = holds
            features["next_holds_in_danger"] = holds * next_danger
            features["next_favorite"] = self.memory.favorite.get(victim) == color
            features["unseen_share"] = 4 * self.unseen_share(color)
            features["unseen_faces"] = (
                sum(self.unseen[f"{other}-{face}"] for other in _OTHER_COLORS[color]) / 6
            )
        if not self.duel and kind in _AGAIN:
            features[f"{kind}_stops_next"] = next_danger
        return features

    def _runs_out(self, hand: list[Card], top: Card, color: Color | None) -> bool:
        """Between two: whether the whole hand can follow this card without the turn passing."""
        if not hand:
            return True
        if face_of(top) not in _AGAIN or len(hand) > _LONGEST_RUN:
            return False
        if sum(face_of(card) not in _AGAIN for card in hand) > 1:
            return False
        for card in FITS[top][color].intersection(hand):
            rest = list(hand)
            rest.remove(card)
            colors = [color_of(card)] if color_of(card) else {*map(color_of, rest), color} - {None}
            if any(self._runs_out(rest, card, each) for each in colors):
                return True
        return False


_AGAIN = ("skip", "reverse", "draw2", "draw4")  # between two, the player goes again
_LONGEST_RUN = 4  # bounds the search
_OTHER_COLORS = {c: [o for o in COLORS if o != c] for c in (*COLORS, None)}
