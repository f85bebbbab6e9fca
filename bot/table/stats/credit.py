"""Who is credited or charged for a match. Careers, seasons and ratings all go by this."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bot.rhum.record import HandRecord
from bot.table.people import Key, Who
from bot.table.state import FinishedHand, Handover, Table

# "played" shares the seat's result. "left" shares its defeat, and never its victory.
Part = Literal["played", "left"]


class Turns(Struct, frozen=True):
    """The turns of one hand or a whole match: each seat's, and those that each person played."""

    of_seat: Counter[int]
    in_person: Counter[Key]

    def half_played_by(self, person: Key, seat: int) -> bool:
        return 2 * self.in_person[person] >= self.of_seat[seat]


class Credit:
    """Each person's part in a table that is over, given all its finished hands."""

    def __init__(self, table: Table, hands: Sequence[FinishedHand]) -> None:
        self._table = table
        self._hands = [
            _turns(
                table, n, hand.record, hand.who, hand.computers_turns, hand.sat_on, hand.handovers
            )
            for n, hand in enumerate(hands, 1)
        ]
        self.turns = Turns(Counter(), Counter())
        for turns in (*self._hands, *_unfinished(table)):
            self.turns.of_seat.update(turns.of_seat)
            self.turns.in_person.update(turns.in_person)
        # For anyone who is not in `parts`, the match does not count at all.
        self.parts: dict[Key, Part] = {
            person: part
            for index, seat in enumerate(table.seats)
            for person in seat.sitters
            if (part := self._part(person, index))
        }

    def _part(self, person: Key, index: int) -> Part | None:
        table, seat = self._table, self._table.seats[index]
        enough = self.turns.half_played_by(person, index)
        came_late = person != seat.starter and not enough
        # A quick game is mostly luck, and any one player can call it. So it counts for nobody.
        if table.options.rules.quick:
            return None
        if came_late or person in table.unasked or person in table.removed:
            return None
        if person in table.walked:
            return "left"
        if table.the_match().winner is not None:
            return "played" if enough else "left"
        # To stay away until those who wait give up is to walk out too.
        return "left" if table.agreed and seat.presence == "away" else None

    def counts_hand(self, index: int, person: Key, seat: int, score: int) -> bool:
        """Whether a hand counts for a person. A gain needs half its turns; a loss does not."""
        turns, part = self._hands[index], self.parts.get(person)
        took_part = part == "played" or (part == "left" and turns.in_person[person] > 0)
        return took_part and (score < 0 or turns.half_played_by(person, seat))


def _unfinished(table: Table) -> list[Turns]:
    if (record := table.unfinished) is None:
        return []
    sat_on, minded = [seat.sat_on for seat in table.seats], table.computers_turns
    return [_turns(table, table.hand_number, record, table.who, minded, sat_on, table.handovers)]


def _turns(
    table: Table,
    number: int,
    record: HandRecord,
    who: Sequence[Who],
    computers_turns: Sequence[int],
    sat_on: Sequence[int],
    handovers: Sequence[Handover],
) -> Turns:
    turns = Turns(Counter(), Counter())
    for turn in range(1, record.turns + 1):
        seat = (table.first_dealer + number - 1 + turn) % len(who)
        turns.of_seat[seat] += 1
        if turn in computers_turns or who[seat] < 0:
            continue
        if not sat_on or turn >= sat_on[seat]:
            turns.in_person[Key(who[seat])] += 1
        elif earlier := [h.person for h in handovers if h.seat == seat and turn < h.turn]:
            turns.in_person[earlier[0]] += 1
    return turns
