"""An evening as it is stored.

An evening is its home's one game. It is a table that is never dealt: it stays in the lobby phase,
and its queue holds those who will play the next round. Each round's matches are tables of their
own, which name it in their `Round`.
"""

from msgspec import Struct

from bot.table.evening.scale import victory_points
from bot.table.people import MINUTE, Key, Who

FEWEST_ENTRANTS, MOST_ENTRANTS = 5, 24
FORMATS = ((3, 2), (3, 3), (3, 4), (4, 3), (5, 2), (3, 1))  # rounds, and the hands in each
TIME_LIMITS = {1: 15 * MINUTE, 2: 25 * MINUTE, 3: 40 * MINUTE, 4: 50 * MINUTE}  # by hands
SIGN_UPS = 15 * MINUTE  # how long they last, if no time is set
REMINDER = 15 * MINUTE  # before a set time
BREAK = MINUTE  # between rounds


class Seating(Struct, frozen=True):
    """One table of a round."""

    table: str
    who: tuple[Who, ...]  # by seat
    totals: tuple[int, ...] | None = None  # by side, once it is over


class Round(Struct, frozen=True, omit_defaults=True):
    """A match's place in an evening."""

    evening: str
    number: int
    of: int
    table: int  # counted from 1
    overtime: bool = False  # time has been called, and the computer plays all that is left


class Standing(Struct, frozen=True):
    person: Key
    place: int  # people who are level share one
    points: int  # victory points
    difference: int  # their sides' scores, less their rivals'


class Evening(Struct, frozen=True, omit_defaults=True):
    begins: int  # in Unix time
    near: bool = False  # the reminder has been sent, or none is needed
    rounds: int = 3
    hands: int = 2
    entrants: tuple[Key, ...] = ()  # everyone who has signed up, even if they have gone since
    seatings: tuple[tuple[Seating, ...], ...] = ()  # by round
    stopped: bool = False  # it ends as soon as its tables are closed

    @property
    def open_tables(self) -> tuple[Seating, ...]:
        return tuple(s for seatings in self.seatings[-1:] for s in seatings if s.totals is None)

    @property
    def finished(self) -> tuple[tuple[Seating, ...], ...]:
        """The rounds that count: those in which every table has a result."""
        return self.seatings[:-1] if self.open_tables else self.seatings

    def table_of(self, person: Key) -> str | None:
        """Where a person was seated in the latest round."""
        return next((s.table for last in self.seatings[-1:] for s in last if person in s.who), None)

    def standings(self) -> list[Standing]:
        """Everyone who has played a finished round, by victory points and then by difference."""
        sums: dict[Who, tuple[int, int]] = {}
        for seating in (seating for seatings in self.finished for seating in seatings):
            assert seating.totals is not None
            for seat, who in enumerate(seating.who):
                lead = seating.totals[seat % 2] - seating.totals[1 - seat % 2]
                points, difference = sums.get(who, (0, 0))
                if who > 0:
                    sums[who] = (points + victory_points(lead, self.hands), difference + lead)
        return [
            Standing(Key(who), 1 + sum(other > sums[who] for other in sums.values()), *sums[who])
            for who in sorted(sums, key=sums.__getitem__, reverse=True)
        ]
