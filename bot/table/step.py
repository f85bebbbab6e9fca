"""The bookkeeping of one action: the table that it leads to, and what it has to tell."""

from collections.abc import Collection
from random import Random
from typing import NamedTuple, TypedDict, Unpack

from bot.computer.levels import Level
from bot.rhum.cards import Cards
from bot.rhum.hand import Hand
from bot.rhum.match import DealerDraw, Match
from bot.rhum.moves import Moves
from bot.rhum.record import HandRecord
from bot.structs import replace
from bot.table.evening.state import Evening, Round
from bot.table.events import DayRanked, TableNotice
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import Key, Options
from bot.table.state import (
    Ballot,
    CutMade,
    Draft,
    FinishedHand,
    Handover,
    Menu,
    Pack,
    Phase,
    Presence,
    Rerun,
    Seat,
    Table,
    Try,
    Verdict,
)


class TableChanges(TypedDict, total=False):
    options: Options
    touched: float
    version: int
    phase: Phase
    seats: tuple[Seat, ...]
    queue: tuple[Key, ...]
    follows: str
    unfolded: tuple[Key, ...]
    banned: tuple[Key, ...]
    walked: tuple[Key, ...]
    unasked: tuple[Key, ...]
    agreed: bool
    no_newcomers: bool
    match: Match | None
    dealer_draw: DealerDraw
    ordinal: int | None
    began: float | None
    ended: float | None
    ratings: tuple[tuple[Key, int, int], ...]
    tally: tuple[tuple[Key, int], ...]
    unfinished: HandRecord | None
    pack: Pack | None
    hand: Hand | None
    cut: CutMade | None
    interval: bool
    unready: tuple[Key, ...]
    reshuffled_on: int | None
    computers_turns: tuple[int, ...]
    handovers: tuple[Handover, ...]
    draft: Draft
    turn: int
    idle_since: float
    deadline: float | None
    reminded: bool
    remind_at: float | None
    epoch: float | None
    covered: bool
    paused: bool
    held_since: float | None
    ballots: tuple[Ballot, ...]
    last_ballot: int
    verdicts: tuple[Verdict, ...]
    forgotten: tuple[Key, ...]
    rerun: Rerun | None
    round: Round | None
    evening: Evening | None
    daily: Try | None


class SeatChanges(TypedDict, total=False):
    person: Key | None
    level: Level
    presence: Presence
    missed: int
    sitters: tuple[Key, ...]
    calls: int
    sat_on: int
    streak: int


class DraftChanges(TypedDict, total=False):
    picked: Cards
    steps: tuple[Moves, ...]
    staged: tuple[Cards, ...]
    taking: bool
    menu: Menu | None
    page: int
    readings: tuple[Moves, ...]


class AddressedNotice(NamedTuple):
    """A notice, and who is to get it."""

    to: Key
    event: TableNotice | DayRanked
    asker: Key | None = None  # if set, it is a reply to them: rate-limited, and it may be dropped


class Step:
    """One action's working state. If the action is refused, it is thrown away whole."""

    def __init__(
        self,
        table: Table,
        now: float,
        rng: Random,
        by_admin: bool = False,
        paced: bool = False,
        epoch: float = 0,
        at_page: Collection[Key] = (),
    ) -> None:
        self.table, self.now, self.rng, self.by_admin = table, now, rng, by_admin
        self.paced = paced  # whether computers and the next deal wait, so that people can follow
        self.epoch = epoch  # the Unix time of game time 0
        self.at_page = at_page  # who has the live table in view
        self.notifications: list[AddressedNotice] = []
        self.finished: FinishedHand | None = None
        self.feedback: Feedback | None = None

    def set(self, **changes: Unpack[TableChanges]) -> None:
        self.table = replace(self.table, **changes)

    def set_seat(self, index: int, **changes: Unpack[SeatChanges]) -> None:
        seats = self.table.seats
        self.set(seats=(*seats[:index], replace(seats[index], **changes), *seats[index + 1 :]))

    def set_draft(self, **changes: Unpack[DraftChanges]) -> None:
        """Change the draft as a new revision, which outdates the last one's action buttons."""
        draft = self.table.draft
        self.set(draft=replace(draft, revision=draft.revision + 1, **changes))

    def close_ballot(self, ballot: Ballot, passed: bool) -> None:
        others = tuple(other for other in self.table.ballots if other.id != ballot.id)
        self.set(ballots=others, verdicts=(*self.table.verdicts[-3:], Verdict(ballot.id, passed)))

    def say(self, say: Say) -> None:
        self.feedback = Feedback.of(say)

    def announce(
        self, event: TableNotice, asker: Key | None = None, but: Key | None = None
    ) -> None:
        """Tell the table's home. A circle has no chat, so each player is told, except `but`."""
        if not self.table.kind.chatless:
            self.tell(self.table.home, event, asker)
            return
        for person in filter(None, (*self.table.participants, asker)):
            if person != but:
                self.tell(person, event, asker)

    def tell(self, person: Key, event: TableNotice | DayRanked, asker: Key | None = None) -> None:
        if not any((sent.to, sent.event) == (person, event) for sent in self.notifications):
            self.notifications.append(AddressedNotice(person, event, asker))

    def tell_everyone(self, event: TableNotice) -> None:
        """Tell the group, and also the players in private, which is the chat that they watch."""
        self.announce(event)
        for person in self.table.participants:
            self.tell(person, event)

    def walk_out(self, person: Key) -> None:
        """Count the match as one that this person has left, unless they come back."""
        self.set(walked=tuple(dict.fromkeys((*self.table.walked, person))))

    def absence_of(self, person: Key) -> Refused:
        """The refusal for someone whose seat the computer is minding."""
        return Refused(Say.KICKED if person in self.table.banned else Say.AWAY)

    def seat_of(self, person: Key, otherwise: Say = Say.NOT_SEATED) -> int:
        if (seat := self.table.seat_of(person)) is None:
            raise Refused(otherwise)
        return seat
