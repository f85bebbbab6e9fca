"""A player's private message while it is not their turn: waiting, cutting, or away."""

from itertools import groupby

from bot.i18n.translator import Translator
from bot.rhum.cards import Card, Cards, is_red_three, is_wild, points, suit_of
from bot.screens.audience import Audience
from bot.screens.chat.callback_data import HistoryTap, RefreshTap, ScoreTap, SortTap
from bot.screens.chat.commands import command_buttons
from bot.screens.chat.live import board as lines
from bot.screens.chat.names import marks_line, place, seal_link, seat_names
from bot.screens.chat.screen import (
    CAPTION_LIMIT,
    Button,
    Screen,
    Shortenable,
    as_html,
    button,
    compose,
    in_rows,
)
from bot.screens.wording.phrases import MARKED, figure, in_order
from bot.screens.wording.status import away_text, between_hands, clock_end, hold_text
from bot.table.people import HandOrder
from bot.table.views import TableView


def heading(lead: str, view: TableView, audience: Audience) -> str:
    """A message's first line. It shows in notifications, so it names the group and no card."""
    _ = audience.translator
    pictured = audience.pictures and view.board is not None
    hand = (
        ""
        if view.kind.one_hand or view.options.rules.one_hand or pictured
        # Translators: which deal of the match, in a heading: "Your turn · Friday cards · hand 3".
        else " · " + _("hand {n}", n=view.hand_number)
    )
    return f"<b>{lead}</b> · {place(view, audience)}{hand}"


def history_button(view: TableView, _: Translator) -> Button:
    return button(_("History"), HistoryTap(view.id, view.hand_number))


def sort_button(view: TableView, order: HandOrder, _: Translator) -> Button:
    # Translators: a button, up to 11 letters. It sorts the cards in my hand.
    return button(_("Sort"), SortTap(view.id, "rank" if order == "suit" else "suit"))


def legend(cards: Cards, _: Translator, on_buttons: bool = False) -> Shortenable:
    # Translators: this and the next two explain the marks on the cards.
    marks = [_("★ and 🃏 are wild")] * any(map(is_wild, cards))
    marks += [_("💯 is worth 100")] * any(map(is_red_three, cards))
    marks += [_("² is two copies")] * (on_buttons and len(set(cards)) < len(cards))
    return Shortenable(" · ".join(marks), lines.MOVES)


def hand_text(cards: Cards, order: HandOrder, _: Translator) -> str:
    """A hand and what it would cost. Sorted by suit, it has a line for each."""

    def line_of(card: Card) -> int:
        if isinstance(order, tuple):
            return 0
        return 4 if is_wild(card) else suit_of(card) if order == "suit" else 0

    suits = groupby(in_order(cards, order), line_of)
    rows = [" ".join(MARKED[card] for card in row) for _suit, row in suits]
    # Translators: the cards that you hold, and how many.
    title = _("<b>Your hand</b> ({n})", n=len(cards))
    # Translators: what your cards cost if you still hold them at the end: "-85 if it is left".
    cost = _("{points} if it is left", points=figure(-points(cards)))
    return f"{title} · {cost}\n" + "\n".join(rows)


def waiting(view: TableView, order: HandOrder, audience: Audience) -> Screen:
    _, names = audience.translator, seat_names(view.who, audience)
    keyboard = in_rows(command_buttons("resume", view, _, "success"), 1)
    # The message follows the game by itself, but only while the bot has calls to spare.
    # Translators: a button, up to 11 letters.
    refresh = button(_("Refresh"), RefreshTap(view.id))
    if view.board is None or view.seat is None:
        row = [button(_("Score"), ScoreTap(view.id, in_place=False)), refresh]
        if next_hand := command_buttons("next_hand", view, _, "success"):
            row = [*next_hand, row[0]]
        # Translators: a heading between two hands: what comes next. "Waiting" is the heading on
        # others' turns.
        lead = _("Next") if view.interval else _("Waiting")
        text = compose([heading(lead, view, audience), as_html(between_hands(view, audience))])
        return Screen(text, [*keyboard, row])
    board, seat, cards = view.board, view.seat, view.cards
    # Translators: a heading while others play. Guess no gender.
    title = heading(_("Waiting"), view, audience)
    covered = view.covered and seat == view.to_act
    now = as_html(hold_text(view, _)) or (
        _("The computer is finishing your turn") if covered else lines.on_turn_line(view, audience)
    )
    news = lines.moves_made(view, audience)
    if audience.pictures:
        marks = Shortenable(marks_line(view.who, audience), lines.LAST)
        text = compose([title, marks, *news, now], limit=CAPTION_LIMIT)
    else:
        text = compose(
            [title],
            *lines.sides(view, board, names, _, last=board.side_of(seat)),
            [hand_text(cards, order, _), legend(cards, _)],
            [*news, lines.pile_line(board, audience)],
            [now],
        )
    if view.kind.chatless:  # a group has it on its table
        keyboard += in_rows(command_buttons("skip", view, _), 1)
    keyboard.append([sort_button(view, order, _), history_button(view, _), refresh])
    return Screen(text, keyboard, lines.picture(view, board, audience, in_order(cards, order)))


def cutting(view: TableView, audience: Audience) -> Screen:
    _ = audience.translator
    # Translators: to cut the pack.
    ask = _(
        "How many cards do you lift? If the card that shows is a wild or a red three, you keep it."
    )
    ends = as_html(clock_end(view, audience))
    # Translators: {when} is a whole phrase, like "in 2 minutes".
    otherwise = _("If you do not choose, I cut for you {when}.", when=ends) if ends else ""
    depths = command_buttons("cut", view, _)
    # The group's copy can be held up by its rate, and a seal proves something only before the cut.
    # Translators: a noun, on a link: the code that proves that the pack was fixed before the cut.
    seal = "" if view.kind.chatless else seal_link(view.seal or "", _("Seal"), view, audience)
    said = " ".join(filter(None, (ask, otherwise, seal)))
    # Translators: a heading: it is your turn to cut the pack.
    text = compose([heading(_("Your cut"), view, audience), said])
    # The depths are not in the bottom row, where Deal and Discard have just been.
    score = button(_("Score"), ScoreTap(view.id, in_place=False))
    return Screen(text, [depths, [score]], loud=True)


def away(view: TableView, audience: Audience) -> Screen:
    _ = audience.translator
    at_stake = view.seat is None and not (view.kind.solo or view.options.rules.quick)
    text = compose(
        # Translators: a heading: the computer plays for you. Guess no gender.
        [heading(_("You are away"), view, audience)],
        [as_html(away_text(view, _))],
        [_("If you do not come back, this match counts as a loss.") if at_stake else ""],
    )
    if view.kind.chatless and not view.round and audience.reader in audience.departed:
        return Screen(compose([text], [_("The circle's link lets you back in.")]))
    return Screen(text, [command_buttons("back", view, _, "success")], loud=True)
