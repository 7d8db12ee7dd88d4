"""Which of a round's events this player has not been told, after joining or a lost connection."""

from dataclasses import dataclass

from uno_protocol import Update
from uno_protocol.events import Event, RoundStarted


@dataclass
class Missed:
    seq: int | None = None  # of the last update; None if others may have come since
    round: int = 0
    before: int = 0  # events of this round that were told, up to any gap
    after: int | None = None  # those told since the gap; None without one

    def finds_gap_before(self, update: Update) -> bool:
        """Takes note of each update."""
        follows = self.seq is not None and update.seq - self.seq in (0, 1)
        is_same_round = self.round == update.view.round
        self.seq, self.round = update.seq, update.view.round
        if any(isinstance(event, RoundStarted) for event in update.events):
            self.before, self.after = len(update.events), None
        elif not follows:
            self.before, self.after = self.before * is_same_round, len(update.events)
            return True
        elif self.after is None:
            self.before += len(update.events)
        else:
            self.after += len(update.events)
        return False

    def fill_gap(self, whole_round: list[Event]) -> list[Event]:
        """Gives what was in it."""
        if self.after is None:
            return []  # another round has begun meanwhile
        missed = whole_round[self.before : max(len(whole_round) - self.after, 0)]
        self.before, self.after = len(whole_round), None
        return missed
