"""A table as it is stored."""

from typing import Literal

from msgspec import Struct

from bot.computer.levels import Level
from bot.rhum.cards import Card, Cards
from bot.rhum.hand import Hand, Sheet
from bot.rhum.match import DealerDraw, Match
from bot.rhum.moves import Moves
from bot.rhum.record import HandRecord
from bot.rhum.view import Board, count_sides, side_of
from bot.structs import replace
from bot.table import kinds
from bot.table.actions import Motion
from bot.table.evening.state import Evening, Round
from bot.table.feedback import Refused, Say
from bot.table.people import CLOCKS, DAY, HOUR, MINUTE, WEEK, Key, Options, Who

FORMAT = 1
SEATS = 4
# A vote to skip that nobody opposes passes by itself, or two sleepers could freeze a table.
UNOPPOSED_SKIP = 10 * MINUTE
IDLE_PRACTICE = 90 * DAY  # after which a practice match is thrown away
IDLE_RETRY = 15 * MINUTE  # soon, so that it is not taken for a turn at another table

Phase = Literal["lobby", "cut", "play", "over"]
# Away: the seat waits for its player. Left and kicked: someone else may take it.
Presence = Literal["present", "away", "left", "kicked"]
Feat = Literal[
    "close_in_hand", "close_without_wilds", "red_threes", "big_hand", "big_pile", "long_run",
    "win", "win_against_hard", "comeback", "sweep", "daily_above_hard", "daily_streak",
]  # fmt: skip
Menu = Literal["meld", "add", "split", "ideas", "discard", "readings"]


class Seat(Struct, frozen=True, omit_defaults=True):
    robot: int  # which computer sits here, or minds the seat
    person: Key | None = None
    level: Level = "normal"
    presence: Presence = "present"
    missed: int = 0  # turns in a row
    starter: Key | None = None  # who sat here at the first deal
    dealt_to: Key | None = None  # who sat here at the latest deal
    sitters: tuple[Key, ...] = ()  # everyone who has seen this seat's cards
    calls: int = 0  # raise it to send its player a new live message, instead of an edit
    streak: int = 0  # not of wins: how many matches in a row its player sat before this one
    sat_on: int = 0  # the turn of this hand at which its player took it over

    @property
    def who(self) -> Who:
        return -1 - self.robot if self.person is None else self.person

    @property
    def attended(self) -> bool:
        return self.person is not None and self.presence == "present"

    @property
    def minded(self) -> bool:
        return self.person is not None and self.presence != "present"

    @property
    def open(self) -> bool:
        return self.person is None or self.presence in ("left", "kicked")


class Draft(Struct, frozen=True, omit_defaults=True):
    """What the player on turn has done that nobody else has seen yet."""

    revision: int = 0
    picked: Cards = ()
    steps: tuple[Moves, ...] = ()  # each is one Undo
    staged: tuple[Cards, ...] = ()  # melds waiting to become a take, or an opening of 150
    taking: bool = False
    menu: Menu | None = None
    page: int = 0
    readings: tuple[Moves, ...] = ()  # what a typed move could mean, while that is the menu


class Pack(Struct, frozen=True):
    """The shuffled pack of the hand in play. Secret until the hand ends."""

    deck: Cards
    salt: str
    cut: int = 0


class CutMade(Struct, frozen=True, array_like=True):
    """What everyone saw of the cut."""

    seat: int
    depth: int
    kept: Cards
    shown: Card | None

    @classmethod
    def of(cls, match: Match, depth: int, dealt: Hand) -> "CutMade":
        return cls(match.cutter, depth, dealt.board.seats[match.cutter].known, dealt.board.shown)


class Ballot(Struct, frozen=True):
    id: int
    motion: Motion
    value: int  # the clock proposed, or the turn to skip
    opened: float
    ayes: tuple[Key, ...] = ()
    noes: tuple[Key, ...] = ()
    by: Key | None = None  # who asked, unless they were anonymous


class Verdict(Struct, frozen=True, array_like=True):
    ballot: int
    passed: bool


class Handover(Struct, frozen=True, array_like=True):
    """A person's seat went to another during a hand."""

    seat: int
    person: Key
    turn: int  # the first that was no longer theirs


class Result(Struct, frozen=True, array_like=True):
    """A hand's points, as one seat counts them."""

    own: int
    ours: int
    theirs: int  # of two rival sides, the better one's

    @classmethod
    def of(cls, sheet: Sheet, seat: int) -> "Result":
        scores = sheet.scores
        sides = [0] * count_sides(len(scores))
        for other, score in enumerate(scores):
            sides[side_of(other, len(scores))] += score
        return cls(scores[seat], sides.pop(side_of(seat, len(scores))), max(sides))

    @property
    def lead(self) -> int:
        return self.ours - self.theirs


