"""What a picture of the table shows and where, with the largest cards that keep it short enough."""

from functools import lru_cache
from itertools import count

from msgspec import Struct

from bot.rhum.cards import Cards, is_wild
from bot.rhum.melds import Meld, stands_for
from bot.rhum.moves import Discard
from bot.rhum.view import Board, count_sides
from bot.screens.pictures.canvas import WIDTH
from bot.screens.pictures.cards import NEW_BAR, Face, Faces, Size
from bot.screens.pictures.sprites import CARD_WIDTHS

TALLEST = WIDTH  # Android shows a taller photo narrower


class Scene(Struct, frozen=True):
    """The board as everyone sees it; and for one player, their own cards."""

    board: Board
    names: tuple[str, ...]  # by seat, as their owners wrote them
    since: int  # cards laid or discarded from this turn on are marked as new
    caught: tuple[Cards, ...] = ()  # by seat, once the hand is over: what each still held
    nearest: int | None = None  # a side to draw last, beside the pile
    hand: Cards = ()  # the reader's, in their order
    room: int = TALLEST  # the height that the buttons leave it on a phone

    @property
    def sides(self) -> dict[int, range]:
        """Each side's seats, in the order in which they are drawn."""
        players = len(self.board.seats)
        sides = count_sides(players)
        order = sorted(range(sides), key=lambda side: side == self.nearest)
        return {side: range(side, players, sides) for side in order}

    @property
    def new_in_pile(self) -> int:
        """How many cards at the top of the pile are new."""
        log = self.board.log
        discards = sum(isinstance(p.move, Discard) for p in log if p.turn >= self.since)
        # A take or a reshuffle removes the oldest, and then all that is left is new.
        return min(discards, len(self.board.pile))


HEADING = 42  # the height of a side's players and total
RIM = 6  # around each side's felt
LEFT, RIGHT = 16, WIDTH - 16
POINTER = 22  # the room for the pointer at the top card of the pile
HEAD, FOOT = 7, 10  # the felt above a side's heading, and below its melds
ROW_GAP = NEW_BAR + 4
LABEL = 128  # the room for a name, beside the cards that its player was caught with
COST = 76  # the room beside a hand for what it would cost

_MELD_GAP = 10
# The widths of cards, in the order in which they are tried, each with the height that it may take.
# While a hand is played the picture shares a phone's screen with the buttons.
_ROOMS = dict.fromkeys(CARD_WIDTHS, TALLEST) | {70: 440, 60: 520, 55: 570, 50: 620}
_LEAST_SQUEEZED = 45  # to make room for buttons, cards get no narrower
_HAND_WIDTHS = (70, 60, 55, 50)
_RAIL = 14  # above a hand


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
    rail_y: int  # where the table ends
    caught: dict[int, list[Fan]]  # by seat
    hand: list[Fan]
    height: int


def lay_out(scene: Scene) -> Layout:
    melds = {
        side: {n: _faces(meld, scene.since) for n, meld in scene.board.melds_of(side)}
        for side in scene.sides
    }
    old = len(scene.board.pile) - scene.new_in_pile
    pile = tuple([Face(card, i >= old) for i, card in enumerate(scene.board.pile)])
    for width, room in _ROOMS.items():
        size, y = Size.of(width), 0
        felts = []
        for side, own in melds.items():
            felts.append(_felt(side, own, size, y + RIM))
            y = felts[-1].bottom
        stock_y = y + ROW_GAP + 4
        spread = _pile(pile, size, stock_y)
        rail_y = (spread[-1].y if spread else stock_y) + size.height + ROW_GAP
        caught, height = _caught(scene, size, rail_y)
        if hand := _hand(scene.hand, rail_y):
            height = hand[-1].y + hand[-1].size.height + FOOT
        too_wide = any(fan.right > RIGHT for felt in felts for fan in felt.melds.values())
        most = scene.room if width > _LEAST_SQUEEZED else TALLEST
        if height <= most and (caught or rail_y <= room) and not too_wide:
            break
    return Layout(size, felts, stock_y, spread, rail_y, caught, hand, height)


def tag_width(number: int) -> int:
    """The room to the left of a meld for its number."""
    return 22 if number < 10 else 34


def pile_x(size: Size) -> int:
    return LEFT + size.width + 36


@lru_cache(maxsize=256)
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
        most = size.fitting(RIGHT - left)
        fans.append(Fan(under[:most], size, left, y, size.strip))
        under, y = under[most:], y + size.height + ROW_GAP
    if under:
        fans.append(Fan(under, size, left, y, size.strip))
        left = fans[-1].right + 8
    return [*fans, Fan(faces[-1:], size, left, y, size.strip)]


def _hand(cards: Cards, rail_y: int) -> list[Fan]:
    """The reader's cards, as large as one row allows, and spread out if they are few."""
    room, sizes = RIGHT - LEFT - COST, [Size.of(width) for width in _HAND_WIDTHS]
    size = next((size for size in sizes if size.fan(len(cards)) <= room), sizes[-1])
    if not (rows := -(-len(cards) // size.fitting(room))):
        return []
    each = -(-len(cards) // rows)
    step = min(size.width + 4, (room - size.width) // max(1, each - 1))
    return [
        Fan(tuple(map(Face, cards[first : first + each])), size, LEFT, y, step)
        for first, y in zip(range(0, len(cards), each), count(rail_y + _RAIL, size.height + 6))
    ]


def _caught(scene: Scene, size: Size, rail_y: int) -> tuple[dict[int, list[Fan]], int]:
    """The cards left in each hand, side by side where they fit; and where the picture ends."""
    caught: dict[int, list[Fan]] = {}
    row, most = max(size.height, 56) + 8, size.fitting(RIGHT - LEFT - LABEL)
    x, y = RIGHT, rail_y + _RAIL - row
    for seat, cards in enumerate(scene.caught):
        for first in range(0, len(cards), most):
            faces = tuple(map(Face, cards[first : first + most]))
            if first or x + LABEL + size.fan(len(faces)) > RIGHT:
                x, y = LEFT, y + row
            fan = Fan(faces, size, x + LABEL, y, size.strip)
            caught.setdefault(seat, []).append(fan)
            x = fan.right + 2 * _MELD_GAP
    return caught, y + row + 2 if caught else rail_y
