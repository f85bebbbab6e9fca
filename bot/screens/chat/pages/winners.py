"""What the result of a won match adds to its text: the winners' picture, and the story."""

from collections.abc import Sequence
from functools import partial

from bot.rhum.view import side_of
from bot.screens.audience import Audience
from bot.screens.chat.names import marks_line
from bot.screens.chat.screen import Picture, as_html
from bot.screens.pictures import Player, Result, as_drawn, draw_winners, sentence
from bot.screens.wording.names import plain_names
from bot.screens.wording.story import running_totals, story
from bot.screens.wording.text import as_plain
from bot.table.views import FinishedHandView, TableView


def celebration(
    view: TableView, hands: Sequence[FinishedHandView], audience: Audience
) -> tuple[Picture | None, list[str]]:
    """The picture, if there is one, and the lines that it leaves to the text."""
    lines = story(view, hands, audience)
    if not (lines and audience.pictures):
        return None, list(map(as_html, lines))
    match, names = view.the_match(), plain_names(view.who, audience)
    marks = dict(zip(names, drawn := as_drawn(names), strict=True))
    players = [
        Player(name, number, seat.minded and seat.open)
        for number, (name, seat) in enumerate(zip(drawn, view.seats, strict=True))
    ]
    sides = tuple(
        tuple(player for player in players if side_of(player.seat, len(players)) == side)
        for side in range(len(match.totals))
    )
    parts = ([as_plain((part,)) for part in line] for line in lines)
    written = [sentence([marks.get(part, part) for part in line]) for line in parts]
    totals, told = tuple(running_totals(match)), tuple(filter(None, written))
    target = None if match.rules.one_hand else match.rules.target
    result = Result(sides, totals, target, told, audience.bot)
    rest = [as_html(line) for line, shown in zip(lines, written, strict=True) if not shown]
    picture = Picture((view.id, result), partial(draw_winners, result), slow=True)
    return picture, [marks_line(view.who, audience), *rest]
