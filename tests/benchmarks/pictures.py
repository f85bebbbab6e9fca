"""CPU time and size of the table's picture: python -m tests.benchmarks.pictures"""

import sys
from random import Random
from time import process_time

from msgspec.structs import replace

from bot.computer.levels import plan
from bot.rhum import Rules
from bot.rhum.cards import NATURAL_RANKS, SUITS, card_of, is_wild, without
from bot.screens.pictures import Scene, draw_table
from bot.screens.pictures.table import forget_bands
from tests.benchmarks.report import percentile
from tests.support.games import position, random_hand, shuffled

MOST_MS, MOST_KB = 10, 100
NAMES = ("Giulia", "Marco", "🤖 Ada", "Francesca")
LETTERS = "aeiouàèéìòùbcdfglmnprstvzABCDGLMRSW ЖдёΩλ李明🙂"
ARABIC = "بتجدرسعفكلمنوي "


def boards_of(seed, players):
    """Each position at which a picture is drawn in a hand between computers."""
    rng = Random(seed)
    hand = random_hand(seed, players=players, total=rng.choice((0, 640, 1385)))
    while not hand.board.over:
        yield hand
        for move in plan("easy", hand.view(), seed):
            hand = hand.play(move, lambda cards, _: shuffled(cards, rng))
    yield hand


def scene_of(hand, names=NAMES, nearest=None):
    """Once the hand is over, with the cards left in it."""
    board = hand.board
    since = board.turn if board.over else board.turn - len(board.seats) + 1
    return Scene(board, names[: len(board.seats)], since, hand.held if board.over else (), nearest)


def extremes(players=4):
    """The largest hand, table and pile, with the rest of the pack in play, at a hand's end."""
    pack = shuffled(Rules().pack, Random(1))
    wilds = [card for card in pack if is_wild(card)]
    by_rank = [[card_of(rank, suit) for suit in SUITS] * 2 for rank in NATURAL_RANKS]
    sets = [tuple(cards[first : first + 3]) for cards in by_rank for first in (0, 3)]
    # Each rank has two cards over: eight of those pairs take a wild, and three make two runs.
    most = [(*cards[6:], wild) for cards, wild in zip(by_rank[4:], wilds, strict=True)]
    most += [tuple(cards[i] for cards in by_rank[:3]) for i in (6, 7)]

    def with_melds(melds, held, pile):
        rest = without(pack, sum(melds, ()))
        hand = position(
            rest[:held], ours=melds[::2], theirs=melds[1::2], pile=rest[-pile:], players=players
        )
        sides = len(hand.board.totals)
        dealt = tuple(replace(meld, side=i % sides) for i, meld in enumerate(hand.board.melds))
        return replace(hand, board=replace(hand.board, melds=dealt, over=True))

    return {
        "60 cards held": with_melds(sets[::2], 60, 5),
        "34 melds": with_melds(sets + most, 1, 1),
        "a pile of 50": with_melds(sets[::2], 15, 50),
    }


def fresh_names(rng):
    """Names of 64 characters. The first is Arabic, which is the slowest kind to draw."""
    return tuple("".join(rng.choices(letters, k=64)) for letters in (ARABIC, *[LETTERS] * 3))


def measure(label, scenes):
    """Print one row of figures, and return whether they meet the targets. No band is shared."""
    times, sizes, heights = [], [], []
    for scene in scenes:
        forget_bands()
        start = process_time()
        png = draw_table(scene)
        times.append((process_time() - start) * 1000)
        sizes.append(len(png) / 1000)
        heights.append(int.from_bytes(png[20:24]))
    median, p99 = percentile(times, 50), percentile(times, 99)
    print(
        f"{label:<28}{len(times):>9}{median:>11.1f}{p99:>8.1f}{max(times):>8.1f}"
        f"{max(sizes):>8.0f}{max(heights):>9}"
    )
    return p99 <= MOST_MS and max(sizes) <= MOST_KB


def main():
    rng = Random(0)
    hands = [hand for seed in range(30) for hand in boards_of(seed, 3 + seed % 2)]
    views = [(hand, side) for hand in hands for side in (None, hand.view().side)]
    # Tables play side by side, and the first row starts with nothing cached.
    rng.shuffle(views)
    rows = {
        "games": [scene_of(hand, nearest=side) for hand, side in views],
        "games, fresh names": [scene_of(hand, fresh_names(rng), side) for hand, side in views],
    }
    for label, hand in extremes().items():
        rows[f"{label}, fresh names"] = [scene_of(hand, fresh_names(rng)) for _ in range(300)]
    print(f"{'':<28} pictures  median ms  p99 ms  max ms  max KB  tallest")
    missed = [label for label, scenes in rows.items() if not measure(label, scenes)]
    if missed:
        sys.exit(f"Over {MOST_MS} ms or {MOST_KB} KB: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
