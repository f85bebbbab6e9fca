"""Questions about a typed move: asking one, and finding the button that an answer means."""

from bot.rhum.moves import Add, Lay, Moves, Take
from bot.table.remarks import Refused, Remark, Say
from bot.table.state import Menu
from bot.table.step import Step
from bot.table.turn.matching import described, gist, spent
from bot.table.turn.offers import Offer, Turn
from bot.table.turn.parsing import Intent

# More than this would be no question, but a second hand of cards.
MOST_READINGS = 16


def ask(step: Step, turn: Turn, readings: list[Moves]) -> None:
    """With the question that the buttons would ask, if it has the same answers."""
    cards, wanted = spent(readings[0]), {gist(turn.view, moves) for moves in readings}
    if isinstance(readings[0][0], Take | Lay):
        cards = cards[len(turn.staged) :]
    picked = tuple(sorted(cards))
    menus: dict[Menu, list[Offer]] = {"meld": turn.melds(picked), "add": turn.additions(picked)}
    for menu, offers in menus.items():
        if len(offers) > 1 and {gist(turn.view, turn.moves_of(o)) for o in offers} == wanted:
            step.set_draft(picked=picked, menu=menu, page=0)
            step.remark = Remark.of(Say.READ_CARDS, cards)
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
        senses = list(intent.senses)
    else:
        senses, by_place = [sense for sense in intent.senses if sense.partial], []
        if senses and draft.picked and not draft.menu:
            choices = turn.melds(draft.picked) + turn.additions(draft.picked)
        kinds = ("add",) if intent.verb == "add" else ("meld", "stage", "take", "ready_take")
        choices = [
            o for o in choices if o.kind in kinds and intent.verb not in ("discard", "answer")
        ]
    moves = list(map(turn.moves_of, choices))
    meant = [one for sense in senses for one in described(turn.view, moves, sense)]
    return [offer for offer in choices if turn.moves_of(offer) in meant or offer in by_place]
