"""A person's figures in one group, and how a match changes them."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from openskill.models import PlackettLuce

from bot.rhum.hand import Sheet
from bot.rhum.record import Replay, replay, write_record
from bot.rhum.rules import CLOSE_IN_HAND_BONUS
from bot.rhum.view import side_of
from bot.structs import replace
from bot.table.people import Key
from bot.table.state import FinishedHand, Table

_MODEL = PlackettLuce()

# Wins and losses, with or against each other person.
Tally = dict[Key, tuple[int, int]]


class Career(Struct, frozen=True):
    matches: int = 0
    wins: int = 0
    hands: int = 0
    points: int = 0
    closes: int = 0
    closes_in_hand: int = 0
    best_hand: int | None = None
    partners: Tally = {}
    opponents: Tally = {}
    rated: int = 0
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """openskill's cautious estimate, on a scale that starts at 1000."""
        return round(1000 + 20 * (self.mu - 3 * self.sigma))

    @property
    def best_partner(self) -> Key | None:
        won_with = [key for key, (wins, _) in self.partners.items() if wins]
        return max(
            won_with, key=lambda k: (self.partners[k][0], -self.partners[k][1]), default=None
        )


def record_of(table: Table, hands: Sequence[FinishedHand], names: Sequence[str]) -> bytes:
    records = [hand.record for hand in hands]
    return write_record(names, table.options.rules, table.first_dealer, records)


def as_stored(table: Table, hands: Sequence[FinishedHand]) -> Replay:
    return Replay((), table.the_match(), tuple(hand.sheet for hand in hands), (), None)


def as_replayed(table: Table, hands: Sequence[FinishedHand]) -> Replay:
    return replay(record_of(table, hands, [""] * len(table.seats)))


def count_match(
    careers: Mapping[Key, Career], table: Table, hands: Sequence[FinishedHand], result: Replay
) -> dict[Key, Career]:
    """The new figures of everyone who sat at a table that has ended."""
    new = {person: careers.get(person, Career()) for person in table.sitters}
    for hand, sheet in zip(hands, result.sheets, strict=True):
        for seat, person in enumerate(hand.credited):
            if person is not None:
                new[person] = _with_hand(new[person], sheet, seat)

    winner, players = result.match.winner, len(table.seats)
    # A match stays with whoever began it, so walking out dodges nothing.
    sides = {
        person: side_of(index, players)
        for index, seat in enumerate(table.seats)
        for person in (seat.starter, seat.person)
        if person is not None
    }
    if winner is None:
        # To go silent while others wait is to walk out too.
        away = [seat.person for seat in table.seats if seat.presence == "away" and table.present]
        for person in {*table.walked, *filter(None, away)}:
            new[person] = replace(new[person], matches=new[person].matches + 1)
        return new
    for person in sides:
        new[person] = _with_result(new[person], person, sides, winner)
    if all(seat.starter for seat in table.seats):
        _rate(new, table, result.match.totals)
    return new


def _with_hand(career: Career, sheet: Sheet, seat: int) -> Career:
    score = sheet.scores[seat]
    return replace(
        career,
        hands=career.hands + 1,
        points=career.points + score,
        closes=career.closes + (sheet.closer == seat),
        closes_in_hand=career.closes_in_hand + (sheet.bonus_of(seat) == CLOSE_IN_HAND_BONUS),
        best_hand=score if career.best_hand is None else max(score, career.best_hand),
    )


def _with_result(career: Career, person: Key, sides: Mapping[Key, int], winner: int) -> Career:
    won = sides[person] == winner
    partners, opponents = dict(career.partners), dict(career.opponents)
    for other, side in sides.items():
        together = side == sides[person]
        # Of three players, the two who lose have not beaten each other.
        if other != person and (together or winner in (side, sides[person])):
            tally = partners if together else opponents
            wins, losses = tally.get(other, (0, 0))
            tally[other] = (wins + won, losses + (not won))
    return replace(
        career,
        matches=career.matches + 1,
        wins=career.wins + won,
        partners=partners,
        opponents=opponents,
    )


def _rate(careers: dict[Key, Career], table: Table, totals: Sequence[int]) -> None:
    teams: list[list[Key]] = [[] for _ in totals]
    for index, seat in enumerate(table.seats):
        assert seat.starter is not None
        teams[side_of(index, len(table.seats))].append(seat.starter)
    before = [[_MODEL.rating(careers[p].mu, careers[p].sigma) for p in team] for team in teams]
    ranks = [float(sum(other > total for other in totals)) for total in totals]
    for team, ratings in zip(teams, _MODEL.rate(before, ranks=ranks), strict=True):
        for person, rating in zip(team, ratings, strict=True):
            career = careers[person]
            careers[person] = replace(
                career, rated=career.rated + 1, mu=rating.mu, sigma=rating.sigma
            )
