"""The cards themselves. All that tells a card lies in the strip that its neighbour leaves bare."""

from functools import cache, lru_cache

from msgspec import Struct
from PIL import Image, ImageDraw

from bot.rhum.cards import (
    DIAMONDS,
    HEARTS,
    JOKER,
    POINTS,
    RANK_NAMES,
    Card,
    is_red_three,
    is_wild,
    rank_of,
    suit_of,
)
from bot.screens.pictures.canvas import Canvas
from bot.screens.pictures.lettering import sign
from bot.screens.pictures.palette import Colour
from bot.screens.pictures.shapes import Stencil, jester, pip

NEW_BAR = 8  # how far the mark of a new card rises above it

_COURTS = {11: "♞", 12: "♛", 13: "♚"}


class Size(Struct, frozen=True):
    strip: int
    width: int
    height: int

    @classmethod
    def of(cls, strip: int) -> "Size":
        return cls(strip, round(strip * 1.55), round(strip * 2.25))

    def part(self, share: float) -> int:
        return round(self.strip * share)

    def fan(self, count: int) -> int:
        """The width of this many overlapping cards."""
        return (count - 1) * self.strip + self.width

    def fitting(self, width: int) -> int:
        """How many overlapping cards fit in this width."""
        return (width - self.width) // self.strip + 1


class Face(Struct, frozen=True, gc=False):
    card: Card
    new: bool = False
    stands_for: Card | None = None  # of a wild in a run


Faces = tuple[Face, ...]


def draw_fan(canvas: Canvas, faces: Faces, size: Size, x: int, y: int, step: int) -> None:
    """Cards in a row, each `step` to the right of the last."""
    last, outline = x + (len(faces) - 1) * step, _outline(size)
    for face in faces:
        if face.new:
            bar, top = _bar(size)
            canvas.paste(bar, x, y - NEW_BAR, top)
        canvas.paste(_front(face, size, step < size.width and x < last), x, y, outline)
        x += step


def draw_stock(canvas: Canvas, count: int, size: Size, x: int, y: int) -> None:
    """The backs of the stock's cards, and how many they are."""
    back = _back(size)
    for depth in reversed(range(max(1, min(count, 3)))):
        canvas.paste(back, x + 4 * depth, y, _outline(size))
    digits = sign(str(count), size.part(1.08), size.part(0.6))
    left, top = (
        round(room / 2) for room in (size.width - digits.width, size.height - digits.height)
    )
    canvas.stamp(digits, x + left, y + top, Colour.WHITE, Colour.BLUE)


@cache
def _back(size: Size) -> Image.Image:
    back = _blank(size, Colour.WHITE)
    rim = size.part(0.14)
    inside = (size.width - 2 * rim, size.height - 2 * rim)
    back.plate(rim, rim, *inside, size.part(0.1), Colour.BLUE, Colour.WHITE)
    middle, white_on_blue = size.width / 2, (Colour.WHITE, Colour.BLUE)
    for share in (0.21, 0.79):
        back.centre(
            sign("❖", size.strip, size.part(0.36)), middle, size.height * share, *white_on_blue
        )
    return back.image


@cache
def _outline(size: Size) -> Image.Image:
    mask = Image.new("1", (size.width, size.height))
    box = (0, 0, size.width - 1, size.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, size.part(0.17) + 1, 1)
    return mask


@cache
def _bar(size: Size) -> tuple[Image.Image, Image.Image]:
    """The top of a card in another colour, as far as the corners of the real one leave it bare."""
    box = (0, 0, size.width, NEW_BAR + size.part(0.17) + 2)
    return Image.new("L", box[2:], Colour.CYAN), _outline(size).crop(box)


def _blank(size: Size, paper: Colour) -> Canvas:
    card = Canvas(size.width, size.height, Colour.EDGE)
    card.plate(2, 1, size.width - 3, size.height - 2, size.part(0.17), paper, Colour.EDGE)
    return card


@lru_cache(maxsize=768)
def _front(face: Face, size: Size, covered: bool) -> Image.Image:
    # A wild in a run takes the index of its place, so that the run reads straight across.
    shown = face.card if face.stands_for is None else face.stands_for
    paper, ink = _colours(face)
    card = _blank(size, paper)
    middle = size.strip / 2 + 1
    if shown == JOKER:
        rank, suit = sign("★", size.part(0.8), size.part(0.7)), jester(size.part(0.8))
    else:
        rank, suit = _rank(shown, size), pip(suit_of(shown), size.part(0.68))
    card.stamp(rank, round(middle - rank.width / 2), size.part(0.15), ink, paper)
    card.centre(suit, middle, size.part(1.24), ink, paper)
    if is_wild(face.card):
        _wild_foot(card, face, size, middle if covered else size.width / 2)
    elif is_red_three(face.card):
        worth = sign(str(POINTS[face.card]), size.part(0.84 if covered else 1.2), size.part(0.42))
        card.centre(
            worth, middle if covered else size.width / 2, size.part(1.91), Colour.WHITE, paper
        )
    elif not covered:
        court, large = _COURTS.get(rank_of(shown)), size.part(0.64)
        figure = sign(court, large, large) if court else pip(suit_of(shown), large)
        card.centre(figure, size.part(1.1), size.part(1.82), ink, paper)
    return card.image


def _colours(face: Face) -> tuple[Colour, Colour]:
    """A card's paper and ink."""
    if is_red_three(face.card):
        return Colour.RED, Colour.WHITE
    paper = Colour.GOLD if is_wild(face.card) else Colour.ICE if face.new else Colour.WHITE
    if face.card == JOKER or face.stands_for is not None:
        return paper, Colour.VIOLET
    return paper, Colour.RED if suit_of(face.card) in (HEARTS, DIAMONDS) else Colour.BLACK


def _rank(card: Card, size: Size) -> Stencil:
    name = RANK_NAMES[rank_of(card)]
    # The tails of these two hang below the line.
    return sign(name, size.part(0.82), size.part(0.72 if name in "JQ" else 0.64))


def _wild_foot(card: Canvas, face: Face, size: Size, middle: float) -> None:
    """A band with a star; or with the two's own name, when its index is another card's."""
    top = size.part(1.65)
    height = size.height - top - 3
    card.plate(4, top, size.width - 7, height, size.part(0.12), Colour.VIOLET, Colour.GOLD)
    y, colours = top + height / 2, (Colour.GOLD, Colour.VIOLET)
    if face.stands_for is None or face.card == JOKER:
        card.centre(sign("★", size.strip, size.part(0.44)), middle, y, *colours)
    else:
        small, apart = size.part(0.36), size.part(0.18)
        card.centre(sign("2", small, small), middle - apart + 1, y, *colours)
        card.centre(pip(suit_of(face.card), small), middle + apart + 1, y, *colours)
