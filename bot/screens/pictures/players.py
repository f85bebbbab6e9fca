"""The heading of a side: its players and its total."""

from bot.rhum.view import Board
from bot.screens.pictures.canvas import Canvas
from bot.screens.pictures.lettering import number, sign
from bot.screens.pictures.names import SIZE, as_drawn, is_computer, name_line
from bot.screens.pictures.palette import Colour
from bot.screens.pictures.scene import Scene
from bot.screens.pictures.shapes import flag, held_cards, robot
from bot.screens.pictures.stencil import Shape

HEADING = 42
BADGE = 54  # the width of the "150"

_PAD, _GAP = 10, 5
_TOTAL = 96


def draw_heading(canvas: Canvas, scene: Scene, side: int, x: int, y: int, width: int) -> None:
    board, seats = scene.board, scene.sides[side]
    total = number(board.totals[side], 30)
    canvas.stamp(total, x + width - total.width - 2, y - 2, Colour.WHITE, Colour.FELT)
    way = max(0, min(_TOTAL, _TOTAL * board.totals[side] // board.rules.target))
    canvas.fill(x + width - _TOTAL, y + HEADING - 6, _TOTAL, 5, Colour.SHADE)
    canvas.fill(x + width - _TOTAL, y + HEADING - 6, way, 5, Colour.PALE)
    room = (width - max(_TOTAL, total.width)) // len(seats) - 8
    names = as_drawn(scene.names)
    for seat in seats:
        x += _player(canvas, board, seat, names[seat], x, y, room) + 8


def draw_badge(canvas: Canvas, needs: int, x: int, middle: int, ground: Colour) -> None:
    """What an opening must be worth."""
    canvas.plate(x, middle - 15, BADGE, 30, 8, Colour.ORANGE, ground)
    canvas.centre(number(needs, 22), x + BADGE / 2, middle, Colour.BLACK, Colour.ORANGE)


def _player(canvas: Canvas, board: Board, seat: int, name: str, x: int, y: int, room: int) -> int:
    """Draw a player's plate, and return its width."""
    standing = board.seats[seat]
    closed = board.over and not standing.held
    on_turn = closed or (seat == board.to_play and not board.over)
    ground = Colour.WHITE if on_turn else Colour.SHADE
    ink, soft = (Colour.BLACK, Colour.FELT) if on_turn else (Colour.WHITE, Colour.PALE)
    before: list[tuple[Shape, Colour]] = []
    if on_turn:
        before.append((flag(26), Colour.BLACK) if closed else (sign("▶", 14, 18), Colour.RED))
    if is_computer(name):
        before.append((robot(22), soft))
    after: list[tuple[Shape, Colour]] = [(held_cards(22), soft), (number(standing.held, SIZE), ink)]
    if standing.opened:
        after.append((sign("✔", 18, 16), soft))
    needs = 0 if standing.opened else standing.needs
    marks = 2 * _PAD + sum(shape.width + _GAP for shape, _ in before + after)
    marks += BADGE if needs else 0
    label = name_line(name, seat + 1, room - marks)
    width, middle = marks + label.width, y + HEADING // 2
    canvas.plate(x, y, width, HEADING, 12, ground, Colour.FELT)
    x += _PAD
    for shape, colour in (*before, (label, ink), *after):
        canvas.stamp(shape, x, middle - shape.height // 2, colour, ground)
        x += shape.width + _GAP
    if needs:
        draw_badge(canvas, needs, x - 1, middle, ground)
    return width
