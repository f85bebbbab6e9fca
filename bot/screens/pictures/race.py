"""The chart of a match: each side's total, hand after hand."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from math import dist

from msgspec import Struct
from PIL import Image, ImageDraw

from bot.rhum.rules import BIG_OPENING
from bot.screens.pictures.canvas import WIDTH, Canvas
from bot.screens.pictures.heading import draw_badge
from bot.screens.pictures.lettering import number, sign
from bot.screens.pictures.names import name_line
from bot.screens.pictures.palette import Colour
from bot.screens.pictures.sprites import sprite
from bot.screens.pictures.stencils import Stencil

Point = tuple[float, float]

_LEFT, _RIGHT = 104, WIDTH - 84
_PLOT = 340  # its height
AROUND_PLOT = 86  # the felt above and below it
_KEY_ROW = 42
_FINE = 2  # lines are drawn this much larger and shrunk, which smooths them


class Style(Struct, frozen=True):
    colour: Colour
    marker: str
    dash: int
    gap: int


STYLES = (
    Style(Colour.GOLD, "●", 1, 0),
    Style(Colour.CYAN, "■", 16, 8),
    Style(Colour.WHITE, "▲", 5, 6),
)


class _Axes(Struct, frozen=True):
    top: int
    height: int
    hands: int
    low: int
    high: int

    def x(self, hand: int) -> int:
        return _LEFT + 14 + (_RIGHT - _LEFT - 28) * hand // max(1, self.hands)

    def y(self, total: int) -> int:
        return self.top + self.height * (self.high - total) // (self.high - self.low)


def draw_race(
    labels: Sequence[str], totals: Sequence[Sequence[int]], target: int, big_opening_from: int
) -> bytes:
    """`labels` are by side, and `totals[hand][side]` is a side's total after that hand."""
    felt_y = 16 + _KEY_ROW * len(labels)
    canvas = Canvas(WIDTH, felt_y + _PLOT + AROUND_PLOT + 6, Colour.SHADE)
    for side, label in enumerate(labels):
        y = 8 + _KEY_ROW * side + _KEY_ROW // 2
        _key(canvas, STYLES[side], label, side, totals[-1][side] if totals else 0, y)
    draw_plot(canvas, totals, len(labels), target, big_opening_from, felt_y, _PLOT)
    return canvas.png()


def draw_plot(
    canvas: Canvas,
    totals: Sequence[Sequence[int]],
    sides: int,
    target: int,
    big_opening_from: int | None,
    top: int,
    height: int,
) -> None:
    """The lines and their grid, on a felt that begins at `top`."""
    lines = [[0, *(hand[side] for hand in totals)] for side in range(sides)]
    low, high = min(map(min, lines)), max(target, *map(max, lines))
    axes = _Axes(top + 34, height, len(totals), low, high)
    canvas.plate(6, top, WIDTH - 12, height + AROUND_PLOT, 16, Colour.FELT, Colour.SHADE)
    _grid(canvas, axes, target, big_opening_from)
    for style, line in reversed(list(zip(STYLES, lines, strict=False))):
        points = [(axes.x(hand), axes.y(total)) for hand, total in enumerate(line)]
        _stroke(canvas, points, style, Colour.FELT)
        # Markers on every hand of a long match would hide the dashes.
        for point in points[:: -_stride(axes.hands, 14)]:
            draw_marker(canvas, style, point, Colour.FELT)


def draw_marker(canvas: Canvas, style: Style, point: Point, ground: Colour) -> None:
    canvas.centre(sign(style.marker, 20, 19), *point, style.colour, ground)


def _key(canvas: Canvas, style: Style, label: str, side: int, total: int, y: int) -> None:
    _stroke(canvas, [(20, y), (108, y)], style, Colour.SHADE)
    draw_marker(canvas, style, (64, y), Colour.SHADE)
    score = number(total, 30)
    x = WIDTH - 20 - score.width
    canvas.stamp(score, x, y - score.height // 2, style.colour, Colour.SHADE)
    name = name_line(label, side + 1, x - 140)
    canvas.stamp(name, 122, y - name.height // 2, Colour.WHITE, Colour.SHADE)


def _grid(canvas: Canvas, axes: _Axes, target: int, big_opening_from: int | None) -> None:
    step = _stride(axes.high - axes.low, axes.height // 48)
    rounds = range(-(-axes.low // step) * step, axes.high + 1, step)
    opening = [] if big_opening_from is None else [(big_opening_from, Colour.ORANGE)]
    levels = [(target, Colour.WHITE), *opening, (0, Colour.PALE)]
    labelled: list[int] = []
    for total, colour in (*levels, *((total, Colour.SHADE) for total in rounds)):
        y, plain = axes.y(total), colour is Colour.SHADE
        crowded = any(abs(y - other) < 24 for other in labelled)
        if not (plain and crowded):
            canvas.fill(_LEFT, y - 1, _RIGHT - _LEFT, 1 if plain else 3, colour)
        if not crowded:
            labelled.append(y)
            label, ink = number(total, 21), Colour.PALE if plain else colour
            canvas.stamp(label, _LEFT - 5 - label.width, y - label.height // 2, ink, Colour.FELT)
    finish = axes.y(target)
    canvas.paste(sprite("flag on FELT"), _RIGHT + 16, finish - 24)
    if big_opening_from is not None:
        badge_y = max(axes.y(big_opening_from), finish + 32)
        draw_badge(canvas, BIG_OPENING, _RIGHT + 8, badge_y, Colour.FELT)
    step = _stride(axes.hands, 12)
    for hand in range(step, axes.hands + 1, step):
        y = axes.top + axes.height + 30
        canvas.centre(number(hand, 21), axes.x(hand), y, Colour.PALE, Colour.FELT)


def _stride(span: int, most: int) -> int:
    """The least round step that cuts a span into no more than so many parts."""
    steps: Iterator[int] = (first * 10**power for power in count() for first in (1, 2, 5))
    return next(step for step in steps if span <= step * most)


def _stroke(canvas: Canvas, points: Sequence[Point], style: Style, ground: Colour) -> None:
    xs, ys = [int(x) for x, _ in points], [int(y) for _, y in points]
    left, top = min(xs) - 4, min(ys) - 4
    mask = Image.new("L", ((max(xs) + 4 - left) * _FINE, (max(ys) + 4 - top) * _FINE))
    pen = ImageDraw.Draw(mask)
    for dash in _dashes(points, style):
        pen.line([((x - left) * _FINE, (y - top) * _FINE) for x, y in dash], 255, 5 * _FINE)
    canvas.stamp(Stencil(mask.reduce(_FINE)), left, top, style.colour, ground)


def _dashes(points: Sequence[Point], style: Style) -> list[tuple[Point, Point]]:
    """The inked stretches of a line. The pattern carries on round its bends."""
    if not style.gap:
        return list(pairwise(points))
    dashes = []
    period, gone = style.dash + style.gap, 0.0
    for a, b in pairwise(points):
        span = dist(a, b)
        start = -(gone % period)
        while span and start < span:
            first, last = max(0, start), min(span, start + style.dash)
            if first < last:
                dashes.append((_between(a, b, first / span), _between(a, b, last / span)))
            start += period
        gone += span
    return dashes


def _between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
