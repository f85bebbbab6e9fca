"""Playing a typed move, and asking when it has several readings.

Words reach the same offers as the buttons, and so the same guards.
"""

from bot.rhum.cards import TWO, rank_of
from bot.rhum.faults import Fault
from bot.rhum.moves import Add, Lay, Moves, Take, spent
from bot.rhum.search import best_take
from bot.table import hands
from bot.table.actions import NextHand, Typed
from bot.table.feedback import Feedback, Refused, Say, cannot_take
from bot.table.state import Menu
from bot.table.step import Step
from bot.table.turn.drafts import accept, check_turn, why_not
from bot.table.turn.offers import Offer, Turn
from bot.table.typed.arguments import Parse, with_cards
from bot.table.typed.matching import canonical, described
from bot.table.typed.parser import IDEA_VERBS, Intent
from bot.table.typed.readings import readings_of
from bot.table.typed.resolver import Resolver

# More than this would be no question, but a second hand of cards.
MOST_READINGS = 16


def play_typed(step: Step, action: Typed) -> None:
    if step.table.interval and action.intent.verb in ("next_hand", "yes"):
        hands.next_hand(step, NextHand(action.by, step.table.turn))
        return
    check_turn(step, action.by)
    intent: Intent | None = action.intent
    if step.table.phase == "cut":
        _cut(step, action.intent)
        return
    done: Moves = ()
    while intent:
        hand, closing = step.table.hand, intent.then == Intent("close")
        if closing and intent.verb == "discard" and len(Turn(step.table).view.cards) > 1:
            raise Refused(Say.CANNOT_CLOSE)
        done += _play(step, intent)
        if done:
            step.feedback = Feedback.of(Say.READ_AS, moves=done)
        if intent.then is None or (closing and (step.finished or asks_to_close(step))):
            return
        if step.table.draft.menu:
            step.say(Say.ANSWER_FIRST)
            return
        # Nothing follows a draw: to refuse the rest, and the draw with it, would show the stock.
        if step.table.hand is not hand:
            step.feedback = Feedback.of(Say.READ_IN_PART, moves=done)
            return
        intent = intent.then


