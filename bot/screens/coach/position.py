"""A position of a finished hand, with some or all of the cards open."""

from collections.abc import Hashable, Sequence

from bot.rhum.cards import Cards
from bot.rhum.view import Board
from bot.screens.audience import Audience
from bot.screens.live.board import DETAIL, pile_line
from bot.screens.live.names import marks_line, seat_names
from bot.screens.pages.sheet import melds_by_side
from bot.screens.pictures import Scene, draw_table
from bot.screens.screen import CAPTION_LIMIT, Keyboard, Paragraph, Picture, Screen, Spare, compose
from bot.screens.text.names import plain_names
from bot.screens.text.phrases import faces, in_order
from bot.table.people import Who


def position(
    key: Hashable,
    board: Board,
    held: Sequence[Cards],
    since: int,
    who: Sequence[Who],
    words: Sequence[Paragraph],
    keyboard: Keyboard,
    audience: Audience,
) -> Screen:
    """`held` is by seat, and empty for a hand that stays closed. `since` marks the new cards."""
    held = tuple(in_order(cards, "suit") for cards in held)
    if audience.pictures:
        drawn = plain_names(who, audience)
        scene, marks = Scene(board, drawn, since, held), Spare(marks_line(who, audience), DETAIL)
        picture = Picture((key, drawn), lambda: draw_table(scene))
        return Screen(compose(*words, [marks], limit=CAPTION_LIMIT), keyboard, picture)
    names = seat_names(who, audience)
    hands = [f"🖐 {name}: {faces(cards)}" for name, cards in zip(names, held, strict=True) if cards]
    table: list[Paragraph] = [*melds_by_side(board, names), [pile_line(board, audience)], hands]
    return Screen(compose(words[0], *table, *words[1:]), keyboard)
