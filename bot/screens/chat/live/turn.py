"""The text of a player's own turn."""

from itertools import chain
from typing import assert_never

from bot.i18n.translator import Translator
from bot.rhum.cards import points
from bot.rhum.search import worth
from bot.rhum.view import Board
from bot.screens.audience import Audience
from bot.screens.chat.live import board as lines
from bot.screens.chat.live.seat import hand_text, heading, legend
from bot.screens.chat.live.turn_keyboard import card_rows, turn_keyboard
from bot.screens.chat.names import marks_line, seat_names
from bot.screens.chat.screen import CAPTION_LIMIT, Paragraph, Screen, Shortenable, as_html, compose
from bot.screens.pictures import TALLEST
from bot.screens.wording.labels import IDEAS, parts_of
from bot.screens.wording.phrases import (
    MARKED,
    by_its_ends,
    discard_warning,
    faces,
    figure,
    in_order,
    melds_text,
    moves_text,
    plan_text,
    row,
)
from bot.screens.wording.status import opening_text
from bot.screens.wording.text import FACES, Bold, fill, joined
from bot.table.people import HandOrder
from bot.table.views import LAYING, TableView, TurnView

# In a picture's pixels: the height that a phone of 360 px has beside a caption, and a button's.
_ROOM, _ROW = 1200, 117


def own_turn(view: TableView, order: HandOrder, audience: Audience) -> Screen:
    _, turn, public = audience.translator, view.own_turn, view.board
    assert turn is not None
    assert public is not None
    board = turn.drafted.board
    title, clock = heading(_("Your turn"), view, audience), lines.clock_line(view, audience)
    # Before the draw there is nothing to pick, and a question's buttons take the cards' place.
    on_buttons, cards = turn.picking and not turn.menu, turn.drafted.cards
    # Translators: what the cards in your hand would cost: "You hold -85". Keep it short.
    held = _("You hold {points}", points=figure(-points(cards))) if on_buttons else ""
    so_far, question = _so_far(turn, public, audience), _question(view, turn, audience)
    guidance = [f"🎓 <b>{as_html(fill(_(turn.guidance)))}</b>" if turn.guidance else ""]
    if audience.pictures:
        # Every line pushes the picture off a phone's screen, so none is blank or repeats it.
        news = [] if turn.picking else lines.moves_made(view, audience)
        facts = (
            clock,
            "" if turn.guidance or turn.taking else held,
            marks_line(view.who, audience),
        )
        top: Paragraph = [
            title,
            *news,
            Shortenable(" · ".join(filter(None, facts)), lines.LAST, clock),
        ]
        text = compose(chain(top, so_far, question, guidance), limit=CAPTION_LIMIT)
    else:
        names = seat_names(view.who, audience)
        sides = lines.sides(view, board, names, _, last=turn.drafted.side)
        told: Paragraph = [
            *lines.moves_made(view, audience),
            lines.pile_line(board, audience),
            held,
        ]
        hand = Shortenable("" if on_buttons else hand_text(cards, order, _), lines.DETAIL)
        text = compose([title, clock], *sides, told, so_far, [hand], question, guidance)
    if on_buttons or turn.menu == "discard":  # a yes or no needs no new picture
        # The most rows that picking can bring, so that no pick changes the picture.
        ready = sum(offer.kind == "ready_take" for offer in turn.offers)
        rows = card_rows(len(set(turn.places))) + 1 + max(1, ready) + bool(audience.live_table)
        picture = lines.picture(view, board, audience, room=min(TALLEST, _ROOM - _ROW * rows))
    else:
        picture = lines.picture(view, board, audience, in_order(cards, order))
    return Screen(text, turn_keyboard(view, turn, order, _), picture, loud=True)


def _so_far(turn: TurnView, public: Board, audience: Audience) -> Paragraph:
    _, me = audience.translator, turn.drafted.me
    laid = me.laid - public.seats[turn.drafted.seat].laid
    if public.drawn and not laid and not (audience.pictures and turn.menu):
        fresh = "<b>" + " ".join(MARKED[card] for card in turn.fresh) + "</b>"
        took = any(played.pile for played in public.log if played.turn == public.turn)
        if took and not audience.pictures:
            # Translators: guess no gender: use the present tense, or a label.
            yield _("You took the pile, and {cards} from the stock.", cards=fresh)
        else:
            # Translators: the cards just drawn from the stock. Guess no gender: use the present
            # tense, or a label.
            yield _("You drew {cards}", cards=fresh)
    if laid and audience.pictures:
        # Translators: the points that you have put on the table in this turn. Guess no gender: use
        # the present tense, or a label.
        yield _("Just laid <b>+{points}</b>", points=laid)
    elif laid:
        # Translators: guess no gender: use the present tense, or a label.
        yield _("Just laid <b>+{points}</b>, hidden until you discard", points=laid)
    if me.still_needs and (turn.picking or not audience.pictures):
        yield as_html(opening_text(turn, _))
    if turn.staged:
        yield Shortenable(
            # Translators: a label: melds that wait until the opening or the take is complete.
            _("Set aside: {melds}", melds=as_html(melds_text(turn.staged))),
            lines.LAST,
        )


