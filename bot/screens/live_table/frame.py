"""One seat's view, as the live table is sent it."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from bot.i18n.translator import Translator
from bot.rhum.cards import Card, Cards
from bot.rhum.match import DealerDraw
from bot.rhum.melds import judge_meld, stands_for
from bot.rhum.rules import Quick
from bot.rhum.view import Board, count_sides, side_of
from bot.screens.audience import Audience
from bot.screens.live_table.controls import (
    Ballot,
    Button,
    Choice,
    ballots,
    choices,
    prompt,
    why_no_take,
)
from bot.screens.live_table.lobby import Lobby, lobby_of
from bot.screens.live_table.playback import Cut, Played, recent_cut, recent_moves
from bot.screens.live_table.seating import main_buttons, menu_buttons, seats_to_take
from bot.screens.live_table.sheet import Result, Sheet, result_of, sheet_of
from bot.screens.wording.evening import round_text
from bot.screens.wording.names import ROBOT_NAMES, SHORT_NAME, plain_names, plain_place, side_names
from bot.screens.wording.phrases import clock_text
from bot.screens.wording.status import unopened_text, vote_outcome
from bot.screens.wording.text import Line, as_line
from bot.screens.wording.turns import turn_lines
from bot.structs import replace
from bot.table.people import HandOrder, Who
from bot.table.views import FinishedHandView, Phase, Role, TableView, TurnView


class Seat(Struct, frozen=True):
    name: str
    side: int
    held: int
    note: str
    robot: int | None  # which computer it is. None for a person, even while their seat is minded
    ready: bool  # in the interval: it is not being waited for

    @classmethod
    def of(
        cls, who: Who, name: str, side: int, held: int, note: str = "", ready: bool = False
    ) -> "Seat":
        if who > 0:
            return cls(name, side, held, note, None, ready)
        return cls(ROBOT_NAMES[-1 - who], side, held, note, -1 - who, ready)


class Side(Struct, frozen=True):
    name: str
    total: int
    laid: int
    to_go: int
    hands: tuple[int, ...]


class Meld(Struct, frozen=True):
    number: int
    side: int
    cards: Cards
    means: Cards  # what each card of a run stands for
    recent: tuple[bool, ...]
    state: Literal["laid", "draft", "aside"]


class Source(Struct, frozen=True):
    """The page of a review that is being tried."""

    table: str
    hand: int
    page: int


class Public(Struct, frozen=True):
    """The part of a frame that is alike for all who read one language."""

    table: str
    place: str
    phase: Phase | Literal["replay"]
    hand: int
    shift: int  # to add to a hand's number, for its title
    turn: int
    last_turn: int  # of a replay: its last step
    to_act: int | None
    target: int | None  # None if a number of hands ends the match
    quick: Quick | None
    dealer: int | None  # of the hand on show; in the cut phase, of the coming one
    dealer_draw: DealerDraw  # until the match's first cut
    interval: bool
    pack: int  # how many cards there are to cut
    cut: Cut | None
    played: int  # how many public moves the hand on show has had
    moves: tuple[Played, ...]
    deadline: float | None  # in game time
    allowed: int  # the seconds that the clock began with
    seats: tuple[Seat, ...]
    sides: tuple[Side, ...]
    melds: tuple[Meld, ...]
    pile: Cards
    stock: int
    shown: Card | None
    drawn: bool
    clock: str
    news: tuple[Line, ...]  # the last round
    brief_news: tuple[Line, ...]
    verdicts: dict[int, str]  # of the last few ballots
    result: Result | None
    source: Source | None


class Frame(Public, frozen=True):
    role: Role
    revision: int
    seat: int
    cards: Cards
    order: HandOrder
    marked: Cards  # just drawn; or, while `taking`, the pile's
    taking: bool
    prompt: Line
    guided: bool
    no_take: str  # why the pile cannot be taken
    choices: tuple[Choice, ...]
    commands: tuple[Button, ...]
    menu: tuple[Button, ...]
    lobby: Lobby | None
    seats_to_take: tuple[Button, ...]  # in a match, for a watcher
    ballots: tuple[Ballot, ...]
    sheet: Sheet | None


def public_part(
    view: TableView,
    last_hand: FinishedHandView | None,
    audience: Audience,
    hands: Sequence[FinishedHandView] = (),
) -> Public:
    """Between hands the last stays on show. `hands` are those of a match that has been won."""
    _, names = audience.translator, plain_names(view.who, audience)
    public_hand = (last_hand or view).public_hand
    board = public_hand.board if public_hand else None
    since = board.turn - len(names) if board else 0
    short = plain_names(view.who, audience, SHORT_NAME)
    news = list(turn_lines(public_hand, view.who, short, _, since)) if public_hand else []
    waiting, rerun = view.playing and not (view.held or view.interval), view.rerun
    return Public(
        table=view.id,
        place=round_text(view.round, _) if view.round else plain_place(view, audience),
        phase=view.phase,
        hand=view.hand_number - bool(last_hand) if view.match else 0,
        shift=view.called(1) - 1,
        turn=view.turn,
        last_turn=0,
        to_act=view.to_act if waiting else None,
        target=view.options.rules.target if view.options.rules.is_race else None,
        quick=view.options.rules.quick,
        dealer=_dealer(view, last_hand),
        dealer_draw=view.dealer_draw,
        interval=view.interval,
        pack=len(view.options.rules.pack),
        cut=recent_cut(view.public_hand),
        played=len(board.log) if board else 0,
        moves=recent_moves(board) if board else (),
        deadline=view.deadline if view.playing else None,
        allowed=view.allowed,
        seats=_seats(view, board, names, _),
        sides=sides_of(view, board, names),
        melds=melds_on(board, board, None) if board else (),
        pile=board.pile if board else (),
        stock=board.stock if board else len(view.options.rules.pack),
        shown=board.shown if board else None,
        drawn=bool(board and board.drawn),
        clock=clock_text(view.options.clock, _),
        news=tuple(as_line(line.full) for line in news),
        brief_news=tuple(as_line(line.brief) for line in news),
        verdicts={v.ballot: vote_outcome(v.ballot, view, _) for v in view.verdicts},
        result=result_of(view, hands, audience),
        source=Source(rerun.table, rerun.hand, rerun.retry.page) if rerun and rerun.retry else None,
    )


def frame(
    view: TableView,
    last_hand: FinishedHandView | None,
    order: HandOrder,
    audience: Audience,
    public: Public | None = None,
) -> Frame:
    """One seat's frame, around a public part that readers may share. A watcher has seat 0's."""
    _, turn = audience.translator, view.own_turn
    public, taking = public or public_part(view, last_hand, audience), bool(turn and turn.taking)
    if turn and view.board and (turn.drafted.board != view.board or turn.staged or taking):
        public = _with_draft(public, view, view.board, turn, audience)
    return Frame(
        **asdict(public),
        role="watching" if view.seat is None else view.role,
        revision=turn.revision if turn else 0,
        seat=view.seat or 0,
        cards=turn.pickable if turn else view.cards,
        order=order,
        marked=(turn.drafted.board.pile if taking else turn.fresh) if turn else (),
        taking=taking,
        prompt=as_line(prompt(view, audience)),
        guided=bool(turn and turn.guidance),
        no_take=why_no_take(turn, _) if turn else "",
        choices=choices(turn, (), _) if turn else (),
        commands=main_buttons(view, audience),
        menu=menu_buttons(view, _),
        lobby=lobby_of(view, audience),
        seats_to_take=seats_to_take(view, audience),
        ballots=ballots(view, audience),
        sheet=sheet_of(view, last_hand, audience) if last_hand else None,
    )


def _with_draft(
    public: Public, view: TableView, seen: Board, turn: TurnView, audience: Audience
) -> Public:
    board, names = turn.drafted.board, plain_names(view.who, audience)
    return replace(
        public,
        seats=_seats(view, board, names, audience.translator),
        sides=sides_of(view, board, names),
        melds=melds_on(board, seen, turn),
        pile=() if turn.taking else board.pile,
    )


def _dealer(view: TableView, last_hand: FinishedHandView | None) -> int | None:
    if view.match is None:
        return None
    # Scoring a hand passes the deal on, even if there is no next hand.
    passed_on = view.phase == "over" and last_hand is not None
    return (view.match.dealer - passed_on) % view.match.players


def _seats(
    view: TableView, board: Board | None, names: Sequence[str], _: Translator
) -> tuple[Seat, ...]:
    return tuple(_seat(view, board, index, name, _) for index, name in enumerate(names))


def _seat(view: TableView, board: Board | None, index: int, name: str, _: Translator) -> Seat:
    seat, standing, note = view.seats[index], board.seats[index] if board else None, ""
    if seat.minded:
        note = _("away 🤖")
    elif view.board and standing and not standing.opened:
        note = unopened_text(standing, _)
    side = side_of(index, len(view.seats))
    awaited = seat.attended if view.awaits_next_hand else seat.person in view.unready
    ready = view.interval and not awaited
    return Seat.of(seat.who, name, side, standing.held if standing else 0, note, ready)


def sides_of(view: TableView, board: Board | None, names: Sequence[str]) -> tuple[Side, ...]:
    totals = view.match.totals if view.match else (0,) * count_sides(len(names))
    totals = board.totals if board and view.is_compared else totals
    hands, to_go = view.match.hands if view.match else (), view.options.rules.to_go
    return tuple(
        Side(
            name, total, board.laid_by(n) if board else 0, to_go(total), tuple(h[n] for h in hands)
        )
        for n, (name, total) in enumerate(zip(side_names(names), totals, strict=True))
    )


def melds_on(
    board: Board, public: Board, turn: TurnView | None, since: int | None = None
) -> tuple[Meld, ...]:
    if since is None:
        since = board.turn if board.over else board.turn - len(board.seats) + 1
    melds = [
        Meld(
            number,
            meld.side,
            meld.cards,
            () if meld.start is None else stands_for(meld.cards, meld.start),
            tuple(laid >= since for laid in meld.laid_on),
            "laid" if board is public or meld in public.melds else "draft",
        )
        for number, meld in enumerate(board.melds, 1)
    ]
    for cards in turn.staged if turn else ():
        start, side = judge_meld(cards, board.rules), board.side_of(board.to_play)
        means = stands_for(cards, start) if isinstance(start, int) else ()
        melds.append(Meld(len(melds) + 1, side, cards, means, (True,) * len(cards), "aside"))
    return tuple(melds)
