"""The picture of the table."""

from functools import cache

from PIL import Image

from bot.rhum.cards import points
from bot.screens.pictures.canvas import WIDTH, Canvas
from bot.screens.pictures.faces import draw_fan, draw_stock
from bot.screens.pictures.layout import (
    HEAD,
    LABEL,
    LEFT,
    POINTER,
    RIGHT,
    RIM,
    Felt,
    Layout,
    lay_out,
    pile_x,
    tag_width,
)
from bot.screens.pictures.lettering import number, sign
from bot.screens.pictures.names import as_drawn, name_line
from bot.screens.pictures.palette import Colour
from bot.screens.pictures.players import HEADING, draw_heading
from bot.screens.pictures.scene import Scene

_ABOVE = 3  # a side's total rises above its heading


def draw_table(scene: Scene) -> bytes:
    """From the top: each side's melds, the stock and the pile, and any cards left in hand."""
    layout = lay_out(scene)
    canvas = Canvas(WIDTH, layout.height, Colour.SHADE)
    for felt in layout.felts:
        _side(canvas, scene, felt)
    _stock_and_pile(canvas, scene.board.stock, layout)
    if layout.caught:
        _caught(canvas, scene, layout)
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


def _caught(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    canvas.fill(0, layout.rail_y, WIDTH, layout.height - layout.rail_y, Colour.WOOD)
    canvas.fill(0, layout.rail_y, WIDTH, 5, Colour.GRAIN)
    names = as_drawn(scene.names)
    for seat, fans in layout.caught.items():
        right, middle = fans[0].x - 6, fans[0].y + max(layout.size.height, 56) // 2
        name = name_line(names[seat], seat + 1, LABEL - 6)
        cost = number(-points(scene.caught[seat]), 24)
        canvas.stamp(name, right - name.width, middle - name.height, Colour.WHITE, Colour.WOOD)
        canvas.stamp(cost, right - cost.width, middle - 2, Colour.ORANGE, Colour.WOOD)
        for fan in fans:
            draw_fan(canvas, fan.faces, fan.size, fan.x, fan.y, fan.step)
