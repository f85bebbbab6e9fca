"""A person's turn: picking cards, pressing buttons, and making the draft public."""

from typing import assert_never

from bot.computer.ideas import ideas
from bot.rhum.cards import Cards, without
from bot.rhum.faults import Fault
from bot.rhum.melds import additions, why_no_meld
from bot.rhum.moves import Add, Lay, Moves, Take, spent
from bot.structs import replace
from bot.table import hands
from bot.table.actions import Cut, Pick, Press, TakeBack, TurnPage
from bot.table.feedback import Refused, Say
from bot.table.people import Key
from bot.table.state import Draft
from bot.table.step import Step
from bot.table.turn.offers import LAYING, Offer, Turn

# The offers that can be asked for while they have nothing to do: by typing, or by an old button.
IDLE = ("meld", "undo", "clear", "ideas", "lay_all", "discard")


def check_turn(step: Step, person: Key, turn: int | None = None) -> None:
    table, seat = step.table, step.seat_of(person)
    if not table.playing:
        raise Refused(Say.NOT_DEALT)
    if turn not in (None, table.turn):
        raise Refused(Say.OUT_OF_DATE)
    if not table.seats[seat].attended:
        raise step.absence_of(person)
    if table.paused:
        raise Refused(Say.PAUSED)
    if table.interval:
        raise hands.not_dealt_yet(table)
    if seat != table.to_act:
        raise Refused(Say.NOT_YOUR_TURN)
    if table.covered:
        raise Refused(Say.TIME_UP)
    hands.not_absent(step)


def cut(step: Step, action: Cut) -> None:
    check_turn(step, action.by, action.turn)
    if step.table.phase != "cut":
        raise Refused(Say.OUT_OF_DATE)
    pack = len(step.table.options.rules.pack)
    if not 0 < action.depth < pack:
        raise Refused(Say.CUT_DEPTHS, depths=f"1–{pack - 1}")
    hands.cut(step, action.depth)


def turn_page(step: Step, action: TurnPage) -> None:
    check_turn(step, action.by, action.turn)
    step.set(draft=replace(step.table.draft, page=action.page))


def pick(step: Step, action: Pick) -> None:
    """Pick one more copy of a card; after the last copy, none."""
    check_turn(step, action.by, action.turn)
    turn, card = Turn(step.table), action.card
    if not turn.picking:
        raise Refused(Fault.DRAW_FIRST)
    if card not in turn.cards:
        raise Refused(Say.SET_ASIDE, (card,)) if card in turn.places else Refused(Say.OUT_OF_DATE)
    picked = turn.draft.picked
    if picked.count(card) < turn.cards.count(card):
        picked = tuple(sorted((*picked, card)))
    else:
        picked = tuple(other for other in picked if other != card)
    step.set_draft(picked=picked, menu=None, page=0 if turn.draft.menu else turn.draft.page)
    turn = Turn(step.table)
    if turn.off_script() == "meld":
        step.say(Say.NOT_THIS_STEP)
    elif turn.loose() and not turn.layings():
        # One card may be a discard. It gets a word only if it would fit, but for the opening.
        lack = what_it_lacks(turn)
        if len(turn.loose()) > 1 or lack.say is Fault.NOT_OPENED:
            step.feedback = lack.feedback


def take_back(step: Step, action: TakeBack) -> None:
    check_turn(step, action.by, action.turn)
    draft = step.table.draft
    steps, staged = draft.steps, draft.staged
    if action.revision != draft.revision or action.card not in sum(staged, spent(sum(steps, ()))):
        raise Refused(Say.OUT_OF_DATE)
    undone: Cards = ()
    while action.card not in undone:
        if staged:
            undone, staged = staged[-1], staged[:-1]
        else:
            undone, steps = spent(steps[-1]), steps[:-1]
    step.set_draft(steps=steps, staged=staged, picked=(), menu=None)


def what_it_lacks(turn: Turn) -> Refused:
    """Why the picked cards cannot be laid."""
    cards, view = turn.loose(), turn.view
    if not turn.draft.picked:
        return Refused(Say.PICK_CARDS)
    if not cards:  # every card has a place, but additions must wait for the opening
        return Refused(Say.OPEN_FIRST, need=view.me.needs)
    if len(cards) == 2 and lacks_one(turn, cards):
        return Refused(Say.ONE_MORE)
    ours = view.board.melds_of(view.side)
    if view.board.drawn and any(any(additions(m, n, cards, view.rules)) for n, m in ours):
        return Refused(Fault.NOT_OPENED)
    if len(cards) == 1 and len(turn.draft.picked) > 1:
        return Refused(Say.NO_PLACE, cards)
    return Refused(why_no_meld(cards, view.rules))


