"""The picture of the table, with each side's players, its total and what it has laid.

It is made of bands, which the seats' pictures share and which outlast a turn. Each is drawn from
its arguments alone, with y counted from its own top, and kept under them.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby

from PIL import Image

from bot.rhum.cards import points
from bot.screens.pictures.canvas import WIDTH, Canvas
from bot.screens.pictures.cards import Size, draw_fan, draw_stock
from bot.screens.pictures.heading import ABOVE, Heading, draw_heading
from bot.screens.pictures.layout import (
    FOOT,
    HEAD,
    HEADING,
    LABEL,
    LEFT,
    POINTER,
    RIGHT,
    RIM,
    ROW_GAP,
    Fan,
    Felt,
    Layout,
    Scene,
    lay_out,
    pile_x,
    tag_width,
)
from bot.screens.pictures.lettering import number, sign
from bot.screens.pictures.names import as_drawn, name_line
from bot.screens.pictures.palette import Colour
from bot.screens.pictures.png import Band, joined
from bot.screens.pictures.stencils import corners

# Of each kind of band: under 2 MB in all. With more than some 15 tables, few outlast their turn.
_KEPT = 64
_RADIUS = 16  # of a felt's corners

_Fans = tuple[Fan, ...]


def draw_table(scene: Scene) -> bytes:
    """From the top: each side's melds, the stock and the pile, and cards that are held."""
    layout, names, sides = lay_out(scene), as_drawn(scene.names), scene.sides
    bands: list[Band] = []
    for felt in layout.felts:
        heading = Heading.of(scene.board, felt.side, {s: names[s] for s in sides[felt.side]})
        bands += (_heading(heading, last=not felt.melds), *_rows(felt))
    top, rail = layout.felts[-1].bottom, layout.rail_y
    pile = _from(top, layout.pile)
    bands.append(_middle(scene.board.stock, pile, layout.size, layout.stock_y - top, rail - top))
    if layout.caught:
        bands.append(_caught(scene, layout))
    elif layout.hand:
        bands.append(_hand(_from(rail, layout.hand), points(scene.hand), layout.height - rail))
    return joined(bands)


def forget_bands() -> None:
    for kind in (_heading, _melds, _middle, _hand):
        kind.cache_clear()


def _from(top: int, fans: Iterable[Fan]) -> _Fans:
    return tuple([Fan(fan.faces, fan.size, fan.x, fan.y - top, fan.step) for fan in fans])


def _rows(felt: Felt) -> Iterator[Band]:
    for y, row in groupby(felt.melds, lambda n: felt.melds[n].y):
        numbers = tuple(row)
        fans = _from(y - ROW_GAP, (felt.melds[n] for n in numbers))
        yield _melds(numbers, fans, last=numbers[-1] == max(felt.melds))


def _felt(height: int, first: bool, last: bool) -> Canvas:
    """A band of a side's felt. The first has the rim above it. The first and last have corners."""
    canvas, top = Canvas(WIDTH, height, Colour.SHADE), RIM if first else 0
    canvas.fill(RIM, top, WIDTH - 2 * RIM, height - top, Colour.FELT)
    ends = [(top, corners(_RADIUS)[:2])] * first + [(height - _RADIUS, corners(_RADIUS)[2:])] * last
    for y, pair in ends:
        for x, corner in zip((RIM, WIDTH - RIM - _RADIUS), pair, strict=True):
            canvas.paste(corner.inked(Colour.FELT, Colour.SHADE), x, y)
    return canvas


@lru_cache(_KEPT)
def _heading(heading: Heading, last: bool) -> Band:
    canvas = _felt(RIM + HEAD + HEADING + (HEAD if last else 0), True, last)
    canvas.paste(draw_heading(heading), LEFT, RIM + HEAD - ABOVE)
    return Band.of(canvas.image)


@lru_cache(_KEPT)
def _melds(numbers: tuple[int, ...], fans: _Fans, last: bool) -> Band:
    canvas = _felt(ROW_GAP + fans[0].size.height + (FOOT if last else 0), False, last)
    for n, fan in zip(numbers, fans, strict=True):
        tag = _tag(n)
        canvas.paste(tag, fan.x - tag.width, fan.y + (fan.size.height - tag.height) // 2)
        draw_fan(canvas, fan.faces, fan.size, fan.x, fan.y, fan.step)
    return Band.of(canvas.image)


@cache
def _tag(n: int) -> Image.Image:
    """A meld's number, on a tab that sticks out from under its first card."""
    width = tag_width(n)
    tag = Canvas(width + 8, 32, Colour.FELT)
    tag.plate(0, 0, width + 8, 32, 8, Colour.SHADE, Colour.FELT)
    tag.centre(number(n, 21), width / 2 + 1, 16, Colour.WHITE, Colour.SHADE)
    return tag.image.crop((0, 0, width, 32))


@lru_cache(_KEPT)
def _middle(stock: int, pile: _Fans, size: Size, stock_y: int, height: int) -> Band:
    """The stock and the pile."""
    canvas = Canvas(WIDTH, height, Colour.SHADE)
    canvas.paste(_stock(stock, size), LEFT, stock_y)
    if pile:
        top, pointer = pile[-1], sign("◀", POINTER - 4, 30)
        x, y = top.right + POINTER - pointer.width, top.y + (size.height - pointer.height) // 2
        canvas.stamp(pointer, x, y, Colour.WHITE, Colour.SHADE)
    else:
        canvas.plate(pile_x(size), stock_y, size.width, size.height, 8, Colour.FELT, Colour.SHADE)
    for fan in pile:
        draw_fan(canvas, fan.faces, size, fan.x, fan.y, fan.step)
    return Band.of(canvas.image)


@lru_cache(maxsize=48)
def _stock(count: int, size: Size) -> Image.Image:
    canvas = Canvas(pile_x(size) - LEFT, size.height, Colour.SHADE)
    draw_stock(canvas, count, size, 0, 0)
    return canvas.image


def _rail(height: int) -> Canvas:
    canvas = Canvas(WIDTH, height, Colour.WOOD)
    canvas.fill(0, 0, WIDTH, 5, Colour.GRAIN)
    return canvas


@lru_cache(_KEPT)
def _hand(fans: _Fans, worth: int, height: int) -> Band:
    canvas, cost = _rail(height), number(-worth, 22)
    for fan in fans:
        draw_fan(canvas, fan.faces, fan.size, fan.x, fan.y, fan.step)
    y = (height - cost.height) // 2
    canvas.stamp(cost, RIGHT + RIM - cost.width, y, Colour.ORANGE, Colour.WOOD)
    return Band.of(canvas.image)


def _caught(scene: Scene, layout: Layout) -> Band:
    canvas, names = _rail(layout.height - layout.rail_y), as_drawn(scene.names)
    for seat, placed in layout.caught.items():
        fans = _from(layout.rail_y, placed)
        right, middle = fans[0].x - 6, fans[0].y + max(layout.size.height, 56) // 2
        name = name_line(names[seat], seat + 1, LABEL - 6)
        cost = number(-points(scene.caught[seat]), 24)
        canvas.stamp(name, right - name.width, middle - name.height, Colour.WHITE, Colour.WOOD)
        canvas.stamp(cost, right - cost.width, middle - 2, Colour.ORANGE, Colour.WOOD)
        for fan in fans:
            draw_fan(canvas, fan.faces, fan.size, fan.x, fan.y, fan.step)
    return Band.of(canvas.image)
