"""A player's private message while it is not their turn: waiting, cutting, or away."""

from itertools import groupby

from bot.i18n.translator import Translator
from bot.rhum.cards import Card, Cards, is_red_three, is_wild, suit_of
from bot.rhum.view import Board
from bot.screens.callback_data import BackTap, CutTap, RefreshTap, ResumeTap, ScoreTap, SortTap
from bot.screens.live import board as lines
from bot.screens.screen import Audience, Button, Paragraph, Screen, Spare, button, compose
from bot.screens.text.names import marks_line, place, seat_names
from bot.screens.text.phrases import MARKED, figure, in_order
from bot.table.people import Order
from bot.table.views import CUT_DEPTHS, TableView


def heading(lead: str, view: TableView, audience: Audience) -> str:
    """The first line shows in notifications, so it names the group and no card."""
    _ = audience.translator
    hand = "" if view.lesson else " · " + _("hand {n}", n=view.hand_number)
    return f"<b>{lead}</b> · {place(view, audience)}{hand}"


def top(
    lead: str, note: str, view: TableView, board: Board, seat: int, audience: Audience
) -> list[Paragraph]:
    """The heading and the sides in full; or, under a picture that shows them, only the totals."""
    _, names, side = audience.translator, seat_names(view.who, audience), board.side_of(seat)
    title = heading(lead, view, audience)
    if not audience.pictures:
        return [[title, note], *lines.sides(view, board, names, _, first=side)]
    totals = [figure(total) for total in board.totals]
    if view.lesson:
        parts = []
    elif len(names) == 4:
        parts = [_("Us {us} · Them {them}", us=totals[side], them=totals[1 - side])]
    else:
        parts = [_("You {total}", total=totals[seat])]
        parts += [f"{names[other]} {totals[other]}" for other in range(3) if other != seat]
    marks = Spare(marks_line(view.who, audience), lines.LAST)
    return [[title, " · ".join(filter(None, (*parts, note))), marks]]


def sort_button(view: TableView, order: Order, _: Translator) -> Button:
    return button(_("Sort"), SortTap(view.id, "rank" if order == "suit" else "suit"))


def legend(cards: Cards, _: Translator) -> Spare:
    marks = [_("★ and 🃏 are wild")] * any(map(is_wild, cards))
    marks += [_("💯 is worth 100")] * any(map(is_red_three, cards))
    return Spare(" · ".join(marks), lines.MOVES)


def hand_text(cards: Cards, order: Order, _: Translator) -> str:
    def line_of(card: Card) -> int:
        return 4 if is_wild(card) else suit_of(card) if order == "suit" else 0

    suits = groupby(in_order(cards, order), line_of)
    rows = (" ".join(MARKED[card] for card in row) for _suit, row in suits)
    return "\n".join((_("<b>Your hand</b> ({n})", n=len(cards)), *rows))


def waiting(view: TableView, order: Order, audience: Audience) -> Screen:
    _, names = audience.translator, seat_names(view.who, audience)
    name, hold = names[view.to_act], lines.hold_line(view, _)
    keyboard = [[button(_("Resume"), ResumeTap(view.id), "success")]] if view.paused else []
    refresh = button(_("Refresh"), RefreshTap(view.id))
    if view.board is None or view.seat is None:
        text = compose([heading(_("{name} cuts", name=name), view, audience)], [hold])
        return Screen(text, [*keyboard, [refresh]])
    board, seat, cards = view.board, view.seat, view.cards
    covered = view.covered and seat == view.to_act
    now = (
        _("The computer is finishing your turn")
        if covered
        else _("▶️ <b>{name}</b> to play", name=name)
    )
    if sum(other.attended for other in view.seats) > 1:
        # Other people's turns do not edit this message, so it must not pass for the latest.
        now = _("{news}, at the last update. Refresh shows the latest.", news=now)
    text = compose(
        *top(_("Waiting"), "", view, board, seat, audience),
        [*lines.moves_made(view, board, audience, but_for=seat), lines.pile_line(board, _)],
        [hand_text(cards, order, _), legend(cards, _)],
        [hold or now],
        limit=lines.limit_for(audience),
    )
    keyboard.append([sort_button(view, order, _), refresh])
    return Screen(text, keyboard, lines.picture(view, board, audience))


def cutting(view: TableView, audience: Audience) -> Screen:
    _ = audience.translator
    ask = _(
        "How many cards do you lift? If the card that shows is a wild or a red three, you keep "
        "it. In a minute I will cut for you."
    )
    depths = [button(f"✂️ {depth}", CutTap(view.id, view.turn, depth)) for depth in CUT_DEPTHS]
    # The group's copy can be held up by its rate, and a seal proves something only before the cut.
    seal = [
        _("🔏 Seal of the shuffled pack, to check later with /export:"),
        f"<code>{view.seal}</code>",
    ]
    text = compose([heading(_("Your cut"), view, audience)], [ask], [] if view.practice else seal)
    # The depths are not in the bottom row, where Deal and Discard have just been.
    score = button(_("Score"), ScoreTap(view.id, in_place=False))
    return Screen(text, [depths, [score]], loud=True)


def away(view: TableView, audience: Audience) -> Screen:
    _ = audience.translator
    text = compose(
        [heading(_("You are away"), view, audience)],
        [lines.hold_line(view, _) or _("The computer is minding your seat until you are back.")],
    )
    return Screen(text, [[button(_("I'm back"), BackTap(view.id), "success")]], loud=True)
