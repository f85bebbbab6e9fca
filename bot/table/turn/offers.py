"""What the player on turn can do next. Each action button is one of these offers."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, assert_never
from zlib import crc32

from bot.computer.ideas import every_idea, ideas
from bot.rhum.cards import NAMES, Card, Cards, is_red_three, is_wild, points, without
from bot.rhum.melds import additions, arrangements, check_meld, is_meld
from bot.rhum.moves import Add, Discard, Draw, Lay, Moves, Take, spent
from bot.rhum.search import best_laying, best_take
from bot.rhum.stages import in_stages
from bot.rhum.view import View
from bot.table import lesson
from bot.table.feedback import Refused, Say
from bot.table.state import Table
from bot.table.turn.splits import loose, splits, worth_asking
from bot.table.turn.takes import ready_takes

Kind = Literal[
    # Offers that make moves.
    "draw", "take", "ready_take", "meld", "add", "split", "lay_all", "idea", "discard",
    # Offers that change only the draft.
    "begin_take", "stage", "choose_meld", "choose_add", "choose_split", "ask_discard", "ideas",
    "undo", "clear", "back",
]  # fmt: skip
# The offers that lay the picked cards.
LAYING = ("meld", "take", "stage", "choose_meld", "add", "choose_add", "split", "choose_split")


class Offer(NamedTuple):
    kind: Kind
    detail: str = ""  # tells it from others of its kind, by content and never by position
    moves: Moves = ()
    cards: Cards = ()  # the meld that it stages or completes
    melds: tuple[Cards, ...] = ()  # all that are set aside, once it has staged its own

    @property
    def name(self) -> str:
        return self.kind + self.detail

    @property
    def is_other_ways(self) -> bool:
        """Whether this is an optional choice: the button beside it has the best way."""
        return self.kind.startswith("choose_") and not self.cards

    @property
    def is_split(self) -> bool:
        return self.kind == "split" or (
            self.kind == "stage" and len(self.cards) > len(self.melds[-1])
        )


class Turn:
    """The turn as its player sees it: the public hand with the draft on top."""

    def __init__(self, table: Table) -> None:
        self.table, self.draft = table, table.draft
        self.drafted: Moves = sum(table.draft.steps, ())
        self.view = table.the_hand().view().after(*self.drafted)
        self.staged: Cards = sum(table.draft.staged, ())
        within_reach = self.view.cards + (self.view.board.pile if self.draft.taking else ())
        self.cards = without(within_reach, self.staged)  # the cards that can be picked
        self.places = within_reach + spent(self.drafted)  # with those that Undo would bring back

    @property
    def picking(self) -> bool:
        return self.view.board.drawn or self.draft.taking

    def offers(self) -> list[Offer]:
        return self.allowed(self._menu() if self.draft.menu else self._actions())

    def offer_named(self, name: str) -> Offer | None:
        return next((offer for offer in self.offers() if offer.name == name), None)

    def closes(self, offer: Offer) -> bool:
        return closes(self.view, offer)

    def objection(self, moves: Moves) -> Refused | None:
        """What stands in the way of legal moves, however they are asked for."""
        if self.staged and isinstance(moves[0], Discard):
            return self.unfinished_opening()
        if self.table.kind.guided and not lesson.allows(self.table, moves):
            return Refused(Say.FOLLOW_THE_GUIDE)
        return None

    def unfinished_opening(self) -> Refused:
        return Refused(Say.FINISH_OPENING, worth=self.staged_worth, need=self.view.me.needs)

    def nothing_to_lay(self, otherwise: Say) -> Refused:
        need = self.view.me.still_needs
        return Refused(Say.CANNOT_OPEN, need=need) if need else Refused(otherwise)

    def moves_of(self, offer: Offer) -> Moves:
        """An offer's moves; or, if it sets melds aside, the move that they are waiting for."""
        return (self._laying(offer.melds),) if offer.kind == "stage" else offer.moves

    def allowed(self, offers: Iterable[Offer]) -> list[Offer]:
        return [o for o in offers if not (moves := self.moves_of(o)) or not self.objection(moves)]

    def _actions(self) -> Iterator[Offer]:
        draft, view = self.draft, self.view
        if not self.picking:
            yield Offer("draw", moves=(Draw(),))
            if best_take(view) and (not self.table.kind.guided or lesson.is_taking(self.table)):
                yield Offer("begin_take")
            return
        if draft.taking:
            for take in () if draft.staged else ready_takes(view):
                yield Offer("ready_take", "".join(NAMES[c] for c in take.spent[:6]), (take,))
            yield Offer("back")
        elif self.table.options.ideas:
            if not self.table.kind.guided:
                yield Offer("ideas")
            if moves := best_laying(view):
                yield Offer("lay_all", moves=moves)
        if draft.picked:
            yield from self.layings()
            yield Offer("clear")
        if len(draft.picked) == 1 and not draft.taking:
            yield self.offer_for((Discard(draft.picked[0]),))
        if draft.steps or draft.staged:
            yield Offer("undo")

    def layings(self) -> list[Offer]:
        """Offers for the picked cards: one meld, one addition, or else several at once."""
        picked = self.draft.picked
        melds, added = self.allowed(self.melds(picked)), self.allowed(self.additions(picked))
        if melds and added:  # the row has room for two buttons
            return _one_or(melds, "choose_meld") + _one_or(added, "choose_add")
        if ways := melds or added:
            choice: Kind = "choose_meld" if melds else "choose_add"
            best = self._differing(ways)
            return (
                _one_or(ways, choice) if len(best) > 1 else best + [Offer(choice)] * (len(ways) > 1)
            )
        ways = self.splits()
        return ways[:1] + [Offer("choose_split")] * (len(ways) > 1)

    def as_shown(self) -> Offer | None:
        """The new melds that the screen has made of the picked cards, if it had to choose."""
        offers = self.layings()
        chosen = offers and (offers[0].is_split or offers[-1].is_other_ways)
        return offers[0] if chosen and offers[0].kind != "add" else None

    def splits(self) -> list[Offer]:
        view, picked = self.view, self.draft.picked
        ready, waiting = [], []
        for way in splits(view, picked) if len(picked) > 1 else ():
            melds = (*self.draft.staged, *way.melds)
            moves: Moves = ((self._laying(melds),) if melds else ()) + way.adds
            moves = in_stages(view, moves)
            if view.allows(moves):
                ready.append(Offer("split", _digest(moves), moves, picked))
            elif not way.adds and all(is_meld(meld, view.rules) for meld in melds):
                waiting.append(Offer("stage", _digest((Lay(melds),)), cards=picked, melds=melds))
        return self._differing(self.allowed(ready or waiting))

    def _differing(self, offers: list[Offer]) -> list[Offer]:
        if len(offers) < 2:
            return offers
        view = self.view

        def melds_after(offer: Offer) -> list[Cards]:
            ours = view.after(*offer.moves).board.melds_of(view.side)
            return [*(meld.cards for _, meld in ours), *offer.melds]

        left = without(self.cards, self.draft.picked) if view.board.drawn else None
        return worth_asking({offer: melds_after(offer) for offer in offers}, view.rules, left)

    def loose(self) -> Cards:
        """The picked cards that have no place yet."""
        picked = self.draft.picked
        return loose(self.view, picked) if len(picked) > 1 else picked

    def _menu(self) -> Iterator[Offer]:
        match self.draft.menu:
            case "meld":
                yield from self.melds(self.draft.picked)
            case "add":
                yield from self.additions(self.draft.picked)
            case "split":
                yield from self.splits()
            case "ideas":
                yield from self.ideas()
            case "discard":
                card = self.draft.picked[0]
                yield Offer("discard", NAMES[card], (Discard(card),))
            case "readings":
                yield from map(self.offer_for, self.draft.readings)
            case None:
                return
            case _:
                assert_never(self.draft.menu)
        yield Offer("back")

    def offer_for(self, moves: Moves) -> Offer:
        """The button for one discard, for new melds, or for additions."""
        detail = _digest(moves)
        match move := moves[0]:
            case Discard():
                kind: Kind = "ask_discard" if self.worth_keeping(move.card) else "discard"
                return Offer(kind, NAMES[move.card], moves)
            case Lay() if len(moves) > 1:
                return Offer("split", detail, moves, spent(moves))
            case Take() | Lay():
                return self._lay_or_stage(move.melds, detail)
            case Add() | Draw():
                return Offer("add", detail, moves, spent(moves))

    def ideas(self) -> list[Offer]:
        return [Offer("idea", idea.name, idea.moves) for idea in ideas(self.view)]

    def idea(self, name: str) -> Offer | None:
        """An idea by its name, even if the list shows the same moves under another."""
        found = (idea for idea in every_idea(self.view) if idea.name == name and idea.moves)
        return next((Offer("idea", idea.name, idea.moves) for idea in found), None)

    def melds(self, cards: Cards) -> list[Offer]:
        rules = self.view.rules
        return [
            self._lay_or_stage((*self.draft.staged, meld), str(check_meld(meld, rules) or ""))
            for meld in arrangements(cards, rules)
        ]

    def _laying(self, melds: tuple[Cards, ...]) -> Take | Lay:
        return Take(melds) if self.draft.taking else Lay(melds)

    def _lay_or_stage(self, melds: tuple[Cards, ...], detail: str) -> Offer:
        if self.view.allows(moves := (self._laying(melds),)):
            return Offer("take" if self.draft.taking else "meld", detail, moves, melds[-1])
        return Offer("stage", detail, cards=melds[-1], melds=melds)

    def additions(self, cards: Cards) -> list[Offer]:
        view = self.view
        if not view.board.drawn or not view.me.opened:
            return []
        return [
            Offer("add", f"{number}.{_count_low(moves)}", moves, cards)
            for number, meld in view.board.melds_of(view.side)
            for moves in additions(meld, number, cards, view.rules)
        ]

    def off_script(self) -> Literal["meld", "add"] | None:
        """In the guided hand: what the picked cards are, if the step asks for something else."""
        picked = self.draft.picked
        if not (self.table.kind.guided and picked):
            return None
        melds, added = self.melds(picked), self.additions(picked)
        if self.allowed(melds + added):
            return None
        return "meld" if melds else "add" if added else None

    def worth_keeping(self, card: Card) -> bool:
        """Whether discarding a card deserves a second question."""
        return is_wild(card) or is_red_three(card) or bool(self.additions((card,)))

    @property
    def staged_worth(self) -> int:
        return points(self.staged)


def closes(view: View, offer: Offer) -> bool:
    return view.board.drawn and sum(len(move.spent) for move in offer.moves) == len(view.cards)


def may_search_long(table: Table) -> bool:
    """Whether the search for melds could take more than a few milliseconds at this table."""
    if table.hand is None:
        return False
    board = table.hand.board
    return board.seats[board.to_play].held + (0 if board.drawn else len(board.pile)) > 22


def _count_low(moves: tuple[Add, ...]) -> int:
    return sum(len(move.cards) for move in moves if move.low)


def _one_or(offers: list[Offer], choice: Kind) -> list[Offer]:
    return [Offer(choice, cards=offers[0].cards)] if len(offers) > 1 else offers


def _digest(moves: Moves) -> str:
    return f".{crc32(' '.join(map(str, moves)).encode()):x}"
