"""Cards in rows. All that tells a card lies in the strip that its neighbour leaves bare."""

from functools import cache, lru_cache

from msgspec import Struct
from PIL import Image, ImageDraw

from bot.rhum.cards import NAMES, Card, rank_of
from bot.screens.pictures.canvas import Canvas
from bot.screens.pictures.lettering import sign
from bot.screens.pictures.palette import Colour
from bot.screens.pictures.sprites import sprite

NEW_BAR = 8  # how far the mark of a new card rises above it

_TINTED = bytes(Colour.ICE if number == Colour.WHITE else number for number in range(256))


class Size(Struct, frozen=True):
    strip: int
    width: int
    height: int

    @classmethod
    def of(cls, width: int) -> "Size":
        return cls(round(width * 0.455), width, round(width * 1.4))

    def part(self, hundredths: int) -> int:
        """A length on the card, which is drawn 100 by 140."""
        return round(self.width * hundredths / 100)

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
    outline = _outline(size)
    for face in faces:
        if face.new:
            bar, top = _bar(size)
            canvas.paste(bar, x, y - NEW_BAR, top)
        canvas.paste(_front(face, size.width), x, y, outline)
        x += step


def draw_stock(canvas: Canvas, count: int, size: Size, x: int, y: int) -> None:
    """The backs of the stock's cards, and how many they are."""
    back = sprite(f"back {size.width}")
    for depth in reversed(range(max(1, min(count, 3)))):
        canvas.paste(back, x + 4 * depth, y, _outline(size))
    left, top = size.part(11), size.part(44)
    label = (x + left, y + top, size.width - 2 * left, size.height - 2 * top)
    canvas.plate(*label, size.part(10), Colour.WHITE, Colour.BLUE)
    digits = sign(str(count), size.part(66), size.part(36))
    left, top = (size.width - digits.width) // 2, (size.height - digits.height) // 2
    canvas.stamp(digits, x + left, y + top, Colour.BLACK, Colour.WHITE)


@lru_cache(maxsize=512)
def _front(face: Face, width: int) -> Image.Image:
    front = sprite(f"{NAMES[face.card]} {width}")
    if face.stands_for is not None:
        foot = sprite(f"means {rank_of(face.stands_for)} {width}")
        front.paste(foot, (0, front.height - foot.height))
    if face.new:
        front.frombytes(front.tobytes().translate(_TINTED))
    return front


@cache
def _outline(size: Size) -> Image.Image:
    mask = Image.new("1", (size.width, size.height))
    box = (0, 0, size.width - 1, size.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, size.part(9), 1)
    return mask


@cache
def _bar(size: Size) -> tuple[Image.Image, Image.Image]:
    """The top of a card in another colour, as far as the corners of the real one leave it bare."""
    box = (0, 0, size.width, NEW_BAR + size.part(9) + 2)
    return Image.new("L", box[2:], Colour.CYAN), _outline(size).crop(box)
