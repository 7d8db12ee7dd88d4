"""Plain messages, given back with all that a client with `describe` gets."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..game.effective_rules import teams_of
from ..game.rules import Rules
from ..game.scorings import SCORINGS
from ..game.view import View
from ..messages import Record, Table, Update
from .cards import card_infos, color_infos, side_infos
from .events import OFFENSES, worded_events
from .moves import label, reasons, warning
from .prompts import prompt
from .summary import goal, rules_name
from .voice import Voice


def worded_update(update: Update, names: Sequence[str], rules: Rules) -> Update:
    """For the receiver whose view it holds. `names` are by seat."""
    view = update.view
    voice = Voice(view.seat, names, rules)
    moves = [
        replace(move, label=label(voice, view, move), warning=warning(voice, view, move))
        for move in view.moves
    ]
    notes = [_note(voice, view, seat) for seat in range(len(view.counts))]
    view = replace(
        view,
        moves=moves,
        prompt=prompt(voice, view),
        notes=notes,
        ranking=_ranking(view, rules),
        reasons=reasons(voice, view),
        uno_is_near=len(view.hand) == 2 and bool(rules.uno_penalty),
        hand_limit=rules.mercy or None,
    )
    return replace(update, events=worded_events(update.events, view.seat, names, rules), view=view)


def worded_table(push: Table) -> Table:
    rules = push.table.rules
    accusable = {"hint": rules.hint_penalty, "rule": any(c.text for c in rules.custom_cards)}
    return replace(
        push,
        table=replace(push.table, rules_name=rules_name(rules)),
        cards=card_infos(rules),
        colors=color_infos(rules),
        sides=side_infos(rules),
        teams=teams_of(rules, len(push.table.seats)),
        goal=goal(rules),
        offenses={reason: OFFENSES[reason] for reason in accusable if accusable[reason]},
    )


def worded_record(record: Record) -> Record:
    names, rules = record.match.names, record.match.rules
    return replace(
        record,
        match=replace(record.match, rules_name=rules_name(rules)),
        updates=[worded_update(update, update.names or names, rules) for update in record.updates],
        cards=card_infos(rules),
        colors=color_infos(rules),
        sides=side_infos(rules),
        teams=teams_of(rules, len(names)),
    )


def _note(voice: Voice, view: View, seat: int) -> str:
    if seat in view.knocked_out:
        return "eliminated" if seat in view.eliminated else "knocked out"
    if seat in view.finished and not view.counts[seat]:
        return "out" + f" {view.finished.index(seat) + 1}" * (len(view.finished) > 1)
    if voice.is_partner(seat):
        return "partner"
    return next((f"team {n}" for n, team in enumerate(voice.teams(), 1) if seat in team), "")


def _ranking(view: View, rules: Rules) -> list[int]:
    sign = 1 if SCORINGS[rules.scoring].lowest_leads else -1
    seats = range(len(view.scores))
    still_in = [seat for seat in seats if seat not in view.finished + view.knocked_out]
    in_this_round = [*view.finished, *still_in, *reversed(view.knocked_out)]
    left_the_match = {seat: -place for place, seat in enumerate(view.eliminated)}

    def rank(seat: int) -> tuple[bool, int, int, int]:
        lasted = left_the_match.get(seat, -len(seats))
        return seat not in view.winners, lasted, sign * view.scores[seat], in_this_round.index(seat)

    return sorted(seats, key=rank)
