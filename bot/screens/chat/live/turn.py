"""The text of a player's own turn."""

from collections.abc import Sequence
from itertools import chain
from typing import assert_never

from bot.i18n.translator import Translator
from bot.rhum.cards import points
from bot.rhum.search import worth
from bot.rhum.view import Board
from bot.screens.audience import Audience
from bot.screens.chat.live import board as lines
from bot.screens.chat.live.seat import hand_text, heading, legend
from bot.screens.chat.live.turn_keyboard import turn_keyboard
from bot.screens.chat.names import marks_line, seat_names
from bot.screens.chat.screen import CAPTION_LIMIT, Paragraph, Screen, Shortenable, as_html, compose
from bot.screens.wording.labels import IDEAS, parts_of
from bot.screens.wording.phrases import (
    MARKED,
    discard_warning,
    faces,
    figure,
    meld_text,
    melds_text,
    moves_text,
    plan_text,
    row,
)
from bot.screens.wording.status import opening_text
from bot.screens.wording.text import FACES, Bold, fill, joined
from bot.table.people import HandOrder
from bot.table.views import TableView, TurnView


def own_turn(view: TableView, order: HandOrder, audience: Audience) -> Screen:
    _, turn, public = audience.translator, view.own_turn, view.board
    assert turn is not None
    assert public is not None
    board, names = turn.drafted.board, seat_names(view.who, audience)
    title, clock = heading(_("Your turn"), view, audience), lines.clock_line(view, audience)
    earlier, pile = lines.moves_made(view, audience), lines.pile_line(board, audience)
    # Before the draw there is nothing to pick, and a question's buttons take the cards' place.
    cards = hand_text(turn.drafted.cards, order, _, compact=audience.pictures and bool(turn.menu))
    in_text = Shortenable(cards if turn.menu or not turn.picking else "", lines.DETAIL)
    so_far, question = _so_far(turn, public, audience), _question(view, turn, audience)
    guidance = [f"🎓 <b>{as_html(fill(_(turn.guidance)))}</b>" if turn.guidance else ""]
    if audience.pictures:
        # Every line pushes the picture off a phone's screen, so there are no blank ones.
        top: Paragraph = [title, Shortenable(marks_line(view.who, audience), lines.LAST)]
        running: Paragraph = [] if view.kind.guided else [*_running_points(turn, names, _), clock]
        news: Paragraph = [] if turn.picking else [*earlier, pile]
        parts: list[Paragraph] = [top, running, news, so_far, [in_text], question, guidance]
        text = compose(chain(*parts), limit=CAPTION_LIMIT)
    else:
        cost = figure(-points(turn.drafted.cards))
        held = "" if in_text.text else _("You hold {points}", points=cost)
        sides = lines.sides(view, board, names, _, last=turn.drafted.side)
        news = [*earlier, pile, held]
        text = compose([title, clock], *sides, news, so_far, [in_text], question, guidance)
    picture = lines.picture(view, public, audience)
    return Screen(text, turn_keyboard(view, turn, order, _), picture, loud=True)


def _running_points(turn: TurnView, names: Sequence[str], _: Translator) -> Paragraph:
    board, side = turn.drafted.board, turn.drafted.side
    if len(names) == 4:
        laid = _("us {us} · them {them}", us=board.laid_by(side), them=board.laid_by(1 - side))
    else:
        others = (f"{name} {board.laid_by(n)}" for n, name in enumerate(names) if n != side)
        laid = " · ".join((_("you {points}", points=board.laid_by(side)), *others))
    yield _("Laid: {sides}", sides=laid)
    total = board.totals[side]
    facts = [_("Total {total}", total=figure(total))]
    facts += [] if not board.rules.is_race else [_("{n} to go", n=board.rules.to_go(total))]
    if turn.picking and not turn.menu:  # or else the hand's own line has it
        facts.append(_("you hold {points}", points=figure(-points(turn.drafted.cards))))
    yield " · ".join(facts)
    if board.drawn:  # the other names may now be out of view
        seats = (seat for seat in range(len(names)) if seat != turn.drafted.seat)
        held = " · ".join(f"{names[seat]} {board.seats[seat].held}" for seat in seats)
        yield Shortenable(_("Cards: {players}", players=held), lines.DETAIL)


