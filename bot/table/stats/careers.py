"""A person's figures in one group, and how a match changes them."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from openskill.models import PlackettLuce

from bot.rhum.hand import Sheet
from bot.rhum.match import Match
from bot.rhum.record import Replay, replay, write_record
from bot.rhum.rules import CLOSE_IN_HAND_BONUS
from bot.rhum.view import side_of
from bot.structs import replace
from bot.table.people import Key
from bot.table.state import FinishedHand, Table
from bot.table.stats.credit import Credit, Part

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
    joined: tuple[int, int] = (
        0,
        0,
    )  # their first table's number, and their place in its `arrivals`
    head_to_head: Tally = {}  # the part of `opponents` from matches that just those two began

    @property
    def rating(self) -> int:
        """openskill's cautious estimate, on a scale that starts at 1000."""
        return round(1000 + 20 * (self.mu - 3 * self.sigma))

    @property
    def standing(self) -> "Career":
        """The career cut down to what the group's standings need."""
        return Career(
            self.matches,
            self.wins,
            rated=self.rated,
            mu=self.mu,
            sigma=self.sigma,
            joined=self.joined,
        )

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


def arrivals(table: Table) -> list[Key]:
    """A table's people, in an order that no change of partners or of seats upsets."""
    starters = {seat.starter for seat in table.seats}
    return sorted(table.sitters, key=lambda person: (person not in starters, person))


def by_seniority(careers: Mapping[Key, Career]) -> list[Key]:
    return sorted(careers, key=lambda person: (careers[person].joined, person))


def count_match(
    careers: Mapping[Key, Career], table: Table, hands: Sequence[FinishedHand], result: Replay
) -> dict[Key, Career]:
    """The new figures of everyone who sat at a table that has ended."""
    new = {
        person: careers.get(person) or Career(joined=(table.number, place))
        for place, person in enumerate(arrivals(table))
    }
    credit, winner = Credit(table, hands), result.match.winner
    for person in credit.parts:
        new[person] = replace(new[person], matches=new[person].matches + 1)
    if winner is not None:
        for index, (hand, sheet) in enumerate(zip(hands, result.sheets, strict=True)):
            for seat, holder in enumerate(hand.credited):
                if holder and credit.counts_hand(index, holder, seat, sheet.scores[seat]):
                    new[holder] = _with_hand(new[holder], sheet, seat)
        players = len(table.seats)
        # By person, the seat whose win or loss they share.
        sharing = {
            person: index
            for index, seat in enumerate(table.seats)
            for person in credit.parts.keys() & seat.sitters
            if credit.parts[person] == "played" or side_of(index, players) != winner
        }
        for person in sharing:
            new[person] = _with_result(new[person], person, sharing, players, winner)
        if (rivals := _rivals(table)) and sharing.keys() >= set(rivals):
            for person, rival in (rivals, rivals[::-1]):
                tally = _counted(new[person].head_to_head, rival, sharing[person] == winner)
                new[person] = replace(new[person], head_to_head=tally)
    return new | dict(_rated(new, table, credit.parts, result.match))


def _rivals(table: Table) -> tuple[Key, ...]:
    """The two people who began a match head to head. Empty for any other match."""
    starters = tuple(seat.starter for seat in table.seats if seat.starter)
    return starters if table.head_to_head and len(starters) == 2 else ()


def running_tally(
    table: Table, before: Mapping[Key, Career], after: Mapping[Key, Career]
) -> tuple[tuple[Key, int], ...]:
    """Each rival's wins against the other, if this match has added to them."""
    rivals = _rivals(table)
    if not rivals or any(person in table.forgotten for person in rivals):
        return ()
    first, second = rivals
    if after[first].head_to_head == before[first].head_to_head:
        return ()
    return tuple(zip(rivals, after[first].head_to_head[second], strict=True))


def _counted(tally: Tally, other: Key, won: bool) -> Tally:
    wins, losses = tally.get(other, (0, 0))
    return tally | {other: (wins + won, losses + (not won))}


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


def _with_result(
    career: Career, person: Key, seats: Mapping[Key, int], players: int, winner: int
) -> Career:
    own = side_of(seats[person], players)
    won = own == winner
    partners, opponents = career.partners, career.opponents
    for other, seat in seats.items():
        side = side_of(seat, players)
        # Of three players, the two who lose have not beaten each other.
        if side != own and winner in (side, own):
            opponents = _counted(opponents, other, won)
        elif side == own and seat != seats[person]:
            partners = _counted(partners, other, won)
    return replace(career, wins=career.wins + won, partners=partners, opponents=opponents)


def _rated(
    careers: Mapping[Key, Career], table: Table, parts: Mapping[Key, Part], match: Match
) -> Iterator[tuple[Key, Career]]:
    """Those whose rating moves. That needs a match that began with a person in every seat."""
    teams: list[list[Key]] = [[] for _ in match.totals]
    for index, seat in enumerate(table.seats):
        if seat.starter is None:
            return
        teams[side_of(index, len(table.seats))].append(seat.starter)
    before = [[_MODEL.rating(careers[p].mu, careers[p].sigma) for p in team] for team in teams]
    ranks = [float(sum(other > total for other in match.totals)) for total in match.totals]
    for side, team in enumerate(teams):
        if parts.keys().isdisjoint(team):
            continue
        if match.winner is None:  # whoever walked out of it came last
            ranks = [float(other == side) for other in range(len(teams))]
        # If every rival was removed or never came, only a computer was beaten, which earns nothing.
        contested = any(p in parts for other in teams if other is not team for p in other)
        for person, rating in zip(team, _MODEL.rate(before, ranks=ranks)[side], strict=True):
            old, part = careers[person], parts.get(person)
            new = replace(old, rated=old.rated + 1, mu=rating.mu, sigma=rating.sigma)
            loses = side != match.winner and new.rating < old.rating
            if (part == "played" and contested) or (part and loses):
                yield person, new
