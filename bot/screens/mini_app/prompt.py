"""The line above a player's cards: what the table is waiting for."""

from bot.i18n.translator import Translator
from bot.screens.live import board as lines
from bot.screens.pages.events import event
from bot.screens.screen import Audience, plain
from bot.screens.text.names import plain_names
from bot.screens.text.phrases import FACES, remark_text
from bot.table.events import Ended
from bot.table.remarks import Say, cannot_take
from bot.table.views import TableView, TurnView


def prompt(view: TableView, audience: Audience) -> str:
    _ = audience.translator
    if view.phase == "lobby" and view.role == "watching":
        return _("You are watching. Nothing has been dealt yet.")
    if view.phase == "lobby":
        return _("Deal when everyone is here. Seats and settings are in the chat.")
    if view.phase == "over":
        taught = view.lesson and view.the_match().hands
        result = event(Ended(view.id, "taught" if taught else "agreed"), view, audience)
        return plain(result.text).partition("\n")[0] if result else ""
    if view.held:
        return plain(lines.hold_line(view, _))
    if view.role == "away":
        return _("The computer is minding your seat until you are back.")
    if view.role == "cutting":
        return _("Your cut: how many cards do you lift? You keep a wild or a red three that shows.")
    if view.own_turn:
        return _own_turn(view.own_turn, _)
    names = plain_names(view.who, audience)
    if view.interval:
        return _("{name} deals next.", name=names[view.the_match().dealer])
    if view.board is None:
        return plain(lines.before_the_cut(view, audience))
    if view.covered and view.seat == view.to_act:
        return _(Say.TIME_UP.value)
    return _("{name} to play", name=names[view.to_act])


def _own_turn(turn: TurnView, _: Translator) -> str:
    me = turn.drafted.me
    if turn.guidance:
        return "🎓 " + _(turn.guidance)
    if turn.taking:
        top = FACES[turn.drafted.board.pile[-1]]
        text = _("Lay a new meld with {card}. The pile's cards are marked.", card=top)
    elif turn.picking:
        text = _("Lay what you can, then discard.")
    elif any(offer.kind == "begin_take" for offer in turn.offers):
        text = _("Your turn: draw two, or take the pile.")
    else:
        text = _("Your turn: draw two.")
    if turn.picking and me.still_needs:
        opening = _("Opening: <b>{worth} of {need}</b>", worth=turn.staged_worth, need=me.needs)
        return f"{text} {plain(opening)}"
    return text


def why_no_take(turn: TurnView, _: Translator) -> str:
    if turn.picking or turn.guidance or any(offer.kind == "begin_take" for offer in turn.offers):
        return ""
    return remark_text(cannot_take(turn.drafted.me.still_needs).remark, _)
