"""What a reader may know of a table. Screens are drawn from these views and nothing else.

A view has no `version` and no time of the last tap: both would count a rival's hidden taps.
"""

from itertools import groupby, pairwise
from typing import Literal

from msgspec import Struct

from bot.computer.explanations import Explanation
from bot.computer.levels import Level
from bot.rhum.cards import Cards, points
from bot.rhum.hand import Sheet
from bot.rhum.match import DealerDraw, Match
from bot.rhum.record import HandRecord
from bot.rhum.seals import seal_of
from bot.rhum.view import Board, View
from bot.structs import replace
from bot.table import lesson, replays, votes
from bot.table.actions import Motion
from bot.table.commands import CommandName, Listed, Role, commands_for, role_of
from bot.table.evening.scale import victory_points
from bot.table.evening.state import (
    BREAK,
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    TIME_LIMITS,
    Evening,
    Round,
)
from bot.table.events import BallotBox
from bot.table.feedback import Feedback, Refused, Say
from bot.table.hands import time_allowed
from bot.table.kinds import Kind as TableKind
from bot.table.people import Key, Options, Who
from bot.table.seats import seats_to_take
from bot.table.state import (
    SEATS,
    UNOPPOSED_SKIP,
    Ballot,
    CutMade,
    Earned,
    Feat,
    FinishedHand,
    Menu,
    Phase,
    Presence,
    Rerun,
    Result,
    Retry,
    Table,
    Try,
    Verdict,
)
from bot.table.turn.drafts import why_not
from bot.table.turn.drops import (
    Target,
    drop_offers,
    holding,
    idea_offers,
    why_no_offer,
    why_no_place,
)
from bot.table.turn.offers import LAYING, Kind, Offer, Turn, closes

__all__ = [
    "BREAK",
    "FEWEST_ENTRANTS",
    "LAYING",
    "MOST_ENTRANTS",
    "SEATS",
    "TIME_LIMITS",
    "UNOPPOSED_SKIP",
    "Answer",
    "BallotView",
    "CutMade",
    "Evening",
    "Feat",
    "FinishedHandView",
    "HandStep",
    "Kind",
    "Offer",
    "Phase",
    "PublicHand",
    "Question",
    "Rerun",
    "Result",
    "Retry",
    "Role",
    "Round",
    "SeatView",
    "TableView",
    "Target",
    "Try",
    "TurnView",
    "answer_for",
    "explained_view",
    "finished_view",
    "public_view",
    "role_of",
    "scored_view",
    "steps_of",
    "victory_points",
    "view_for",
    "with_own_part",
]


class SeatView(Struct, frozen=True):
    who: Who
    person: Key | None
    level: Level
    presence: Presence
    attended: bool
    minded: bool
    open: bool


class BallotView(Struct, frozen=True):
    id: int
    motion: Motion
    box: BallotBox  # its question
    ayes: int
    needed: int | None  # None if no number of votes would pass it
    passes_at: float | None  # in game time, if it passes by itself


class TurnView(Struct, frozen=True):
    """The reader's own turn: their draft, and what they can do next."""

    revision: int
    drafted: View  # their cards and the board, with the draft played
    fresh: Cards  # what they have just had from the stock
    taking: bool
    picking: bool
    pickable: Cards
    places: Cards  # the pickable cards, and those that have been laid from among them
    picked: Cards
    loose: Cards  # those of the picked that have no place yet
    staged: tuple[Cards, ...]
    menu: Menu | None
    page: int
    offers: tuple[Offer, ...]
    guidance: str  # in the guided hand
    off_script: Literal["meld", "add"] | None  # what the picked cards are, if not its next move

    @property
    def staged_worth(self) -> int:
        return sum(map(points, self.staged))

    def closes(self, offer: Offer) -> bool:
        return closes(self.drafted, offer)


class Question(Struct, frozen=True):
    """The live table's question of what some cards could do. Asking changes nothing."""

    cards: Cards = ()
    target: Target | None = None  # where they were dropped in vain
    ideas: bool = False


class Answer(Struct, frozen=True):
    turn: TurnView  # with offers for the question's cards
    why_not: Feedback | None


class PublicHand(Struct, frozen=True):
    """A hand as everyone has seen it played."""

    board: Board
    cut: CutMade | None  # the first release did not keep it
    reshuffled_on: int | None
    computers_turns: tuple[int, ...]


