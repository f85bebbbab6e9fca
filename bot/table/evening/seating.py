"""Who sits where in an evening's next round."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from bot.table.evening.state import Evening
from bot.table.people import Key, Who
from bot.table.state import SEATS

_COMPUTER = 0  # any of them
# The three ways to seat four, given from best to worst. The first makes the most even sides.
_PAIRINGS = ((0, 1, 3, 2), (0, 1, 2, 3), (0, 2, 1, 3))


def next_round(evening: Evening, people: Sequence[Key], rng: Random) -> Iterator[tuple[Who, ...]]:
    """Each table's seats: by the standings, and by lot among those who are level or new.

    Computers fill the last tables, one to each as far as that goes.
    """
    points = {s.person: (s.points, s.difference) for s in evening.standings()}
    by_lot = rng.sample(people, len(people))
    ranked = iter(sorted(by_lot, key=lambda person: points.get(person, (0, 0)), reverse=True))
    tables = -(-len(people) // SEATS)
    for table in range(tables):
        size = len(people) // tables + (table < len(people) % tables)
        four = (*islice(ranked, size), *[_COMPUTER] * (SEATS - size))
        ways = (tuple(four[index] for index in pairing) for pairing in _PAIRINGS)
        seats = min(ways, key=lambda way: _repeats(evening, way))
        yield tuple(who or -1 - seat for seat, who in enumerate(seats))


def _repeats(evening: Evening, seats: Sequence[Who]) -> tuple[int, int]:
    """How many pairs of people were partners in the last round; and any two, in any round."""
    earlier = [
        [pair for seating in seatings for pair in _partners(seating.who)]
        for seatings in evening.seatings
    ]
    pairs = _partners(seats)
    just_now = sum(pair in last for last in earlier[-1:] for pair in pairs if _COMPUTER not in pair)
    return just_now, sum(pair in partners for partners in earlier for pair in pairs)


def _partners(seats: Sequence[Who]) -> list[set[Who]]:
    pairs = ({max(who, _COMPUTER) for who in seats[side::2]} for side in (0, 1))
    return [pair for pair in pairs if pair != {_COMPUTER}]