class Retry(Struct, frozen=True):
    """A moment of a review, to which its player has gone back to find a better move."""

    page: int  # of the review
    played: Moves
    better: Moves
    short: int | None = None  # once they have moved: by how many points. 0 is about as good
    board: Board | None = None  # as that move would leave it, to be shown with the verdict


class Rerun(Struct, frozen=True):
    """A finished hand played again: its whole deal, or one move of it."""

    table: str
    hand: int
    then: Result
    now: Result | None = None
    retry: Retry | None = None


class Try(Struct, frozen=True, omit_defaults=True):
    """One person's go at the day's deal."""

    home: Key  # whose deal it is
    day: int
    hard: Result
    until: float  # when it is thrown away, if it is still unfinished
    result: Result | None = None
    # These three are as they stood when it ended.
    streak: int = 0
    place: int = 0
    among: int = 0


class Table(Struct, frozen=True, omit_defaults=True):
    """One lobby and the match that it leads to, stored as one row.

    `phase` goes from "lobby" to "cut" and "play", which alternate hand by hand, and can go to
    "over" from any of them. `apply` makes those changes. The fields come in groups:

    - `format` to `daily`: which table this is, where it was opened, and how it plays.
    - `version` and `phase`. Each stored change raises the version by one.
    - `seats` to `no_newcomers`: who sits, who waits, and how people have left.
    - `match` to `unfinished`: the match. Finished hands are stored apart, as `FinishedHand`.
    - `pack` to `draft`: the hand in play. Its secrets reach a screen only through a view.
    - `turn` to `held_since`: the turn and its clock.
    - `ballots` to `last_ballot`: the votes.

    Moments are in game time, which stands still during an outage, unless they say Unix time.
    """

    format: int
    id: str
    home: Key  # its group; for a practice match, its player
    number: (
        int  # among the tables of its home. Below zero if it stands beside them, as a rerun does
    )
    invite: str
    options: Options
    touched: float  # when a person last did something that counts as playing
    thread: int | None = None  # the forum topic in which it was opened. Only the chat reads it
    # These fields store the table's kind. Read `kind` instead.
    practice: bool = False
    circle: bool = False
    lesson: bool = False
    rerun: Rerun | None = None
    round: Round | None = None  # if it is one of an evening's tables
    evening: Evening | None = None  # if it is an evening itself
    daily: Try | None = None
    version: int = 0
    phase: Phase = "lobby"
    seats: tuple[Seat, ...] = ()
    gaps: tuple[int, ...] = ()  # in a lobby: the empty chairs before its last seat
    queue: tuple[Key, ...] = ()  # those who wait to play next
    unfolded: tuple[Key, ...] = ()  # the chats in which the lobby shows all its buttons
    follows: str = ""  # the id of the match whose rematch it is
    declined: tuple[Key, ...] = ()  # once it is over: its players who have left its rematch
    banned: tuple[Key, ...] = ()
    walked: tuple[Key, ...] = ()  # left the match of their own accord and have not come back
    forgotten: tuple[Key, ...] = ()  # erased during the match, so they can never come back
    unasked: tuple[Key, ...] = ()  # seated automatically and yet to act: so the match is not theirs
    agreed: bool = False  # ended early by a majority of its own players
    no_newcomers: bool = False  # until the next deal

    match: Match | None = None
    first_dealer: int = 0
    dealer_draw: DealerDraw = ()  # kept until the first cut
    ordinal: int | None = None  # among the matches of its home
    began: float | None = None  # Unix time of the first deal. The first release kept neither
    ended: float | None = None  # in Unix time
    ratings: tuple[tuple[Key, int, int], ...] = ()  # before the match and after it
    tally: tuple[tuple[Key, int], ...] = ()  # head to head: each one's wins against the other
    unfinished: HandRecord | None = None  # the hand in play when the match was ended
    pack: Pack | None = None
    hand: Hand | None = None
    cut: CutMade | None = None
    interval: bool = False  # the last hand is on show, and the cut waits
    unready: tuple[Key, ...] = ()  # those at the live table who are still reading its sheet
    # These three hold the board's turn numbers, which start again with each hand.
    reshuffled_on: int | None = None
    computers_turns: tuple[int, ...] = ()
    handovers: tuple[Handover, ...] = ()
    draft: Draft = Draft()
    turn: int = 0  # counts cuts and turns through the whole match; buttons name it

    idle_since: float = 0  # when this turn began, or its player last did something
    deadline: float | None = None
    reminded: bool = False
    # Only for a clock that stops at night: when to remind, and the epoch used for the deadline.
    remind_at: float | None = None
    epoch: float | None = None
    covered: bool = False  # the computer finishes this turn
    paused: bool = False
    held_since: float | None = None
    ballots: tuple[Ballot, ...] = ()
    verdicts: tuple[Verdict, ...] = ()  # of the last few votes. One that lapsed has none
    last_ballot: int = 10**8  # above the ids on old buttons, which were taken from `version`

    @property
    def kind(self) -> kinds.Kind:
        if self.rerun and self.rerun.retry:
            return kinds.RETRY
        if self.daily:
            return kinds.DAILY
        if self.practice:
            return kinds.RERUN if self.rerun else kinds.LESSON if self.lesson else kinds.PRACTICE
        return kinds.ROUND if self.round else kinds.CIRCLE if self.circle else kinds.GROUP

    @property
    def playing(self) -> bool:
        return self.phase in ("cut", "play")

    @property
    def under_way(self) -> bool:
        """Whether a match or an evening has begun, and is not over."""
        return self.playing or bool(self.phase != "over" and self.evening and self.evening.seatings)

    @property
    def overtime(self) -> bool:
        return self.round is not None and self.round.overtime

    @property
    def who(self) -> tuple[Who, ...]:
        return tuple([seat.who for seat in self.seats])

    @property
    def people(self) -> tuple[Key, ...]:
        return tuple([seat.person for seat in self.seats if seat.person is not None])

    @property
    def chairs(self) -> tuple[int, ...]:
        """The chair of each seat. Chairs go round the table, and partners sit opposite."""
        return tuple(chair for chair in range(SEATS) if chair not in self.gaps)[: len(self.seats)]

    @property
    def seats_on_offer(self) -> tuple[int, ...]:
        """The seats that a newcomer may take now."""
        closed = self.no_newcomers or self.kind.directed
        return () if closed else tuple(i for i, s in enumerate(self.seats) if s.open)

    @property
    def present(self) -> tuple[Key, ...]:
        return tuple([s.person for s in self.seats if s.person and s.presence == "present"])

    @property
    def sitters(self) -> tuple[Key, ...]:
        """Everyone who sits here, or did during the match."""
        earlier = [person for seat in self.seats for person in seat.sitters]
        entrants = self.evening.entrants if self.evening else ()
        return tuple(dict.fromkeys((*self.people, *earlier, *entrants)))

    @property
    def players(self) -> tuple[Key, ...]:
        """Those who hold a seat, at the table or away from it."""
        return tuple(seat.person for seat in self.seats if seat.person and not seat.open)

    @property
    def participants(self) -> tuple[Key, ...]:
        """Those whose game it is: a table's players, or all who are in an evening."""
        return self.queue if self.evening else self.players

    @property
    def removed(self) -> tuple[Key, ...]:
        """Those who have lost their seat by another's doing."""
        return tuple(p for p in self.sitters if p not in self.players and p not in self.walked)

    @property
    def is_full(self) -> bool:
        """Whether a newcomer would have to wait."""
        return not self.seats_on_offer and (self.playing or len(self.seats) == SEATS)

    @property
    def head_to_head(self) -> bool:
        return self.match is not None and len(self.seats) == 2

    @property
    def two_to_choose(self) -> bool:
        """Whether a lobby holds just two people, who could be rivals or partners."""
        return self.phase == "lobby" and len(self.people) == len(self.seats) == 2

    @property
    def deal_asks(self) -> bool:
        """Whether Deal must first ask whom to play against."""
        return self.two_to_choose or (self.phase == "lobby" and len(self.seats) == 1)

    def seat_of(self, person: Key) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.person == person:
                return index
        return None

    def holds_seat(self, person: Key) -> bool:
        return any(seat.person == person and not seat.open for seat in self.seats)

    def has(self, person: Key) -> bool:
        """Whether a person holds a seat here, or waits for one."""
        return self.holds_seat(person) or person in self.queue

    def differs_only_in_draft(self, old: "Table") -> bool:
        """Or in what counts the taps on it, which no view holds."""
        return self.hand is old.hand and old == replace(
            self,
            draft=old.draft,
            version=old.version,
            touched=old.touched,
            idle_since=old.idle_since,
        )

    def has_moved(self, person: Key) -> bool:
        """Whether a person has made a move in the hand in play."""
        log = self.hand.board.log if self.hand else ()
        return any(played.seat == self.seat_of(person) for played in log)

    def has_finished(self, hand: int) -> bool:
        return self.match is not None and 0 < hand <= len(self.match.hands)

    def the_match(self) -> Match:
        if self.match is None:
            raise Refused(Say.NOT_DEALT)
        return self.match

    def the_evening(self) -> Evening:
        if self.evening is None:
            raise Refused(Say.OUT_OF_DATE)
        return self.evening

    def the_hand(self) -> Hand:
        if self.hand is None:
            raise Refused(Say.CUT_FIRST if self.phase == "cut" else Say.NOT_DEALT)
        return self.hand

    @property
    def match_number(self) -> int:
        return self.ordinal or self.number

    @property
    def is_match(self) -> bool:
        """Whether the table is dealt, and is not just one hand, as a lesson is."""
        return self.match is not None and not self.kind.one_hand

    @property
    def has_record(self) -> bool:
        return bool(
            self.match and not (self.rerun or self.daily) and (self.match.hands or self.unfinished)
        )

    @property
    def hand_number(self) -> int:
        return len(self.the_match().hands) + 1

    @property
    def hand_on_show(self) -> int:
        """The hand in play; or, until the next is dealt, the last."""
        return max(1, self.hand_number - (self.hand is None))

    @property
    def to_act(self) -> int:
        """The seat that must cut or play."""
        return self.hand.board.to_play if self.hand else self.the_match().cutter

    @property
    def call(self) -> tuple[int, int]:
        """Names the call to whoever must act. A pause ends in a new call to the same turn."""
        return self.turn, self.seats[self.to_act].calls

    @property
    def held(self) -> bool:
        """Whether play and the clock stand still: paused, or with only computers left to play."""
        return self.playing and (self.paused or not (self.present or self.kind.directed))

    @property
    def computer_to_act(self) -> bool:
        if not self.playing or self.interval:
            return False
        return (self.covered or not self.seats[self.to_act].attended) and not self.held

    @property
    def person_to_act(self) -> Key | None:
        """Whose cut or move the table is waiting for, if it is a person's."""
        waiting = self.playing and not (self.held or self.interval or self.computer_to_act)
        return self.seats[self.to_act].person if waiting else None

    @property
    def person_to_play(self) -> Key | None:
        return self.person_to_act if self.phase == "play" else None

    @property
    def solitary(self) -> bool:
        """Whether only one person has a seat, and so keeps nobody waiting."""
        return sum(not seat.open for seat in self.seats) == 1 and not self.kind.directed

    @property
    def awaits_next_hand(self) -> bool:
        return self.interval and self.deadline is None and not self.held

    @property
    def disposable(self) -> bool:
        """Whether the table is over with nothing to keep. It goes once its messages are out."""
        played = self.match or (self.evening and self.evening.seatings)
        return self.phase == "over" and not played

    @property
    def due(self) -> float | None:
        """When the table next needs attention, if nobody touches it."""
        moments = (self.runs_out, *map(self.lapses, self.ballots))
        return min((moment for moment in moments if moment is not None), default=None)

    def lapses(self, ballot: Ballot) -> float:
        # A vote from another evening must not count towards today's.
        return ballot.opened + (max(HOUR, 2 * self.options.clock) if self.options.clock else DAY)

    @property
    def runs_out(self) -> float | None:
        """When the table next needs attention, for any reason but a vote that lapses."""
        if self.evening and self.phase != "over":
            return 0 if self.evening.open_tables else self.deadline
        if self.phase == "lobby":
            return self.touched + (WEEK if self.options.slow else HOUR)
        if self.computer_to_act:
            return 0
        if self.disposable:
            return self.touched + MINUTE
        if self.kind.solo and self.playing and (self.held or self.deadline is None):
            idle = IDLE_RETRY if self.kind.one_move else IDLE_PRACTICE
            return self.daily.until if self.daily else self.touched + idle
        if not self.playing or self.held:
            return None
        if self.deadline is None:
            skips = (
                ballot for ballot in self.ballots if ballot.motion == "skip" and not ballot.noes
            )
            return next((ballot.opened + UNOPPOSED_SKIP for ballot in skips), None)
        if self.remind_at is not None and not self.reminded:
            return self.remind_at
        return self.deadline - (0 if self.reminded else CLOCKS[self.options.clock])

    @property
    def patience(self) -> int:
        """How long the table must lie untouched before an onlooker may end it."""
        return WEEK if self.paused or self.options.slow or self.evening else DAY


class Earned(Struct, frozen=True, array_like=True):
    person: Key
    feat: Feat


class FinishedHand(Struct, frozen=True, omit_defaults=True):
    """A hand that is over. It is stored apart from its table, which keeps only the totals."""

    record: HandRecord
    sheet: Sheet
    who: tuple[Who, ...]
    credited: tuple[Key | None, ...]  # whose hand it was; `Credit` says whether it counts
    totals: tuple[int, ...]
    computers_turns: tuple[int, ...] = ()  # played for a person
    sat_on: tuple[int, ...] = ()  # by seat, if any changed hands
    handovers: tuple[Handover, ...] = ()
    feats: tuple[Earned, ...] = ()  # those that were new to their players
