"""What the player on turn can do next. Each action button is one of these offers."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.computer.ideas import ideas
from bot.rhum.cards import NAMES, Cards, is_red_three, is_wild, points, without
from bot.rhum.melds import additions, arrangements, check_meld
from bot.rhum.moves import Add, Discard, Draw, Lay, Moves, Take
from bot.rhum.search import best_laying, best_take
from bot.table import lesson
from bot.table.state import Table
from bot.table.turn.takes import ready_takes

Kind = Literal[
    # These make moves.
    "draw", "take", "ready_take", "meld", "add", "lay_all", "idea", "discard",
    # These change only the draft.
    "begin_take", "stage", "choose_meld", "choose_add", "ask_discard", "ideas",
    "undo", "clear", "back",
]  # fmt: skip


class Offer(NamedTuple):
    kind: Kind
    detail: str = ""  # tells it from others of its kind, by content and never by position
    moves: Moves = ()
    cards: Cards = ()  # the meld that it stages or completes

    @property
    def name(self) -> str:
        return self.kind + self.detail


class Turn:
    """The turn as its player sees it: the public hand with the draft on top."""

    def __init__(self, table: Table) -> None:
        self.table, self.draft = table, table.draft
        self.drafted: Moves = sum(table.draft.steps, ())
        self.view = table.the_hand().view().after(*self.drafted)
        self.staged: Cards = sum(table.draft.staged, ())
        within_reach = self.view.cards + (self.view.board.pile if self.draft.taking else ())
        self.cards = without(within_reach, self.staged)  # those that can be picked

    @property
    def picking(self) -> bool:
        return self.view.board.drawn or self.draft.taking

    def offers(self) -> list[Offer]:
        offers = self._menu() if self.draft.menu else self._actions()
        if self.table.lesson:
            taking = isinstance(lesson.next_moves(self.table)[0], Take)
            detours = ("ideas",) if taking else ("ideas", "begin_take")
            offers = (
                o for o in offers if o.kind not in detours and lesson.allows(self.table, o.moves)
            )
        return list(offers)

    def _actions(self) -> Iterator[Offer]:
        draft, view = self.draft, self.view
        if not self.picking:
            yield Offer("draw", moves=(Draw(),))
            if best_take(view):
                yield Offer("begin_take")
            return
        if draft.taking:
            for take in ready_takes(view):
                yield Offer("ready_take", "".join(NAMES[c] for c in take.spent[:6]), (take,))
            yield Offer("back")
        elif self.table.options.ideas:
            yield Offer("ideas")
            if not draft.picked and (moves := best_laying(view)):
                yield Offer("lay_all", moves=moves)
        if draft.picked:
            yield from _one_or_a_choice(self.melds(draft.picked), "choose_meld")
            yield from _one_or_a_choice(self.additions(draft.picked), "choose_add")
            yield Offer("clear")
        if len(draft.picked) == 1 and not draft.taking and not draft.staged:
            discard = self._discard()
            yield discard._replace(kind="ask_discard") if self.worth_keeping() else discard
        if draft.steps or draft.staged:
            yield Offer("undo")

    def _menu(self) -> Iterator[Offer]:
        match self.draft.menu:
            case "meld":
                yield from self.melds(self.draft.picked)
            case "add":
                yield from self.additions(self.draft.picked)
            case "ideas":
                yield from (Offer("idea", idea.name, idea.moves) for idea in ideas(self.view))
            case "discard":
                yield self._discard()
        yield Offer("back")

    def melds(self, cards: Cards) -> list[Offer]:
        view, offers = self.view, []
        for meld in arrangements(cards, view.rules):
            detail, melds = str(check_meld(meld, view.rules) or ""), (*self.draft.staged, meld)
            move = Take(melds) if self.draft.taking else Lay(melds)
            if view.allows((move,)):
                offers.append(Offer("take" if self.draft.taking else "meld", detail, (move,), meld))
            else:
                offers.append(Offer("stage", detail, cards=meld))
        return offers

    def additions(self, cards: Cards) -> list[Offer]:
        view = self.view
        if not view.board.drawn or not view.me.opened:
            return []
        return [
            Offer("add", f"{number}.{_count_low(moves)}", moves, cards)
            for number, meld in view.board.melds_of(view.side)
            for moves in additions(meld, number, cards, view.rules)
        ]

    def _discard(self) -> Offer:
        card = self.draft.picked[0]
        return Offer("discard", NAMES[card], (Discard(card),))

    def worth_keeping(self) -> Literal["wild", "red_three", "fits"] | None:
        """Why discarding the picked card deserves a second question, if it does."""
        card = self.draft.picked[0]
        if is_wild(card):
            return "wild"
        if is_red_three(card):
            return "red_three"
        return "fits" if self.additions((card,)) else None

    @property
    def staged_worth(self) -> int:
        return points(self.staged)


def may_search_long(table: Table) -> bool:
    """Whether the search for melds could take more than a few milliseconds at this table."""
    if table.hand is None:
        return False
    board = table.hand.board
    return board.seats[board.to_play].held + (0 if board.drawn else len(board.pile)) > 22


def _count_low(moves: tuple[Add, ...]) -> int:
    return sum(len(move.cards) for move in moves if move.low)


def _one_or_a_choice(offers: list[Offer], choice: Kind) -> list[Offer]:
    return [Offer(choice, cards=offers[0].cards)] if len(offers) > 1 else offers
