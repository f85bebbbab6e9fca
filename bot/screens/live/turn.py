"""The text of a player's own turn."""

from bot.i18n.translator import Translator
from bot.rhum.search import worth
from bot.screens.live import board as lines
from bot.screens.live.labels import IDEAS
from bot.screens.live.seat import legend, top
from bot.screens.live.turn_keyboard import turn_keyboard
from bot.screens.screen import Audience, Paragraph, Screen, Spare, compose
from bot.screens.text.names import seat_names
from bot.screens.text.phrases import (
    FACES,
    MARKED,
    clock_text,
    faces,
    in_order,
    melds_text,
    orders_text,
)
from bot.table import lesson
from bot.table.people import Order
from bot.table.state import Table
from bot.table.turn.offers import Offer, Turn


def own_turn(table: Table, order: Order, audience: Audience) -> Screen:
    _, turn, hand = audience.translator, Turn(table), table.the_hand()
    offers, seat, board = turn.offers(), turn.view.seat, turn.view.board
    clock = f"⏱ {clock_text(table.options.clock, _)}" if table.options.clock else ""
    earlier = lines.moves_made(hand.board, seat_names(table.who, audience), audience, but_for=seat)
    text = compose(
        *top(_("Your turn"), clock, table, board, seat, audience),
        # Once the choice is made, picture and buttons need the room on the screen.
        [] if audience.pictures and turn.picking else [*earlier, lines.pile_line(board, _)],
        _so_far(turn, audience),
        _question(turn, offers, _),
        [f"🎓 <b>{_(lesson.guidance(table))}</b>" if table.lesson else ""],
        limit=lines.limit_for(audience),
    )
    own = (seat, in_order(hand.held[seat], order)) if board.drawn else ()
    picture = lines.picture(table, audience, *own)
    return Screen(text, turn_keyboard(turn, offers, order, _), picture, loud=True)


def _so_far(turn: Turn, audience: Audience) -> Paragraph:
    _, hand, me = audience.translator, turn.table.the_hand(), turn.view.me
    if hand.board.drawn:
        fresh = "<b>" + " ".join(MARKED[card] for card in hand.fresh) + "</b>"
        if any(played.pile for played in hand.board.log if played.turn == hand.board.turn):
            yield _("You took the pile, and {cards} from the stock.", cards=fresh)
        else:
            yield _("You drew {cards}", cards=fresh)
    if laid := me.laid - hand.view().me.laid:
        yield _("Laid: <b>+{points}</b>, hidden until you discard", points=laid)
    if audience.pictures:
        # The picture has no draft, so the caption has the melds that the draft changes.
        changed = lines.meld_lines(turn.view.board, turn.view.side, unless_in=hand.board)
        yield Spare("\n".join(changed), lines.DETAIL)
    if not me.opened and me.needs:
        yield _("Opening: <b>{worth} of {need}</b>", worth=turn.staged_worth, need=me.needs)
    if turn.staged:
        yield Spare(_("Set aside: {melds}", melds=melds_text(turn.draft.staged)), lines.LAST)


def _question(turn: Turn, offers: list[Offer], _: Translator) -> Paragraph:
    draft, picked = turn.draft, f"<b>{faces(turn.draft.picked)}</b>"
    match draft.menu:
        case "meld":
            yield _("What does the wild stand for?")
        case "add":
            yield Spare(_("Where do you add {cards}?", cards=picked), lines.LAST)
        case "discard":
            yield _warning(turn, _)
        case "ideas":
            for offer in offers:
                if offer.kind == "idea":
                    name = f"💡 <b>{_(IDEAS[offer.detail])}</b>"
                    short = f"{name}: +{worth(offer.moves)}"
                    yield Spare(f"{name}: {orders_text(offer.moves, _)}", lines.LAST, short)
        case None if not turn.picking:
            can_take = any(offer.kind == "begin_take" for offer in offers)
            yield _("Draw two, or take the pile.") if can_take else _("Draw two cards.")
            yield legend(turn.cards, _)
        case None:
            if draft.taking:
                yield from _take_help(turn, offers, _)
            yield _("Picked: {cards}", cards=picked) if draft.picked else legend(turn.cards, _)


def _take_help(turn: Turn, offers: list[Offer], _: Translator) -> Paragraph:
    top = FACES[turn.view.board.pile[-1]]
    yield _(
        "To take the pile, lay a new meld with <b>{card}</b>: a ready one, or your own from "
        "your hand and the pile (green). A take cannot be undone.",
        card=top,
    )
    for offer in offers:
        if offer.kind == "ready_take" and len(offer.moves[0].spent) > 5:
            yield Spare(f"• {orders_text(offer.moves, _)}", lines.LAST)


def _warning(turn: Turn, _: Translator) -> str:
    card = f"<b>{FACES[turn.draft.picked[0]]}</b>"
    match turn.worth_keeping():
        case "wild":
            return _(
                "{card} is wild: it can stand for any card. Discard it all the same?", card=card
            )
        case "red_three":
            return _(
                "{card} is a red three, worth 100 in a meld. Discard it all the same?", card=card
            )
    return _("{card} could be added to one of your melds. Discard it all the same?", card=card)