class TableView(Struct, frozen=True):
    # What everyone sees
    id: str
    number: int  # of the match
    began: float | None
    ratings: tuple[tuple[Key, int, int], ...]
    tally: tuple[tuple[Key, int], ...]
    options: Options
    kind: TableKind
    rerun: Rerun | None
    round: Round | None
    evening: Evening | None
    daily: Try | None
    phase: Phase
    seats: tuple[SeatView, ...]
    chairs: tuple[int, ...]  # of each seat
    match: Match | None
    first_dealer: int
    dealer_draw: DealerDraw  # until the first cut
    unfinished: HandRecord | None  # once the match has been ended
    seal: str | None  # of the pack, until it is cut
    public_hand: PublicHand | None
    turn: int
    deadline: float | None  # in game time, while a clock runs
    allowed: int  # the seconds that this interval, cut or turn has
    interval: bool
    unready: tuple[Key, ...]  # whom the interval waits for
    awaits_next_hand: bool
    to_act: int  # of no meaning until the match has begun
    computer_to_act: bool
    covered: bool
    paused: bool
    held: bool
    ballots: tuple[BallotView, ...]
    verdicts: tuple[Verdict, ...]
    no_newcomers: bool
    seats_on_offer: tuple[int, ...]
    is_full: bool
    queue: tuple[Key, ...]
    # The reader's own
    unfolded: bool = False  # their lobby shows all its buttons
    role: Role = "onlooker"
    seat: int | None = None
    may_take: tuple[int, ...] = ()  # the seats of a match, for a reader who has none
    cards: Cards = ()
    own_turn: TurnView | None = None
    commands: tuple[Listed, ...] = ()

    @property
    def playing(self) -> bool:
        return self.phase in ("cut", "play")

    @property
    def who(self) -> tuple[Who, ...]:
        return tuple(seat.who for seat in self.seats)

    @property
    def board(self) -> Board | None:
        return self.public_hand.board if self.public_hand else None

    @property
    def hand_number(self) -> int:
        return len(self.the_match().hands) + 1

    @property
    def is_compared(self) -> bool:
        """Whether its one hand goes to no total, but is set against another go at its cards."""
        return bool(self.rerun or self.daily)

    def listed(self, name: CommandName) -> list[Listed]:
        return [listed for listed in self.commands if listed.command.name == name]

    def answers(self, ballot: int) -> list[Listed]:
        """Yes and No, if this reader has a say in that ballot."""
        return [c for c in self.commands if c.section == "vote" and c.command.value == ballot]

    def called(self, hand: int) -> int:
        """A hand's number for a title. A deal that is played again keeps the one that it had."""
        return self.rerun.hand if self.rerun else hand

    def the_match(self) -> Match:
        if self.match is None:
            raise Refused(Say.NOT_DEALT)
        return self.match


class FinishedHandView(Struct, frozen=True):
    """A finished hand. Every reader gets the same, since nothing in it is secret any more."""

    who: tuple[Who, ...]
    minded: tuple[bool, ...]  # the computer played it all, for someone who had gone
    record: HandRecord  # the pack, the cut and every move
    sheet: Sheet  # what each laid, and was caught with
    totals: tuple[int, ...]
    public_hand: PublicHand | None  # None if the record is damaged, which must not lose the scores
    feats: tuple[Earned, ...] = ()
    explanations: tuple[Explanation, ...] = ()  # only in `explained_view`


class HandStep(Struct, frozen=True):
    """A finished hand as it stood after a turn, with all cards open. Turn 0 is the deal."""

    turn: int
    public_hand: PublicHand
    held: tuple[Cards, ...]
    drawn: Cards  # from the stock, in that turn


def view_for(table: Table, reader: Key | None, live_table: bool = False) -> TableView:
    """A table as one reader may see it.

    A group, None, and someone who has left or was removed are readers with no seat. The live table
    has picks and questions of its own, so its view leaves out the chat's.
    """
    return with_own_part(public_view(table), table, reader, live_table)


def with_own_part(
    public: TableView, table: Table, reader: Key | None, live_table: bool
) -> TableView:
    role, hand = role_of(table, reader), table.hand
    own = (i for i, seat in enumerate(table.seats) if seat.person == reader and not seat.open)
    seat = next(own, None)
    return replace(
        public,
        unfolded=reader in table.unfolded,
        role=role,
        seat=seat,
        may_take=seats_to_take(table, reader) if reader and seat is None else (),
        cards=hand.held[seat] if hand and seat is not None else (),
        own_turn=_own_turn(table, live_table) if role == "playing" else None,
        commands=commands_for(table, role, seat),
    )


