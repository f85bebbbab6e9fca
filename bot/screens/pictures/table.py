"""The picture of the table, with each side's players, its total and what it has laid."""

from functools import cache

from PIL import Image

from bot.rhum.cards import points
from bot.rhum.view import Board
from bot.screens.pictures.canvas import WIDTH, Canvas
from bot.screens.pictures.cards import draw_fan, draw_stock
from bot.screens.pictures.layout import (
    HEAD,
    HEADING,
    LABEL,
    LEFT,
    POINTER,
    RIGHT,
    RIM,
    Felt,
    Layout,
    Scene,
    lay_out,
    pile_x,
    tag_width,
)
from bot.screens.pictures.lettering import line, number, sign
from bot.screens.pictures.names import SIZE, as_drawn, name_line, robot_of
from bot.screens.pictures.palette import Colour
from bot.screens.pictures.sprites import sprite
from bot.screens.pictures.stencils import Shape

_ABOVE = 3  # a side's total rises above its heading


def draw_table(scene: Scene) -> bytes:
    """From the top: each side's melds, the stock and the pile, and cards that are held."""
    layout = lay_out(scene)
    canvas = Canvas(WIDTH, layout.height, Colour.SHADE)
    for felt in layout.felts:
        _side(canvas, scene, felt)
    _stock_and_pile(canvas, scene.board.stock, layout)
    if layout.caught or layout.hand:
        canvas.fill(0, layout.rail_y, WIDTH, layout.height - layout.rail_y, Colour.WOOD)
        canvas.fill(0, layout.rail_y, WIDTH, 5, Colour.GRAIN)
    if layout.caught:
        _caught(canvas, scene, layout)
    if layout.hand:
        _hand(canvas, scene, layout)
    return canvas.png()


