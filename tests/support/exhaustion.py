"""Every way to lay cards, found by trying them all, to check the search against."""

from functools import cache
from itertools import combinations
from random import Random

from bot.rhum.cards import is_wild, points, rank_of, suit_of, without
from bot.rhum.melds import Meld, additions, arrangements, check_meld
from bot.rhum.rules import CHOICES
from tests.support.games import position, random_melds, random_rules, shuffled


def subsets(cards, least):
    return {part for size in range(least, len(cards) + 1) for part in combinations(cards, size)}


def all_layings(view, cards, with_additions, with_melds=True, in_stages=True):
    """Every choice of cards that can be left. `in_stages`: new melds may be added to."""
    rules = view.rules
    # The cards that can end up in one new meld, and the most that they count for in an opening.
    counts = {}
    for first in subsets(cards, 3) if with_melds else ():
        for laid in arrangements(first, rules):
            meld = Meld(view.side, laid, check_meld(laid, rules), ())
            for more in subsets(without(cards, first), 0) if in_stages else [()]:
                if not more or any(additions(meld, 1, more, rules)):
                    part = tuple(sorted(first + more))
                    counts[part] = max(counts.get(part, 0), points(first))

    @cache
    def by_melds(cards):
        found = {(cards, 0)}
        for part, count in counts.items():
            if len(rest := without(cards, part)) == len(cards) - len(part):
                found |= {(left, count + more) for left, more in by_melds(rest)}
        return found

    least = 0 if view.me.opened else max(1, view.me.needs)
    ends = {left for left, count in by_melds(cards) if count >= least}
    for number, meld in view.board.melds_of(view.side) if with_additions else ():
        fits = [p for p in subsets(cards, 1) if any(additions(meld, number, p, view.rules))]
        ends |= {without(left, p) for left in ends for p in fits if not without(p, left)}
    return ends


def all_takes(view, cards):
    """The cards that can be left by a take, which has no additions."""
    top, ends = view.board.pile[-1], all_layings(view, cards, False, in_stages=False)
    return [left for left in ends if left.count(top) < cards.count(top)]


def crowded_position(seed, drawn):
    """Few ranks and suits, so that the cards compete for melds."""
    rng = Random(seed)
    rules = random_rules(rng)
    ranks = rng.choice([(14, 3, 4, 5, 6, 7), (10, 11, 12, 13, 14, 3), range(3, 15)])
    suits = rng.choice([(1,), (1, 2), (0, 1, 2)])
    pack = [c for c in rules.pack if is_wild(c) or (rank_of(c) in ranks and suit_of(c) in suits)]
    ours, pack = random_melds(pack, rng.randrange(3), rules, rng)
    wilds = [card for card in pack if is_wild(card)]
    pack = shuffled(without(pack, rng.sample(wilds, max(0, len(wilds) - rng.randrange(7)))), rng)
    return position(
        pack[2 : 2 + rng.randint(3, 8 if drawn else 7)],
        pile=pack[:2],
        ours=ours,
        drawn=drawn,
        opened=rng.random() < 0.5,
        needs=rng.choice([0, 150]),
        **{name: getattr(rules, name) for name in CHOICES},
    ).view()
