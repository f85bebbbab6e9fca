"""Dropping cards on the live table: picks stay on the page, and a move comes with its cards."""

from collections.abc import Iterator
from typing import Literal

from bot.rhum.cards import Cards, lacking
from bot.rhum.faults import Fault, IllegalMove
from bot.rhum.melds import stands_for
from bot.rhum.moves import Add, Discard, Lay, Take
from bot.rhum.rules import SMALLEST_MELD
from bot.structs import replace
from bot.table import lesson
from bot.table.actions import Attend, Place
from bot.table.feedback import Refused, Say
from bot.table.state import Table
from bot.table.step import Step
from bot.table.turn.drafts import accept, check_turn, lacks_one, what_it_lacks, why_not
from bot.table.turn.offers import Offer, Turn

# Where cards are put down: as a new meld, on the pile, or on the meld with that number.
Target = Literal["new", "pile"] | int
# The rules name a meld by its number, which the page does not show.
_WITHOUT_NUMBER = {
    Fault.NO_SUCH_MELD: Say.OUT_OF_DATE,
    Fault.OPPONENTS_MELD: Say.NOT_OUR_MELD,
    Fault.DOES_NOT_FIT: Say.NOT_THAT_MELD,
}


def holding(table: Table, cards: Cards) -> Turn:
    """The turn with these cards picked. Before the draw they are meant for the pile's top card."""
    draft = replace(table.draft, picked=(), menu=None, readings=(), page=0)
    turn = Turn(replace(table, draft=draft))
    if lacking(turn.cards, cards):
        raise Refused(Say.OUT_OF_DATE)
    if not cards:
        return turn
    if not turn.picking:
        if not turn.offer_named("begin_take"):
            raise Refused(Say.FOLLOW_THE_GUIDE if table.kind.guided else Fault.DRAW_FIRST)
        draft, cards = replace(draft, taking=True), (*cards, turn.view.board.pile[-1])
    return Turn(replace(table, draft=replace(draft, picked=tuple(sorted(cards)))))


def drop_offers(turn: Turn) -> Iterator[Offer]:
    """Every way to put the picked cards down. With none picked, all else that can be done."""
    if picked := turn.draft.picked:
        yield from _of_cards(turn, picked) or turn.splits()
        return
    yield from turn.offers()
    for card in sorted(set(turn.cards)) if turn.view.board.drawn else ():
        yield from _of_cards(turn, (card,))


def _of_cards(turn: Turn, cards: Cards) -> list[Offer]:
    offers = turn.melds(cards) + turn.additions(cards)
    if len(cards) == 1 and turn.view.board.drawn:
        offers.append(turn.offer_for((Discard(cards[0]),)))
    return turn.allowed(offers)


def idea_offers(turn: Turn) -> list[Offer]:
    return turn.ideas() if turn.offer_named("ideas") else []


def why_no_place(table: Table, cards: Cards, target: Target) -> Refused:
    """Why these cards cannot be dropped on the target."""
    bare, turn = holding(table, ()), holding(table, cards)
    if not bare.picking and not (target == "pile" and len(cards) > 1):
        return Refused(Fault.DRAW_FIRST)
    if isinstance(target, int):
        try:
            turn.view.after(Add(target, cards))
        except IllegalMove as illegal:
            if illegal.fault is Fault.DOES_NOT_FIT and _would_replace_a_wild(turn, cards, target):
                return Refused(Say.WILD_STAYS, cards)
            why = _WITHOUT_NUMBER.get(illegal.fault, illegal.fault)
            return Refused(why, illegal.cards, **illegal.figures)
    if target == "pile" and turn.view.board.drawn:
        return _opening_short(turn) if turn.staged else why_not(turn, "discard")
    if target == "new" and (needed := _still_needed(turn)):
        return needed
    if table.kind.guided:
        return Refused(Say.NOT_THIS_STEP if turn.off_script() else Say.FOLLOW_THE_GUIDE)
    if 0 < len(loose := turn.loose()) < min(SMALLEST_MELD, len(cards)):
        return Refused(Say.NO_PLACE, loose)
    return what_it_lacks(turn)


def _would_replace_a_wild(turn: Turn, cards: Cards, number: int) -> bool:
    """Burraco allows that, so its players try it."""
    meld = turn.view.board.melds[number - 1]
    if meld.start is None:
        return False
    return set(cards) <= set(stands_for(meld.cards, meld.start)) - set(meld.cards)


def why_no_offer(turn: Turn) -> Refused:
    """What the picked cards lack, before they have been put anywhere."""
    if turn.staged and turn.view.board.drawn and len(turn.draft.picked) == 1:
        return _opening_short(turn)  # one card may be meant for the discard
    return _still_needed(turn) or why_not(turn, "meld")


def _opening_short(turn: Turn) -> Refused:
    need = turn.view.me.needs
    return Refused(Say.OPENING_SHORT, missing=need - turn.staged_worth, need=need)


def _still_needed(turn: Turn) -> Refused | None:
    """What one or two cards need to become a meld. The page gathers them one at a time."""
    cards = turn.draft.picked
    if not 0 < len(cards) < SMALLEST_MELD:
        return None
    if turn.table.kind.guided:
        (move,) = lesson.next_moves(turn.table)
        if not isinstance(move, Lay | Take) or lacking(move.spent, cards):
            return None
    if len(cards) == 1:
        return Refused(Say.WHOLE_MELD)
    return Refused(Say.ONE_MORE) if lacks_one(turn, cards) else Refused(Say.NO_THIRD_CARD, cards)


def place(step: Step, action: Place) -> None:
    check_turn(step, action.by, action.turn)
    if action.revision != step.table.draft.revision:
        raise Refused(Say.OUT_OF_DATE)
    turn = holding(step.table, action.cards)
    offers = idea_offers(turn) if action.offer.startswith("idea") else drop_offers(turn)
    if (offer := next((o for o in offers if o.name == action.offer), None)) is None:
        raise why_not(turn, action.offer)
    if not action.cards and offer.kind in ("add", "discard", "ask_discard"):
        raise Refused(Say.PICK_CARDS)
    step.set(draft=turn.draft)
    # The page has asked its own question about a costly discard.
    accept(step, turn, offer._replace(kind="discard") if offer.kind == "ask_discard" else offer)


def attend(step: Step, action: Attend) -> None:
    check_turn(step, action.by, action.turn)
