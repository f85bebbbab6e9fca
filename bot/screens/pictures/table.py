"""The picture of the table, drawn a band at a time."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

from PIL import Image

from bot.screens.pictures.canvas import WIDTH, Canvas
from bot.screens.pictures.faces import Faces, Size, draw_fan, draw_stock
from bot.screens.pictures.layout import (
    FOOT,
    HEAD,
    LEFT,
    POINTER,
    RIGHT,
    RIM,
    ROW_GAP,
    Felt,
    Layout,
    lay_out,
    pile_x,
    tag_width,
)
from bot.screens.pictures.lettering import number, sign
from bot.screens.pictures.palette import Colour
from bot.screens.pictures.players import HEADING, draw_heading
from bot.screens.pictures.png import Band, png
from bot.screens.pictures.scene import Scene

ROWS_KEPT = 1024  # at 6 KB each; enough for more tables than Telegram lets one bot keep busy
_ROUNDING = 16


def draw_table(scene: Scene) -> bytes:
    """From the top: each side with its melds, the stock and the pile, and the viewer's hand."""
    layout = lay_out(scene)
    bands = [band for felt in layout.felts for band in _side(scene, felt, layout.size)]
    bands.append(_stock_and_pile(scene.board.stock, layout))
    if layout.hand:
        bands.append(_hand(layout))
    return png(WIDTH, bands)


def _side(scene: Scene, felt: Felt, size: Size) -> Iterator[Band]:
    rows = [
        tuple((n, fan.x, fan.faces) for n, fan in row)
        for _, row in groupby(felt.melds.items(), lambda numbered: numbered[1].y)
    ]
    height = HEAD + HEADING if rows else felt.bottom - felt.top
    canvas = _felt(RIM + height, first=True, last=not rows)
    draw_heading(canvas, scene, felt.side, LEFT, RIM + HEAD, RIGHT - LEFT)
    yield canvas.band()
    for row in rows:
        yield _melds(row, size, row is rows[-1])


def _felt(height: int, *, first: bool, last: bool) -> Canvas:
    """A band of a side's felt, whose corners are round only at its very top and bottom."""
    canvas, top, width = Canvas(WIDTH, height, Colour.SHADE), RIM if first else 0, WIDTH - 2 * RIM
    canvas.plate(RIM, top, width, height - top, _ROUNDING, Colour.FELT, Colour.SHADE)
    if not first:
        canvas.fill(RIM, 0, width, _ROUNDING, Colour.FELT)
    if not last:
        canvas.fill(RIM, height - _ROUNDING, width, _ROUNDING, Colour.FELT)
    return canvas


@lru_cache(maxsize=ROWS_KEPT)
def _melds(row: tuple[tuple[int, int, Faces], ...], size: Size, last: bool) -> Band:
    """A row of melds, each with its number and its place. Most are the same turn after turn."""
    canvas = _felt(ROW_GAP + size.height + FOOT * last, first=False, last=last)
    for n, x, faces in row:
        tag = _tag(n)
        canvas.paste(tag, x - tag.width, ROW_GAP + (size.height - tag.height) // 2)
        draw_fan(canvas, faces, size, x, ROW_GAP, size.strip)
    return canvas.band()


@cache
def _tag(n: int) -> Image.Image:
    """A meld's number, on a tab that sticks out from under its first card."""
    width = tag_width(n)
    tag = Canvas(width + 8, 32, Colour.FELT)
    tag.plate(0, 0, width + 8, 32, 8, Colour.SHADE, Colour.FELT)
    tag.centre(number(n, 21), width / 2 + 1, 16, Colour.WHITE, Colour.SHADE)
    return tag.image.crop((0, 0, width, 32))


def _stock_and_pile(stock: int, layout: Layout) -> Band:
    size, above = layout.size, layout.felts[-1].bottom
    canvas = Canvas(WIDTH, layout.rail_y - above, Colour.SHADE)
    draw_stock(canvas, stock, size, LEFT, layout.stock_y - above)
    if layout.pile:
        top, pointer = layout.pile[-1], sign("◀", POINTER - 4, 30)
        x, y = top.right + POINTER - pointer.width, top.y + (size.height - pointer.height) // 2
        canvas.stamp(pointer, x, y - above, Colour.WHITE, Colour.SHADE)
    else:
        place = (pile_x(size), layout.stock_y - above, size.width, size.height)
        canvas.plate(*place, 8, Colour.FELT, Colour.SHADE)
    for fan in layout.pile:
        draw_fan(canvas, fan.faces, size, fan.x, fan.y - above, fan.step)
    return canvas.band()


def _hand(layout: Layout) -> Band:
    canvas = Canvas(WIDTH, layout.height - layout.rail_y, Colour.WOOD)
    canvas.fill(0, 0, WIDTH, 5, Colour.GRAIN)
    for fan in layout.hand:
        draw_fan(canvas, fan.faces, fan.size, fan.x, fan.y - layout.rail_y, fan.step)
    return canvas.band()