def _question(view: TableView, turn: TurnView, audience: Audience) -> Paragraph:
    _ = audience.translator
    picked = f"<b>{faces(turn.picked)}</b>"
    match turn.menu:
        case "meld":
            yield _("What does the wild stand for?")
            # Translators: a take is picking up the whole discard pile.
            yield _("A take cannot be undone.") if turn.taking else ""
        case "add":
            yield Shortenable(_("Where do you add {cards}?", cards=picked), lines.LAST)
        case "split":
            yield from _ways(turn, _)
        case "discard":
            yield as_html(discard_warning(turn.picked[0], (Bold(row(turn.picked)),), _))
        case "readings":
            yield _("Which do you mean?") if len(turn.offers) > 2 else _("Is this what you mean?")
            takes = [offer.moves for offer in turn.offers if offer.kind == "take"]
            yield Shortenable(
                "\n".join(f"• {as_html(moves_text(take, _))}" for take in takes), lines.LAST
            )
            yield _("A take cannot be undone.") if takes else ""
            yield _split(turn, _)
        case "ideas":
            for offer in turn.offers:
                if offer.kind == "idea":
                    name = f"💡 <b>{_(IDEAS[offer.detail])}</b>"
                    short = f"{name}: +{worth(offer.moves)}"
                    moves = plan_text(offer.moves, turn.drafted, _, numbered=True)
                    yield Shortenable(f"{name}: {as_html(moves)}", lines.LAST, short)
        case None if turn.picking:
            yield from _take_help(turn, _) if turn.taking else ()
            yield from _picks(view, turn, audience)
        case None if not audience.pictures:
            kinds = {offer.kind for offer in turn.offers}
            if "draw" in kinds:  # the guided hand may offer no draw
                can_take = "begin_take" in kinds
                yield _("Draw two, or take the pile.") if can_take else _("Draw two cards.")
            yield legend(turn.pickable, _)
        case None:
            pass
        case _:
            assert_never(turn.menu)


def _picks(view: TableView, turn: TurnView, audience: Audience) -> Paragraph:
    """What the picked cards make, or what they lack; with none, what to do."""
    _ = audience.translator
    if split := _split(turn, _):
        yield Shortenable(split, lines.LAST)
        return
    if turn.picked and not audience.pictures:
        # Translators: the cards that are selected.
        yield _("Picked: {cards}", cards="<b>" + faces(turn.picked) + "</b>")
    if turn.guidance:
        return
    if turn.staged and len(turn.picked) < 2 and not turn.taking:
        # Translators: Undo is the button's label.
        yield _("Meld more, or Undo.")
    elif not turn.picked:
        yield "" if turn.taking else _("Pick cards to meld or discard.")
        # Under a picture, room is short, so the legend is shown only on a player's first turn.
        first = view.hand_number == 1 and turn.drafted.board.turn <= len(view.seats)
        first = first and not turn.taking
        yield legend(turn.pickable, _, on_buttons=True) if first or not audience.pictures else ""
    elif len(turn.picked) > 1 and not any(offer.kind in LAYING for offer in turn.offers):
        loose = as_html(by_its_ends([(card,) for card in turn.loose], 3))
        partly = 0 < len(turn.loose) < len(turn.picked)
        yield _("No place yet for {cards}", cards=loose) if partly else _("Not a meld yet")


def _split(turn: TurnView, _: Translator) -> str:
    offer = next((offer for offer in turn.offers if offer.is_split), None)
    parts = [f"<b>{as_html(part)}</b>" for part in parts_of(offer, turn, _)] if offer else []
    return _("Picked: {cards}", cards=" / ".join(parts)) if parts else ""


def _ways(turn: TurnView, _: Translator) -> Paragraph:
    """Each way to split the picked cards, named by the parts that set it apart."""
    ways = [parts_of(offer, turn, _) for offer in turn.offers if offer.is_split]
    for n, parts in enumerate(ways, 1):
        own = [part for part in parts if any(part not in other for other in ways)] or parts
        # Translators: one of the ways to lay the selected cards. Also a button, up to 8 letters.
        name = "<b>" + _("Way {n}", n=n) + "</b>"
        yield Shortenable(f"{name}: " + as_html(joined(" / ", own)), lines.LAST + len(ways) - n)
    yield _("A take cannot be undone.") if turn.taking else ""


def _take_help(turn: TurnView, _: Translator) -> Paragraph:
    top = FACES[turn.drafted.board.pile[-1]]
    # Translators: the pile's cards are on green buttons.
    yield _(
        "Meld <b>{card}</b> to take the pile (green). A take cannot be undone.",
        card=top,
    )
    for offer in () if turn.picked else turn.offers:
        if offer.kind == "ready_take" and len(offer.moves[0].spent) > 5:
            yield Shortenable(f"• {as_html(joined(' / ', parts_of(offer, turn, _)))}", lines.LAST)