def _side(canvas: Canvas, scene: Scene, felt: Felt) -> None:
    height = felt.bottom - felt.top
    canvas.plate(RIM, felt.top, WIDTH - 2 * RIM, height, 16, Colour.FELT, Colour.SHADE)
    # Drawn apart, so that half pixels round the same way wherever the side lies.
    heading = Canvas(RIGHT - LEFT, _ABOVE + HEADING, Colour.FELT)
    draw_heading(heading, scene, felt.side, 0, _ABOVE, RIGHT - LEFT)
    canvas.paste(heading.image, LEFT, felt.top + HEAD - _ABOVE)
    for n, fan in felt.melds.items():
        tag = _tag(n)
        canvas.paste(tag, fan.x - tag.width, fan.y + (fan.size.height - tag.height) // 2)
        draw_fan(canvas, fan.faces, fan.size, fan.x, fan.y, fan.step)


@cache
def _tag(n: int) -> Image.Image:
    """A meld's number, on a tab that sticks out from under its first card."""
    width = tag_width(n)
    tag = Canvas(width + 8, 32, Colour.FELT)
    tag.plate(0, 0, width + 8, 32, 8, Colour.SHADE, Colour.FELT)
    tag.centre(number(n, 21), width / 2 + 1, 16, Colour.WHITE, Colour.SHADE)
    return tag.image.crop((0, 0, width, 32))


def _stock_and_pile(canvas: Canvas, stock: int, layout: Layout) -> None:
    size = layout.size
    draw_stock(canvas, stock, size, LEFT, layout.stock_y)
    if layout.pile:
        top, pointer = layout.pile[-1], sign("◀", POINTER - 4, 30)
        x, y = top.right + POINTER - pointer.width, top.y + (size.height - pointer.height) // 2
        canvas.stamp(pointer, x, y, Colour.WHITE, Colour.SHADE)
    else:
        place = (pile_x(size), layout.stock_y, size.width, size.height)
        canvas.plate(*place, 8, Colour.FELT, Colour.SHADE)
    for fan in layout.pile:
        draw_fan(canvas, fan.faces, size, fan.x, fan.y, fan.step)


def _hand(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    for fan in layout.hand:
        draw_fan(canvas, fan.faces, fan.size, fan.x, fan.y, fan.step)
    cost = number(-points(scene.hand), 22)
    y = (layout.rail_y + layout.height - cost.height) // 2
    canvas.stamp(cost, RIGHT + RIM - cost.width, y, Colour.ORANGE, Colour.WOOD)


def _caught(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    names = as_drawn(scene.names)
    for seat, fans in layout.caught.items():
        right, middle = fans[0].x - 6, fans[0].y + max(layout.size.height, 56) // 2
        name = name_line(names[seat], seat + 1, LABEL - 6)
        cost = number(-points(scene.caught[seat]), 24)
        canvas.stamp(name, right - name.width, middle - name.height, Colour.WHITE, Colour.WOOD)
        canvas.stamp(cost, right - cost.width, middle - 2, Colour.ORANGE, Colour.WOOD)
        for fan in fans:
            draw_fan(canvas, fan.faces, fan.size, fan.x, fan.y, fan.step)


BADGE = 54  # the width of the "150"

_PAD, _GAP = 10, 5
_TOTAL = 96

_Mark = tuple[Shape | Image.Image, Colour]  # a sprite has colours of its own


def draw_heading(canvas: Canvas, scene: Scene, side: int, x: int, y: int, width: int) -> None:
    board, seats = scene.board, scene.sides[side]
    total = number(board.totals[side], 30)
    figures = 2
    if (laid := board.laid_by(side)) and not board.over:
        gain = line(f"+{laid}", 21)
        canvas.stamp(gain, x + width - gain.width, y + 7, Colour.GOLD, Colour.FELT)
        figures = gain.width + 6
    figures += total.width
    canvas.stamp(total, x + width - figures, y - 2, Colour.WHITE, Colour.FELT)
    way = max(0, min(_TOTAL, _TOTAL * board.totals[side] // board.rules.target))
    if board.rules.is_race:
        canvas.fill(x + width - _TOTAL, y + HEADING - 6, _TOTAL, 5, Colour.SHADE)
        canvas.fill(x + width - _TOTAL, y + HEADING - 6, way, 5, Colour.PALE)
    room = (width - max(_TOTAL, figures)) // len(seats) - 8
    names = as_drawn(scene.names)
    for seat in seats:
        x += _player(canvas, board, seat, names[seat], x, y, room) + 8


def draw_badge(canvas: Canvas, needs: int, x: int, middle: int, ground: Colour) -> None:
    """Draw the badge that says what an opening must be worth."""
    canvas.plate(x, middle - 15, BADGE, 30, 8, Colour.ORANGE, ground)
    canvas.centre(number(needs, 22), x + BADGE / 2, middle, Colour.BLACK, Colour.ORANGE)


def _player(canvas: Canvas, board: Board, seat: int, name: str, x: int, y: int, room: int) -> int:
    """Draw a player's plate, and return its width."""
    standing = board.seats[seat]
    closed = board.over and not standing.held
    on_turn = closed or (seat == board.to_play and not board.over)
    ground = Colour.WHITE if on_turn else Colour.SHADE
    ink, soft = (Colour.BLACK, Colour.FELT) if on_turn else (Colour.WHITE, Colour.PALE)
    before: list[_Mark] = []
    if on_turn:
        before.append(
            (sprite("flag on WHITE"), Colour.BLACK) if closed else (sign("▶", 14, 18), Colour.RED)
        )
    if (robot := robot_of(name)) is not None:
        before.append((sprite(f"robot {robot} on {ground.name}"), ink))
    after: list[_Mark] = [
        (sprite(f"held on {ground.name}"), ink),
        (number(standing.held, SIZE), ink),
    ]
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
        if isinstance(shape, Image.Image):
            canvas.paste(shape, x, middle - shape.height // 2)
        else:
            canvas.stamp(shape, x, middle - shape.height // 2, colour, ground)
        x += shape.width + _GAP
    if needs:
        draw_badge(canvas, needs, x - 1, middle, ground)
    return width