def public_view(table: Table) -> TableView:
    """What everyone sees, with nothing of any reader's own."""
    hand, pack = table.hand, table.pack
    retry = table.rerun.retry if table.rerun else None
    board = hand.board if hand else retry.board if retry else None
    public_hand = (
        PublicHand(board, table.cut, table.reshuffled_on, table.computers_turns) if board else None
    )
    return TableView(
        id=table.id,
        number=table.match_number,
        began=table.began,
        ratings=table.ratings,
        tally=table.tally,
        options=table.options,
        kind=table.kind,
        rerun=table.rerun,
        round=table.round,
        evening=table.evening,
        daily=table.daily,
        phase=table.phase,
        seats=tuple(
            SeatView(s.who, s.person, s.level, s.presence, s.attended, s.minded, s.open)
            for s in table.seats
        ),
        chairs=table.chairs,
        match=table.match,
        first_dealer=table.first_dealer,
        dealer_draw=table.dealer_draw,
        unfinished=table.unfinished,
        seal=seal_of(pack.deck, pack.salt) if pack and not hand else None,
        public_hand=public_hand,
        turn=table.turn,
        deadline=None if table.held or table.computer_to_act else table.deadline,
        allowed=time_allowed(table),
        interval=table.interval,
        unready=table.unready,
        awaits_next_hand=table.awaits_next_hand,
        to_act=table.to_act if table.match else 0,
        computer_to_act=table.computer_to_act,
        covered=table.covered,
        paused=table.paused,
        held=table.held,
        ballots=tuple(_ballot_view(table, ballot) for ballot in table.ballots),
        verdicts=table.verdicts,
        no_newcomers=table.no_newcomers,
        seats_on_offer=table.seats_on_offer,
        is_full=table.is_full,
        queue=table.queue,
    )


def scored_view(hand: FinishedHand) -> FinishedHandView:
    """A finished hand without its table, which takes playing its record over."""
    minded = tuple(w > 0 and c is None for w, c in zip(hand.who, hand.credited, strict=True))
    return FinishedHandView(
        hand.who, minded, hand.record, hand.sheet, hand.totals, None, hand.feats
    )


def finished_view(table: Table, number: int, hand: FinishedHand) -> FinishedHandView:
    return replace(scored_view(hand), public_hand=_replayed(table, number, hand))


def explained_view(table: Table, number: int, hand: FinishedHand) -> FinishedHandView:
    """A finished hand with its computers' reasons. Working them out is too slow for the loop."""
    explanations = replays.explanations(table, number, hand)
    return replace(finished_view(table, number, hand), explanations=explanations)


def steps_of(table: Table, number: int, hand: FinishedHand) -> list[HandStep]:
    """The deal, and then the end of each turn."""
    states, public_hand = replays.states_of(table, number, hand), _replayed(table, number, hand)
    if public_hand is None:
        raise Refused(Say.NO_RECORD)
    steps = [HandStep(0, replace(public_hand, board=states[0].board), states[0].held, ())]
    for turn, pairs in groupby(pairwise(states), lambda pair: pair[0].board.turn):
        played = [after for _, after in pairs]
        then = replace(public_hand, board=played[-1].board)
        steps.append(HandStep(turn, then, played[-1].held, played[0].fresh))
    return steps


def _replayed(table: Table, number: int, hand: FinishedHand) -> PublicHand | None:
    if not (states := replays.states_of(table, number, hand)):
        return None
    last = states[-1]
    reshuffled = (s.board.turn for s in states if s.reshuffles and s.reshuffles == last.reshuffles)
    cut = CutMade.of(replays.match_before(table, number, hand), hand.record.cut, states[0])
    return PublicHand(last.board, cut, next(reshuffled, None), hand.computers_turns)


def _ballot_view(table: Table, ballot: Ballot) -> BallotView:
    ayes, majority = votes.ayes(table, ballot), votes.majority(table, ballot.motion)
    needed = None if votes.only_time_passes(table, ballot.motion) else majority
    unopposed = ballot.motion == "skip" and not ballot.noes
    passes = ballot.opened + UNOPPOSED_SKIP if unopposed else None
    return BallotView(ballot.id, ballot.motion, votes.box(table, ballot.id), ayes, needed, passes)


def answer_for(table: Table, reader: Key, question: Question) -> Answer:
    if role_of(table, reader) != "playing":
        raise Refused(Say.NOT_YOUR_TURN)
    turn, refusal = holding(table, question.cards), None
    offers = idea_offers(turn) if question.ideas else list(drop_offers(turn))
    if question.ideas:
        refusal = None if offers else why_not(turn, "ideas")
    elif question.target is not None:
        refusal = why_no_place(table, question.cards, question.target)
    elif not offers:
        refusal = why_no_offer(turn)
    return Answer(_turn_view(turn, offers), refusal.feedback if refusal else None)


def _own_turn(table: Table, live_table: bool) -> TurnView:
    turn = holding(table, ()) if live_table else Turn(table)
    return _turn_view(turn, list(drop_offers(turn)) if live_table else turn.offers())


def _turn_view(turn: Turn, offers: list[Offer]) -> TurnView:
    table, draft = turn.table, turn.draft
    return TurnView(
        revision=draft.revision,
        drafted=turn.view,
        fresh=table.the_hand().fresh,
        taking=draft.taking,
        picking=turn.picking,
        pickable=turn.cards,
        places=turn.places,
        picked=draft.picked,
        loose=() if draft.menu else turn.loose(),
        staged=draft.staged,
        menu=draft.menu,
        page=draft.page,
        offers=tuple(offers),
        guidance=lesson.guidance(table) if table.kind.guided else "",
        off_script=turn.off_script(),
    )
