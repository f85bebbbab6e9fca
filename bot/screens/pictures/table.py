"""The picture of the table."""

from functools import cache

from PIL import Image

from bot.screens.pictures.canvas import WIDTH, Canvas
from bot.screens.pictures.faces import draw_card, draw_stock
from bot.screens.pictures.layout import (
    LEFT,
    POINTER,
    RIGHT,
    RIM,
    Fan,
    Felt,
    lay_out,
    pile_x,
    tag_width,
)
from bot.screens.pictures.lettering import number, sign
from bot.screens.pictures.palette import Colour
from bot.screens.pictures.players import draw_heading
from bot.screens.pictures.scene import Scene


def draw_table(scene: Scene) -> bytes:
    return paint_table(scene).png()


def paint_table(scene: Scene) -> Canvas:
    """From the top: each side with its melds, the stock and the pile, and the viewer's hand."""
    layout = lay_out(scene)
    canvas = Canvas(WIDTH, layout.height, Colour.SHADE)
    for felt in layout.felts:
        _side(canvas, scene, felt)
    draw_stock(canvas, scene.board.stock, layout.size, LEFT, layout.stock_y)
    if layout.pile:
        top, pointer = layout.pile[-1], sign("◀", POINTER - 4, 30)
        x, y = top.right + POINTER - pointer.width, top.y + (top.size.height - pointer.height) // 2
        canvas.stamp(pointer, x, y, Colour.WHITE, Colour.SHADE)
    else:
        place = (pile_x(layout.size), layout.stock_y, layout.size.width, layout.size.height)
        canvas.plate(*place, 8, Colour.FELT, Colour.SHADE)
    if layout.hand:
        canvas.fill(0, layout.rail_y, WIDTH, layout.height - layout.rail_y, Colour.WOOD)
        canvas.fill(0, layout.rail_y, WIDTH, 5, Colour.GRAIN)
    for fan in (*layout.pile, *layout.hand):
        _fan(canvas, fan)
    return canvas


def _side(canvas: Canvas, scene: Scene, felt: Felt) -> None:
    height = felt.bottom - felt.top
    canvas.plate(RIM, felt.top, WIDTH - 2 * RIM, height, 16, Colour.FELT, Colour.SHADE)
    draw_heading(canvas, scene, felt.side, LEFT, felt.top + 7, RIGHT - LEFT)
    for n, fan in felt.melds.items():
        tag = _tag(n)
        canvas.paste(tag, fan.x - tag.width, fan.y + (fan.size.height - tag.height) // 2)
        _fan(canvas, fan)


@cache
def _tag(n: int) -> Image.Image:
    """A meld's number, on a tab that sticks out from under its first card."""
    width = tag_width(n)
    tag = Canvas(width + 8, 32, Colour.FELT)
    tag.plate(0, 0, width + 8, 32, 8, Colour.SHADE, Colour.FELT)
    tag.centre(number(n, 21), width / 2 + 1, 16, Colour.WHITE, Colour.SHADE)
    return tag.image.crop((0, 0, width, 32))


def _fan(canvas: Canvas, fan: Fan) -> None:
    for i, face in enumerate(fan.faces):
        covered = fan.step < fan.size.width and i < len(fan.faces) - 1
        draw_card(canvas, face, fan.size, fan.x + i * fan.step, fan.y, covered=covered)