def lacks_one(turn: Turn, cards: Cards) -> bool:
    """Whether some card that is not picked would make these a meld."""
    return any(turn.melds((*cards, card)) for card in set(without(turn.cards, turn.draft.picked)))


def press(step: Step, action: Press) -> None:
    check_turn(step, action.by, action.turn)
    turn = Turn(step.table)
    if action.revision != turn.draft.revision:
        _press_ahead_of_the_screen(step, turn, action)
    elif offer := turn.offer_named(action.offer):
        accept(step, turn, offer)
    else:
        raise why_not(turn, action.offer)


def _press_ahead_of_the_screen(step: Step, turn: Turn, action: Press) -> None:
    """Handle a press from an older revision: a quick player taps before the label is redrawn."""
    name, draft = action.offer, turn.draft
    if action.revision > draft.revision or draft.menu or not turn.picking:
        raise Refused(Say.OUT_OF_DATE)
    offers = turn.offers()
    if name.startswith(("meld", "stage", "take", "add", "split", "choose_")):
        meant = [o for o in offers if o.kind in LAYING]
    else:
        meant = [o for o in offers if o.kind in ("discard", "ask_discard") and name == "discard"]
    same = [o for o in offers if o.name == name and o.kind not in ("ready_take", "back")]
    if (offer := next(iter(same + meant), None)) is None:
        idle = name in ("meld", "discard") and draft.picked
        raise why_not(turn, name) if idle else Refused(Say.OUT_OF_DATE)
    takes = any(isinstance(move, Take) for move in offer.moves)
    if takes or ("discard" not in offer.kind and turn.closes(offer)):
        # Ask first: the up-to-date label would have warned that this cannot be undone.
        step.set_draft(menu="readings", readings=(offer.moves,), page=0)
    else:
        accept(step, turn, offer)


def why_not(turn: Turn, name: str) -> Refused:
    """Why an offer has nothing to do."""
    if turn.draft.menu or name not in IDLE:
        return Refused(Say.OUT_OF_DATE)
    if name == "undo":
        return Refused(Say.NOTHING_TO_UNDO)
    if name == "clear":
        return Refused(Say.NOTHING_PICKED)
    if name == "discard" and turn.staged and not turn.draft.taking:
        return turn.unfinished_opening()
    if turn.table.kind.guided:
        off_script = name == "meld" and turn.off_script()
        return Refused(Say.NOT_THIS_STEP if off_script else Say.FOLLOW_THE_GUIDE)
    if name == "meld" and turn.picking:
        return Refused(Say.OUT_OF_DATE) if turn.layings() else what_it_lacks(turn)
    if not turn.view.board.drawn:
        return Refused(Fault.DRAW_FIRST)
    if name == "discard":
        return Refused(Say.PICK_ONE)
    if not turn.table.options.ideas:
        return Refused(Say.IDEAS_OFF)
    return turn.nothing_to_lay(Say.NOTHING_TO_LAY)


def accept(step: Step, turn: Turn, offer: Offer) -> None:
    draft = turn.draft
    if (moves := turn.moves_of(offer)) and (objection := turn.objection(moves)):
        raise objection
    match offer.kind:
        case "begin_take":
            step.set_draft(taking=True, page=0)
        case "stage":
            step.set_draft(staged=offer.melds, picked=(), menu=None, page=0)
        case "choose_meld":
            step.set_draft(menu="meld", page=0)
        case "choose_add":
            step.set_draft(menu="add", page=0)
        case "choose_split":
            step.set_draft(menu="split", page=0)
        case "ask_discard":
            step.set_draft(picked=offer.moves[0].spent, menu="discard")
        case "ideas":
            if not ideas(turn.view):
                raise turn.nothing_to_lay(Say.NO_IDEAS)
            step.set_draft(menu="ideas", page=0)
        case "clear":
            step.set_draft(picked=())
        case "undo" if draft.staged:
            step.set_draft(staged=draft.staged[:-1], picked=())
        case "undo":
            step.set_draft(steps=draft.steps[:-1], picked=())
        case "back" if draft.menu:
            step.set_draft(menu=None, page=0)
        case "back":
            hands.drop_draft(step)
        case (
            "draw"
            | "take"
            | "ready_take"
            | "meld"
            | "add"
            | "split"
            | "lay_all"
            | "idea"
            | "discard"
        ):
            _make(step, turn, offer.moves)
        case _:
            assert_never(offer.kind)


def _make(step: Step, turn: Turn, moves: Moves) -> None:
    """Melds and additions join the draft. Anything else, and a close, goes public with it."""
    view = turn.view.after(*moves)
    if isinstance(moves[-1], Lay | Add) and not view.board.over:
        step.set(draft=Draft(turn.draft.revision + 1, steps=(*turn.draft.steps, moves)))
        return
    if turn.view.board.drawn:
        step.set_seat(view.seat, missed=0)
    hands.play(step, turn.drafted + moves)
