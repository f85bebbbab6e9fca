"""Playing a typed move: the same offers as the buttons, reached by words."""

from bot.rhum.cards import Cards, lacking
from bot.rhum.faults import Fault, IllegalMove
from bot.rhum.melds import arrangements, is_meld, why_no_meld
from bot.rhum.moves import Add, Discard, Draw, Lay, Moves, Take
from bot.rhum.search import best_laying, best_take
from bot.rhum.view import View
from bot.table.actions import Typed
from bot.table.remarks import Refused, Remark, Say
from bot.table.state import Menu
from bot.table.step import Step
from bot.table.turn.drafts import accept, check_turn, make
from bot.table.turn.offers import Offer, Turn
from bot.table.turn.parsing import Intent


def play_typed(step: Step, action: Typed) -> None:
    check_turn(step, action.by)
    intent = action.intent
    if intent.verb == "undo":
        _undo(step)
        return
    # What is typed stands by itself, whatever was picked or staged with the buttons.
    step.set_draft(picked=(), staged=(), menu=None, page=0, taking=intent.verb == "take")
    turn = Turn(step.table)
    if (intent.verb in ("draw", "take")) == turn.view.board.drawn:
        raise Refused(Fault.ALREADY_DREW if turn.view.board.drawn else Fault.DRAW_FIRST)
    if missing := lacking(turn.cards, intent.cards):
        raise Refused(Fault.NOT_HELD_OR_IN_PILE if turn.draft.taking else Fault.NOT_HELD, missing)

    moves: Moves | Menu
    match intent.verb:
        case "draw":
            moves = (Draw(),)
        case "take" if not intent.cards:
            _check_take(turn.view)
            return
        case "take" | "meld":
            moves = _melds(turn.view, intent)
        case "lay_all":
            if not step.table.options.ideas:
                raise Refused(Say.IDEAS_OFF)
            if not (moves := best_laying(turn.view)):
                raise Refused(Say.NO_IDEAS)
        case "add":
            moves = _additions(turn, intent)
        case "discard":
            step.set_draft(picked=intent.cards)
            turn = Turn(step.table)
            moves = "discard" if turn.worth_keeping() else (Discard(intent.cards[0]),)
    if isinstance(moves, str):
        step.set_draft(picked=tuple(sorted(intent.cards)), menu=moves)
        step.remark = Remark.of(Say.READ_CARDS, intent.cards)
    else:
        make(step, turn, moves)
        step.remark = Remark.of(Say.READ_AS, moves=moves)


def _undo(step: Step) -> None:
    if not (step.table.draft.steps or step.table.draft.staged):
        raise Refused(Say.NOTHING_TO_UNDO)
    step.set_draft(menu=None)
    accept(step, Turn(step.table), Offer("undo"))


def _check_take(view: View) -> None:
    if best_take(view):
        return
    if view.me.needs and not view.me.opened:
        raise Refused(Say.CANNOT_OPEN_BY_TAKING, need=view.me.needs)
    raise Refused(Say.CANNOT_TAKE)


def _melds(view: View, intent: Intent) -> Moves | Menu:
    melds: list[Cards] = []
    for cards in intent.groups:
        ways = [cards] if is_meld(cards, view.rules) else arrangements(cards, view.rules)
        if len(ways) > 1 and len(intent.groups) == 1:
            return "meld"
        if len(ways) > 1:
            raise Refused(Say.ORDER_THE_RUN, ways[-1])
        melds += ways or _divided(view, cards)
    return (Take(tuple(melds)) if intent.verb == "take" else Lay(tuple(melds)),)


def _divided(view: View, cards: Cards) -> tuple[Cards, ...]:
    """Several melds typed with nothing between them."""
    for move in best_laying(view, tuple(sorted(cards)), adds=False):
        if isinstance(move, Lay) and len(move.spent) == len(cards):
            return move.melds
    raise Refused(why_no_meld(cards, view.rules))


def _additions(turn: Turn, intent: Intent) -> Moves | Menu:
    ways = [offer.moves for offer in turn.additions(intent.cards)]
    if intent.number is None:
        if not ways:
            say = Say.FITS_NOWHERE if turn.view.me.opened else Fault.NOT_OPENED
            raise Refused(say, intent.cards)
        return ways[0] if len(ways) == 1 else "add"
    as_typed = Add(intent.number, intent.cards, bool(intent.low))
    try:
        turn.view.after(as_typed)
    except IllegalMove:
        ways = [
            moves
            for moves in ways
            if all(
                isinstance(move, Add)
                and move.number == intent.number
                and intent.low in (None, move.low)
                for move in moves
            )
        ]
        if not ways:
            raise
        return ways[0] if len(ways) == 1 else "add"
    return (as_typed,)