def _cut(step: Step, intent: Intent) -> None:
    depths = hands.CUT_DEPTHS
    if intent.verb != "cut" and (intent.verb != "answer" or intent.number is None):
        raise Refused(Say.CUT_FIRST)
    if intent.number not in (None, *depths):
        raise Refused(Say.CUT_DEPTHS, depths=", ".join(map(str, depths)))
    hands.cut(step, intent.number or depths[len(depths) // 2])
    if intent.then:
        step.say(Say.ONLY_THE_CUT)


def _play(step: Step, intent: Intent) -> Moves:
    """Returns the moves that were made, or set aside."""
    turn = Turn(step.table)
    draft, verb = turn.draft, intent.verb
    match verb:
        case "yes":
            return _yes(step, turn)
        case "no" | "undo" if draft.menu or (draft.taking and (verb == "no" or not draft.staged)):
            return _press(step, "back")
        case "no" | "cut" | "sort" | "refresh" | "help" | "history" | "next_hand":
            raise Refused(Say.NO_QUESTION)
        case "undo" | "clear":
            step.set_draft(menu=None)
            return _press(step, verb)
        case "other_ways":
            others = (offer.name for offer in turn.offers() if offer.is_other_ways)
            return _press(step, next(others, ""), Say.NO_QUESTION)
        case "more":
            step.set_draft(page=draft.page + 1)
            return ()
        case "draw" | "take" if turn.view.board.drawn:
            raise Refused(Fault.ALREADY_DREW)
        case "draw":
            hands.drop_draft(step)
            return _press(step, "draw")
        case "take" if _means_two_cards(turn, intent):
            return _press(step, "draw")
        case "take":
            return _take(step, turn, intent)
        case "meld" | "set_aside" | "answer" if draft.taking:
            return _with_cards(step, turn, intent)
        case _ if not turn.view.board.drawn:
            raise Refused(Fault.DRAW_FIRST)
        case _ if verb in ("lay_all", "ideas", *IDEA_VERBS):
            return _idea(step, verb)
    return _with_cards(step, turn, intent)


def _accept(step: Step, turn: Turn, offer: Offer) -> Moves:
    accept(step, turn, offer)
    if offer.kind == "stage":
        return (Lay(offer.melds[len(turn.draft.staged) :] or offer.melds),)
    return () if offer.kind == "ask_discard" else offer.moves


def _press(step: Step, name: str, otherwise: Say | None = None) -> Moves:
    turn = Turn(step.table)
    if offer := turn.offer_named(name):
        return _accept(step, turn, offer)
    if turn.table.kind.guided and name not in ("undo", "clear"):
        raise Refused(Say.FOLLOW_THE_GUIDE)
    raise Refused(otherwise) if otherwise else why_not(turn, name)


def _idea(step: Step, verb: str) -> Moves:
    if not step.table.options.ideas:
        raise Refused(Say.IDEAS_OFF)
    step.set_draft(picked=(), menu=None, page=0)
    if verb not in IDEA_VERBS:
        return _press(step, verb, Say.NO_IDEAS)
    turn = Turn(step.table)
    if offer := turn.idea(verb):
        return _accept(step, turn, offer)
    raise Refused(Say.CANNOT_CLOSE if verb == "close" else Say.NO_SUCH_IDEA)


def _yes(step: Step, turn: Turn) -> Moves:
    choices = answers(turn)
    if len(choices) != 1:
        raise Refused(Say.WHICH_ONE if choices else Say.NO_QUESTION)
    return _accept(step, turn, choices[0])


def _means_two_cards(turn: Turn, intent: Intent) -> bool:
    """Whether it is "take two", and could name neither the pile's top card nor one of its takes."""
    could_take = turn.draft.taking or rank_of(turn.view.board.pile[-1]) == TWO
    return intent.number == 2 and not (intent.ordinal or could_take)


def _take(step: Step, turn: Turn, intent: Intent) -> Moves:
    view, parse = turn.view, intent.parses[0]
    # "Take the nine" names the pile by its top card.
    bare = [view.board.pile[-1] in one.cards and one.most == 1 for one in parse.wanted] == [True]
    if not turn.draft.taking:
        if not best_take(view):
            raise cannot_take(view.me.still_needs)
        _press(step, "begin_take")
    if bare or not (parse.groups or turn.draft.picked or (parse.partial and turn.draft.taking)):
        return ()
    return _with_cards(step, Turn(step.table), intent)


def _with_cards(step: Step, turn: Turn, intent: Intent) -> Moves:
    draft = turn.draft
    confirming = intent.verb == "discard" and intent.sure and draft.menu == "discard"
    if confirming and all(draft.picked[0] in one.cards for one in intent.parses[0].wanted):
        return _yes(step, turn)
    # "Lay these": the picked cards, as the screen has split them.
    bare = intent.verb in ("meld", "take", "set_aside") and intent.parses == (Parse(),)
    if bare and draft.picked and not draft.menu and (shown := turn.as_shown()):
        return _accept(step, turn, shown)
    if offers := on_screen(turn, intent):
        if len(offers) == 1:
            return _accept(step, turn, offers[0])
        if offers == answers(turn):
            raise Refused(Say.WHICH_ONE)
        ask(step, turn, list(map(turn.moves_of, offers)))
        return ()
    if intent.verb == "answer" and not any(
        parse.target and parse.groups for parse in intent.parses
    ):
        return _pick(step, turn, intent)
    try:
        return _move(step, turn, intent)
    except Refused:
        # In "5 6 7 of spades" the 5 might have been a meld's number.
        if intent.verb == "answer" and any(s.groups and not s.target for s in intent.parses):
            return _pick(step, turn, intent)
        raise


def _move(step: Step, turn: Turn, intent: Intent) -> Moves:
    draft = turn.draft
    parses = [s if s.groups else with_cards(s, draft.picked) for s in intent.parses]
    if not all(parse.wanted for parse in parses):
        raise Refused(Say.NAME_CARDS)
    if intent.verb == "discard" and len(parses[0].wanted) > 1:
        raise Refused(Say.DISCARD_ONE)
    # Picked cards are in no order, so theirs says nothing of a wild's place.
    final = draft.taking or _ends_turn(intent) or not intent.parses[0].groups
    readings, sure = readings_of(turn, intent, parses, final)
    if not final and any(len(spent(moves)) == len(turn.view.cards) for moves in readings):
        readings, sure = readings_of(turn, intent, parses, final=True)
    offer = turn.offer_for(readings[0])
    if len(readings) > 1 or not sure:
        ask(step, turn, readings)
        return ()
    return _accept(step, turn, offer)


def _ends_turn(intent: Intent | None) -> bool:
    return intent is not None and (intent.verb in ("discard", "close") or _ends_turn(intent.then))


def _pick(step: Step, turn: Turn, intent: Intent) -> Moves:
    """Cards with no verb are picked, as if they had been tapped."""
    parse = next((parse for parse in intent.parses if parse.groups and not parse.target), None)
    if parse is None or (turn.draft.menu and intent.number):
        raise Refused(Say.WHICH_ONE if answers(turn) else Say.NO_QUESTION)
    cards, *others = Resolver(turn, final=False).cards(parse)
    if others:
        raise Refused(Say.TOO_VAGUE)
    step.set_draft(picked=tuple(sorted(cards)), menu=None, page=0)
    step.feedback = Feedback.of(Say.READ_CARDS, cards)
    return ()


def ask(step: Step, turn: Turn, readings: list[Moves]) -> None:
    """Asks which reading was meant: by the buttons' own question, if it has the same answers."""
    cards, wanted = spent(readings[0]), {canonical(turn.view, moves) for moves in readings}
    if isinstance(readings[0][0], Take | Lay):
        cards = cards[len(turn.staged) :]
    picked = tuple(sorted(cards))
    menus: dict[Menu, list[Offer]] = {"meld": turn.melds(picked), "add": turn.additions(picked)}
    for menu, offers in menus.items():
        if len(offers) > 1 and {canonical(turn.view, turn.moves_of(o)) for o in offers} == wanted:
            step.set_draft(picked=picked, menu=menu, page=0)
            step.feedback = Feedback.of(Say.READ_CARDS, cards)
            return
    if len(readings) > MOST_READINGS:
        raise Refused(Say.TOO_VAGUE)
    step.set_draft(picked=(), menu="readings", readings=tuple(readings), page=0)


def answers(turn: Turn) -> list[Offer]:
    """What the question on the screen can be answered with."""
    asked = turn.draft.menu or (turn.draft.taking and not turn.draft.picked)
    return [offer for offer in turn.offers() if asked and offer.kind not in ("back", "undo")]


def asks_to_close(step: Step) -> bool:
    """Whether any answer to the question on the screen closes the hand."""
    if not step.table.draft.menu:
        return False
    turn = Turn(step.table)
    return all(len(spent(offer.moves)) == len(turn.view.cards) for offer in answers(turn))


def on_screen(turn: Turn, intent: Intent) -> list[Offer]:
    """The buttons that an answer, or a label that was cut short, could mean."""
    draft, number = turn.draft, intent.number
    choices = [] if draft.menu == "discard" else answers(turn)
    adding = any(offer.kind == "add" for offer in choices)
    by_place = choices[number - 1 : number] if number else []
    if intent.ordinal:
        return by_place
    if number and adding and intent.verb in ("answer", "meld"):
        return [
            o for o in choices if any(isinstance(m, Add) and m.number == number for m in o.moves)
        ]
    if intent.verb == "answer" and draft.menu in ("ideas", "split"):
        return by_place
    if intent.verb == "answer" and draft.menu and intent.then in (None, Intent("close")):
        parses = list(intent.parses)
    else:
        parses, by_place = [parse for parse in intent.parses if parse.partial], []
        if parses and draft.picked and not draft.menu:
            choices = turn.melds(draft.picked) + turn.additions(draft.picked)
        kinds = ("add",) if intent.verb == "add" else ("meld", "stage", "take", "ready_take")
        choices = [
            o for o in choices if o.kind in kinds and intent.verb not in ("discard", "answer")
        ]
    moves = list(map(turn.moves_of, choices))
    meant = [one for parse in parses for one in described(turn.view, moves, parse)]
    return [offer for offer in choices if turn.moves_of(offer) in meant or offer in by_place]
