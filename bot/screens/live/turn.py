"""The text of a player's own turn."""

from bot.i18n.translator import Translator
from bot.rhum.search import worth
from bot.rhum.view import Board
from bot.screens.live import board as lines
from bot.screens.live.labels import IDEAS
from bot.screens.live.seat import hand_text, legend, top
from bot.screens.live.turn_keyboard import turn_keyboard
from bot.screens.screen import Audience, Paragraph, Screen, Spare, compose
from bot.screens.text.phrases import (
    FACES,
    MARKED,
    clock_text,
    faces,
    melds_text,
    orders_text,
)
from bot.table.people import Order
from bot.table.views import TableView, TurnView


def own_turn(view: TableView, order: Order, audience: Audience) -> Screen:
    _, turn, public = audience.translator, view.own_turn, view.board
    assert turn is not None
    assert public is not None
    seat, board = turn.drafted.seat, turn.drafted.board
    clock = f"⏱ {clock_text(view.options.clock, _)}" if view.options.clock else ""
    earlier = lines.moves_made(view, public, audience, but_for=seat)
    text = compose(
        *top(_("Your turn"), clock, view, board, seat, audience),
        # Once the choice is made, picture and buttons need the room on the screen.
        [] if audience.pictures and turn.picking else [*earlier, lines.pile_line(board, _)],
        _so_far(turn, public, audience),
        # A question's buttons take the place of the cards.
        [Spare(hand_text(turn.drafted.cards, order, _), lines.DETAIL)] if turn.menu else [],
        _question(turn, _),
        [f"🎓 <b>{_(turn.guidance)}</b>" if turn.guidance else ""],
        limit=lines.limit_for(audience),
    )
    picture = lines.picture(view, public, audience)
    return Screen(text, turn_keyboard(view, turn, order, _), picture, loud=True)


def _so_far(turn: TurnView, public: Board, audience: Audience) -> Paragraph:
    _, me = audience.translator, turn.drafted.me
    if public.drawn:
        fresh = "<b>" + " ".join(MARKED[card] for card in turn.fresh) + "</b>"
        if any(played.pile for played in public.log if played.turn == public.turn):
            yield _("You took the pile, and {cards} from the stock.", cards=fresh)
        else:
            yield _("You drew {cards}", cards=fresh)
    if laid := me.laid - public.seats[turn.drafted.seat].laid:
        yield _("Laid: <b>+{points}</b>, hidden until you discard", points=laid)
    if audience.pictures:
        # The picture has no draft, so the caption has the melds that the draft changes.
        changed = lines.meld_lines(turn.drafted.board, turn.drafted.side, unless_in=public)
        yield Spare("\n".join(changed), lines.DETAIL)
    if not me.opened and me.needs:
        yield _("Opening: <b>{worth} of {need}</b>", worth=turn.staged_worth, need=me.needs)
    if turn.staged:
        yield Spare(_("Set aside: {melds}", melds=melds_text(turn.staged)), lines.LAST)


def _question(turn: TurnView, _: Translator) -> Paragraph:
    picked = f"<b>{faces(turn.picked)}</b>"
    match turn.menu:
        case "meld":
            yield _("What does the wild stand for?")
            yield _("A take cannot be undone.") if turn.taking else ""
        case "add":
            yield Spare(_("Where do you add {cards}?", cards=picked), lines.LAST)
        case "discard":
            yield _warning(turn, _)
        case "readings":
            yield _("Which do you mean?") if len(turn.offers) > 2 else _("Is this what you mean?")
            takes = [offer.moves for offer in turn.offers if offer.kind == "take"]
            yield Spare("\n".join(f"• {orders_text(take, _)}" for take in takes), lines.LAST)
            yield _("A take cannot be undone.") if takes else ""
        case "ideas":
            for offer in turn.offers:
                if offer.kind == "idea":
                    name = f"💡 <b>{_(IDEAS[offer.detail])}</b>"
                    short = f"{name}: +{worth(offer.moves)}"
                    yield Spare(f"{name}: {orders_text(offer.moves, _)}", lines.LAST, short)
        case None if not turn.picking:
            kinds = {offer.kind for offer in turn.offers}
            if "draw" in kinds:  # the guided hand may offer the take alone
                can_take = "begin_take" in kinds
                yield _("Draw two, or take the pile.") if can_take else _("Draw two cards.")
            yield legend(turn.pickable, _)
        case None:
            if turn.taking:
                yield from _take_help(turn, _)
            yield _("Picked: {cards}", cards=picked) if turn.picked else legend(turn.pickable, _)


def _take_help(turn: TurnView, _: Translator) -> Paragraph:
    top = FACES[turn.drafted.board.pile[-1]]
    yield _(
        "To take the pile, lay a new meld with <b>{card}</b>: a ready one, or your own from "
        "your hand and the pile (green). A take cannot be undone.",
        card=top,
    )
    for offer in () if turn.picked else turn.offers:
        if offer.kind == "ready_take" and len(offer.moves[0].spent) > 5:
            yield Spare(f"• {orders_text(offer.moves, _)}", lines.LAST)


def _warning(turn: TurnView, _: Translator) -> str:
    card = f"<b>{FACES[turn.picked[0]]}</b>"
    match turn.worth_keeping:
        case "wild":
            return _(
                "{card} is wild: it can stand for any card. Discard it all the same?", card=card
            )
        case "red_three":
            return _(
                "{card} is a red three, worth 100 in a meld. Discard it all the same?", card=card
            )
    return _("{card} could be added to one of your melds. Discard it all the same?", card=card)
