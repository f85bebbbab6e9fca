"""Where everything lies, with the largest cards that keep the picture short enough."""

from msgspec import Struct

from bot.rhum.cards import is_wild
from bot.rhum.melds import Meld, stands_for
from bot.screens.pictures.canvas import WIDTH
from bot.screens.pictures.faces import NEW_BAR, Face, Faces, Size
from bot.screens.pictures.players import HEADING
from bot.screens.pictures.scene import Scene

TALLEST = WIDTH * 5 // 4  # Telegram shows taller photos narrower
RIM = 6  # around each side's felt
LEFT, RIGHT = 16, WIDTH - 16
POINTER = 22  # the room for the pointer at the top card of the pile
HEAD, FOOT = 7, 10  # the felt above a side's heading, and below its melds
ROW_GAP = NEW_BAR + 4

_MELD_GAP = 10
# The strips of cards on the table and in the hand, in the order in which they are tried.
_STRIPS = ((44, 44), (38, 44), (38, 38), (33, 38), (29, 38), (29, 33), (25, 33), (25, 29), (22, 25))


class Fan(Struct, frozen=True):
    """Cards in a row, each `step` to the right of the last."""

    faces: Faces
    size: Size
    x: int
    y: int
    step: int

    @property
    def right(self) -> int:
        return self.x + (len(self.faces) - 1) * self.step + self.size.width


class Felt(Struct, frozen=True):
    """One side's part of the table."""

    side: int
    top: int
    bottom: int
    melds: dict[int, Fan]  # by number


class Layout(Struct, frozen=True):
    size: Size
    felts: list[Felt]
    stock_y: int
    pile: list[Fan]  # the last holds the top card alone
    rail_y: int  # where the table ends and the hand begins
    hand: list[Fan]
    height: int


def lay_out(scene: Scene) -> Layout:
    melds = {
        side: {n: _faces(meld, scene.since) for n, meld in scene.board.melds_of(side)}
        for side in scene.sides
    }
    old = len(scene.board.pile) - scene.new_in_pile
    pile = tuple([Face(card, i >= old) for i, card in enumerate(scene.board.pile)])
    hand = tuple(map(Face, scene.hand))
    for on_table, in_hand in _STRIPS:
        size, y = Size.of(on_table), 0
        felts = []
        for side, own in melds.items():
            felts.append(_felt(side, own, size, y + RIM))
            y = felts[-1].bottom
        stock_y = y + ROW_GAP + 4
        spread = _pile(pile, size, stock_y)
        rail_y = (spread[-1].y if spread else stock_y) + size.height + ROW_GAP
        held = _hand(hand, Size.of(in_hand), rail_y + 16)
        height = held[-1].y + held[-1].size.height + 12 if held else rail_y
        too_wide = any(fan.right > RIGHT for felt in felts for fan in felt.melds.values())
        if height <= TALLEST and not too_wide:
            break
    return Layout(size, felts, stock_y, spread, rail_y, held, height)


def tag_width(number: int) -> int:
    """The room to the left of a meld for its number."""
    return 22 if number < 10 else 34


def pile_x(size: Size) -> int:
    return LEFT + size.width + 36


def _faces(meld: Meld, since: int) -> Faces:
    new = [turn >= since for turn in meld.laid_on]
    if meld.start is None or not any(map(is_wild, meld.cards)):
        return tuple(map(Face, meld.cards, new))
    places = zip(meld.cards, stands_for(meld.cards, meld.start), strict=True)
    wilds_places = [place if is_wild(card) else None for card, place in places]
    return tuple(map(Face, meld.cards, new, wilds_places))


def _felt(side: int, melds: dict[int, Faces], size: Size, top: int) -> Felt:
    x, y = LEFT, top + HEAD + HEADING
    fans: dict[int, Fan] = {}
    for number, faces in melds.items():
        tag, width = tag_width(number), size.fan(len(faces))
        if fans and x + tag + width > RIGHT:
            x, y = LEFT, y + ROW_GAP + size.height
        fans[number] = Fan(faces, size, x + tag, y + ROW_GAP, size.strip)
        x += tag + width + _MELD_GAP
    return Felt(side, top, y + (ROW_GAP + size.height + FOOT if fans else HEAD), fans)


def _pile(faces: Faces, size: Size, y: int) -> list[Fan]:
    """The pile beside the stock, bottom card first, with the top card apart at the end."""
    if not faces:
        return []
    left = pile_x(size)
    apart = 8 + size.width + POINTER
    under, fans = faces[:-1], []
    while len(under) > size.fitting(RIGHT - left - apart):
        count = size.fitting(RIGHT - left)
        fans.append(Fan(under[:count], size, left, y, size.strip))
        under, y = under[count:], y + size.height + ROW_GAP
    if under:
        fans.append(Fan(under, size, left, y, size.strip))
        left = fans[-1].right + 8
    return [*fans, Fan(faces[-1:], size, left, y, size.strip)]


def _hand(faces: Faces, size: Size, y: int) -> list[Fan]:
    """The hand in even rows, centred, and spread as far as there is room."""
    if not faces:
        return []
    rows = -(-len(faces) // size.fitting(RIGHT - LEFT))
    count = -(-len(faces) // rows)
    step = min(size.width + 5, (RIGHT - LEFT - size.width) // max(1, count - 1))
    x = (WIDTH - (count - 1) * step - size.width) // 2
    return [
        Fan(faces[first : first + count], size, x, y + row * (size.height + 6), step)
        for row, first in enumerate(range(0, len(faces), count))
    ]
