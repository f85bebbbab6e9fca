"""The line above a side's melds: its players, and its total."""

from functools import lru_cache

from msgspec import Struct
from PIL import Image

from bot.rhum.view import Board
from bot.screens.pictures.canvas import Canvas
from bot.screens.pictures.layout import HEADING, LEFT, RIGHT
from bot.screens.pictures.lettering import line, number, sign
from bot.screens.pictures.names import SIZE, name_line, robot_of
from bot.screens.pictures.palette import Colour
from bot.screens.pictures.sprites import sprite
from bot.screens.pictures.stencils import Shape

ABOVE = 3  # a side's total rises above its heading
BADGE = 54  # the width of the "150"

_PAD, _GAP = 10, 5
_TOTAL = 96

_Mark = tuple[Shape | Image.Image, Colour]  # a sprite has colours of its own


class _Player(Struct, frozen=True):
    number: int
    name: str
    held: int
    opened: bool
    needs: int  # 0 once they have opened
    closed: bool
    lit: bool  # they are on turn, or have closed


class Heading(Struct, frozen=True):
    """All that a heading shows and no more, so that equal headings are drawn once."""

    players: tuple[_Player, ...]
    total: int
    laid: int  # 0 once it is in the total
    target: int | None  # in a race

    @classmethod
    def of(cls, board: Board, side: int, names: dict[int, str]) -> "Heading":
        """`names` are those of the side's players, by seat."""
        players = []
        for seat, name in names.items():
            own = board.seats[seat]
            closed, needs = board.over and not own.held, 0 if own.opened else own.needs
            lit = closed or (seat == board.to_play and not board.over)
            players.append(_Player(seat + 1, name, own.held, own.opened, needs, closed, lit))
        laid, rules = 0 if board.over else board.laid_by(side), board.rules
        return cls(
            tuple(players), board.totals[side], laid, rules.target if rules.is_race else None
        )


def draw_heading(heading: Heading) -> Image.Image:
    x, y, width = 0, ABOVE, RIGHT - LEFT
    canvas, total = Canvas(width, ABOVE + HEADING, Colour.FELT), number(heading.total, 30)
    figures = 2
    if heading.laid:
        gain = line(f"+{heading.laid}", 21)
        canvas.stamp(gain, width - gain.width, y + 7, Colour.GOLD, Colour.FELT)
        figures = gain.width + 6
    figures += total.width
    canvas.stamp(total, width - figures, y - 2, Colour.WHITE, Colour.FELT)
    if heading.target:
        way = max(0, min(_TOTAL, _TOTAL * heading.total // heading.target))
        canvas.fill(width - _TOTAL, y + HEADING - 6, _TOTAL, 5, Colour.SHADE)
        canvas.fill(width - _TOTAL, y + HEADING - 6, way, 5, Colour.PALE)
    room = (width - max(_TOTAL, figures)) // len(heading.players) - 8
    for player in heading.players:
        plate = _plate(player, room)
        canvas.paste(plate, x, y)
        x += plate.width + 8
    return canvas.image


def draw_badge(canvas: Canvas, needs: int, x: int, middle: int, ground: Colour) -> None:
    """Draw the badge that says what an opening must be worth."""
    canvas.plate(x, middle - 15, BADGE, 30, 8, Colour.ORANGE, ground)
    canvas.centre(number(needs, 22), x + BADGE / 2, middle, Colour.BLACK, Colour.ORANGE)


@lru_cache(maxsize=256)
def _plate(player: _Player, room: int) -> Image.Image:
    ground = Colour.WHITE if player.lit else Colour.SHADE
    ink, soft = (Colour.BLACK, Colour.FELT) if player.lit else (Colour.WHITE, Colour.PALE)
    before: list[_Mark] = []
    if player.lit:
        before.append(
            (sprite("flag on WHITE"), Colour.BLACK)
            if player.closed
            else (sign("▶", 14, 18), Colour.RED)
        )
    if (robot := robot_of(player.name)) is not None:
        before.append((sprite(f"robot {robot} on {ground.name}"), ink))
    after: list[_Mark] = [
        (sprite(f"held on {ground.name}"), ink),
        (number(player.held, SIZE), ink),
    ]
    if player.opened:
        after.append((sign("✔", 18, 16), soft))
    marks = 2 * _PAD + sum(shape.width + _GAP for shape, _ in before + after)
    marks += BADGE if player.needs else 0
    label = name_line(player.name, player.number, room - marks)
    width, x, middle = marks + label.width, _PAD, HEADING // 2
    canvas = Canvas(width, HEADING, Colour.FELT)
    canvas.plate(0, 0, width, HEADING, 12, ground, Colour.FELT)
    for shape, colour in (*before, (label, ink), *after):
        if isinstance(shape, Image.Image):
            canvas.paste(shape, x, middle - shape.height // 2)
        else:
            canvas.stamp(shape, x, middle - shape.height // 2, colour, ground)
        x += shape.width + _GAP
    if player.needs:
        draw_badge(canvas, player.needs, x - 1, middle, ground)
    return canvas.image