def _so_far(turn: TurnView, public: Board, audience: Audience) -> Paragraph:
    _, me = audience.translator, turn.drafted.me
    laid = me.laid - public.seats[turn.drafted.seat].laid
    if public.drawn and not laid:
        fresh = "<b>" + " ".join(MARKED[card] for card in turn.fresh) + "</b>"
        if any(played.pile for played in public.log if played.turn == public.turn):
            yield _("You took the pile, and {cards} from the stock.", cards=fresh)
        else:
            yield _("You drew {cards}", cards=fresh)
    if laid:
        yield _("Just laid <b>+{points}</b>, hidden until you discard", points=laid)
    if laid and audience.pictures:
        # The picture has no draft, so the caption has the melds that the draft changes.
        melds = turn.drafted.board.melds_of(turn.drafted.side)
        changed = (
            f"<b>{n})</b> {as_html(meld_text(m.cards))}" for n, m in melds if m not in public.melds
        )
        yield Shortenable("  ".join(changed), lines.DETAIL)
    if me.still_needs:
        yield as_html(opening_text(turn, _))
    if turn.staged:
        yield Shortenable(
            _("Set aside: {melds}", melds=as_html(melds_text(turn.staged))), lines.LAST
        )


def _question(view: TableView, turn: TurnView, audience: Audience) -> Paragraph:
    _ = audience.translator
    # Under a picture, room is short, so the legend is shown only in the first hand.
    key = (
        legend(turn.pickable, _, turn.picking)
        if view.hand_number == 1 or not audience.pictures
        else ""
    )
    picked = f"<b>{faces(turn.picked)}</b>"
    match turn.menu:
        case "meld":
            yield _("What does the wild stand for?")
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
        case None if not turn.picking:
            kinds = {offer.kind for offer in turn.offers}
            if "draw" in kinds and not audience.pictures:  # the guided hand may offer no draw
                can_take = "begin_take" in kinds
                yield _("Draw two, or take the pile.") if can_take else _("Draw two cards.")
            yield key
        case None:
            if turn.taking:
                yield from _take_help(turn, _)
            if split := _split(turn, _):
                yield Shortenable(split, lines.LAST)
            else:
                yield _("Picked: {cards}", cards=picked) if turn.picked else key
        case _:
            assert_never(turn.menu)


def _split(turn: TurnView, _: Translator) -> str:
    offer = next((offer for offer in turn.offers if offer.is_split), None)
    parts = [f"<b>{as_html(part)}</b>" for part in parts_of(offer, turn, _)] if offer else []
    return _("Picked: {cards}", cards=" / ".join(parts)) if parts else ""


def _ways(turn: TurnView, _: Translator) -> Paragraph:
    """Each way to split the picked cards, named by the parts that set it apart."""
    ways = [parts_of(offer, turn, _) for offer in turn.offers if offer.is_split]
    for n, parts in enumerate(ways, 1):
        own = [part for part in parts if any(part not in other for other in ways)] or parts
        name = "<b>" + _("Way {n}", n=n) + "</b>"
        yield Shortenable(f"{name}: " + as_html(joined(" / ", own)), lines.LAST + len(ways) - n)
    yield _("A take cannot be undone.") if turn.taking else ""


def _take_help(turn: TurnView, _: Translator) -> Paragraph:
    top = FACES[turn.drafted.board.pile[-1]]
    yield _(
        "To take the pile, lay a new meld with <b>{card}</b>: a ready one, or your own from "
        "your hand and the pile (green). A take cannot be undone.",
        card=top,
    )
    for offer in () if turn.picked else turn.offers:
        if offer.kind == "ready_take" and len(offer.moves[0].spent) > 5:
            yield Shortenable(f"• {as_html(moves_text(offer.moves, _))}", lines.LAST)
