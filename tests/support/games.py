"""Positions and random games for tests."""

from pathlib import Path
from random import Random

from hypothesis import strategies as st

from bot.rhum import Match, Rules, read_cards
from bot.rhum.cards import without
from bot.rhum.hand import Hand
from bot.rhum.melds import Meld, arrangements, check_meld
from bot.rhum.rules import CHOICES
from bot.rhum.view import Board, Standing, count_sides

RECORDS = Path(__file__).parent.parent / "records"

any_rules = st.builds(Rules, **{name: st.sampled_from(values) for name, values in CHOICES.items()})
seeds = st.integers(0, 2**32)


def random_rules(rng):
    return Rules(**{name: rng.choice(values) for name, values in CHOICES.items()})


def shuffled(cards, rng):
    return tuple(rng.sample(cards, len(cards)))


def random_hand(seed, rules=Rules(), players=4, total=0):  # noqa: B008 - immutable
    rng = Random(seed)
    match = Match(rules, players, rng.randrange(players), (total,) * count_sides(players))
    return match.deal(shuffled(rules.pack, rng), rng.randrange(1, 100))


def position(
    cards, *, ours=(), theirs=(), pile="4C", drawn=True, opened=None, needs=0, players=4, **rules
):
    """A hand with seat 0 on turn, holding these cards. Other seats hold one card each."""
    rules = Rules(**rules)

    def as_cards(given):
        return read_cards(given) if isinstance(given, str) else tuple(given)

    held, pile = tuple(sorted(as_cards(cards))), as_cards(pile)
    melds = tuple(
        Meld(side, meld, check_meld(meld, rules), (1,) * len(meld))
        for side, given in enumerate((ours, theirs))
        for meld in map(as_cards, given)
    )
    rest = without(rules.pack, held + pile + sum((meld.cards for meld in melds), ()))
    rest = shuffled(rest, Random(0))
    others, stock = rest[: players - 1], rest[players - 1 :]
    opened = bool(ours) if opened is None else opened
    seats = (Standing(len(held), needs, 1 if opened else None), *[Standing(1, 0)] * (players - 1))
    totals = (0,) * count_sides(players)
    board = Board(rules, totals, seats, 0, pile, len(stock), None, melds, turn=5, drawn=drawn)
    return Hand(board, (held, *((card,) for card in others)), stock)


def random_melds(pack, count, rules, rng):
    """Legal melds made from a shuffled pack, and the cards left over."""
    melds = []
    for _ in range(count * 400):
        if len(melds) < count and (ways := arrangements(tuple(rng.sample(pack, 3)), rules)):
            melds.append(rng.choice(ways))
            pack = without(pack, melds[-1])
    return melds, pack


def every_card(hand):
    on_table = sum((meld.cards for meld in hand.board.melds), ())
    return tuple(sorted(sum(hand.held, ()) + hand.stock + hand.board.pile + on_table))
