"""The line above a player's cards: what the table is waiting for."""

from bot.i18n.translator import Translator
from bot.screens.audience import Audience
from bot.screens.text.names import plain_names
from bot.screens.text.phrases import remark_text
from bot.screens.text.status import away_text, between_hands, opening_text, result_text
from bot.screens.text.text import Text, fill
from bot.table.remarks import Say, cannot_take
from bot.table.views import TableView, TurnView


def prompt(view: TableView, audience: Audience) -> Text:
    _ = audience.translator
    if view.phase == "lobby" and view.role == "watching":
        return (_("You are watching. Nothing has been dealt yet."),)
    if view.phase == "lobby":
        return (_("Deal when everyone is here. Seats and settings are in the chat."),)
    if view.phase == "over":
        taught = view.lesson and view.the_match().hands
        return result_text("taught" if taught else "agreed", view, audience)
    if view.held or view.role == "away":
        return away_text(view, _)
    if view.role == "cutting":
        return (
            _("Your cut: how many cards do you lift? You keep a wild or a red three that shows."),
        )
    if view.own_turn:
        return _own_turn(view.own_turn, _)
    if view.interval or view.board is None:
        return between_hands(view, audience, timed=False)
    if view.covered and view.seat == view.to_act:
        return (_(Say.TIME_UP.value),)
    return (_("{name} to play", name=plain_names(view.who, audience)[view.to_act]),)


def _own_turn(turn: TurnView, _: Translator) -> Text:
    if turn.guidance:
        return ("🎓 ", *fill(_(turn.guidance)))
    if turn.taking:
        top = turn.drafted.board.pile[-1:]
        text = fill(_("Lay a new meld with {card}. The pile's cards are marked."), card=top)
    elif turn.picking:
        text = (_("Lay what you can, then discard."),)
    elif any(offer.kind == "begin_take" for offer in turn.offers):
        text = (_("Your turn: draw two, or take the pile."),)
    else:
        text = (_("Your turn: draw two."),)
    if turn.picking and turn.drafted.me.still_needs:
        return (*text, " ", *opening_text(turn, _))
    return text


def why_no_take(turn: TurnView, _: Translator) -> str:
    if turn.picking or turn.guidance or any(offer.kind == "begin_take" for offer in turn.offers):
        return ""
    return remark_text(cannot_take(turn.drafted.me.still_needs).remark, _)
