"""Players that know only the rules, and so play as no level would; and hands to review."""

from functools import cache, partial
from itertools import combinations
from random import Random

from bot.computer.levels import LEVELS, plan
from bot.computer.review import review
from bot.rhum import Rules
from bot.rhum.cards import is_wild, without
from bot.rhum.melds import additions, arrangements
from bot.rhum.moves import Discard, Draw, Lay
from bot.rhum.search import best_laying, best_take, take_from
from tests.support.games import random_hand, random_rules, shuffled


def random_player(seed, keenness=0.7):
    """It lays one thing at a time, in any order and with wilds anywhere, and throws any card."""
    rng = Random(seed)

    def play(view):
        if not view.board.drawn:
            some = [card for card in view.cards + view.board.pile[:-1] if rng.random() < 0.8]
            take = rng.random() < 0.5 and take_from(view, (*some, view.board.pile[-1]))
            return (take or Draw(),)
        moves = ()
        while view.cards and rng.random() < keenness and (step := _any_laying(view, rng)):
            moves, view = moves + step, view.after(*step)
        return (*moves, Discard(rng.choice(view.cards))) if view.cards else moves

    return play


def _any_laying(view, rng):
    if view.me.still_needs:
        return best_laying(view)[:1]
    some = sorted(rng.sample(view.cards, min(len(view.cards), 14)))
    trios = dict.fromkeys(combinations(some, 3))
    steps = [(Lay((meld,)),) for trio in trios for meld in arrangements(trio, view.rules)]
    for number, meld in view.board.melds_of(view.side) if view.me.opened else ():
        for card in dict.fromkeys(view.cards):
            steps += additions(meld, number, (card,), view.rules)
    return rng.choice(steps) if steps else ()


def hoarder(seed):
    """It waits for a huge pile, and lays nothing else: its hand grows huge."""
    rng = Random(seed)

    def play(view):
        if view.board.drawn:
            return (Discard(rng.choice(view.cards)),)
        few = (*rng.sample(view.cards, min(len(view.cards), 8)), view.board.pile[-1])
        return ((len(view.board.pile) > 26 and take_from(view, few)) or Draw(),)

    return play


def never_melder(seed):
    """It draws, and throws any card."""
    rng = Random(seed)
    return lambda view: (Discard(rng.choice(view.cards)) if view.board.drawn else Draw(),)


def cautious(view):
    """As a careful beginner: it wants a pile of four, saves its wilds, and throws high cards."""
    if not view.board.drawn:
        return ((len(view.board.pile) > 3 and best_take(view)) or Draw(),)
    greedy = plan("easy", view)
    if view.after(*greedy).board.over:
        return greedy
    naturals = tuple(card for card in view.cards if not is_wild(card))
    laying = best_laying(view, naturals)
    left = view.after(*laying).cards
    return (*laying, Discard(max(without(left, filter(is_wild, left)) or left)))


def player_named(name, seed=0):
    if name in LEVELS:
        return partial(plan, name)
    seeded = {"random": random_player, "hoarder": hoarder, "never-melder": never_melder}
    return cautious if name == "cautious" else seeded[name](seed)


def any_deal(seed):
    """Half are Classic, a quarter Tactical, the rest under any rules. Some are near the target."""
    rng = Random(f"table/{seed}")
    rules = rng.choice((Rules(), Rules(), Rules(sets="distinct_to_lay"), random_rules(rng)))
    total = rng.choice((0, 0, 0, rules.target - rng.randrange(100, 700, 5)))
    return random_hand(seed, rules, rng.choice((3, 4, 4)), total)


def course(hand, players, seed, moves=()):
    """Each position after these moves, with what its player does there; last, the end."""
    rng = Random(seed)
    while True:
        for move in moves:
            hand = hand.play(move, lambda cards, _: shuffled(cards, rng))
        moves = () if hand.board.over else players[hand.board.to_play](hand.view())
        yield hand, moves
        if not moves:
            return


def played_out(hand, players, seed, moves=()):
    *_, (ended, _) = course(hand, players, seed, moves)
    return ended


@cache
def reviewed_hands():
    """Hands of every sort: each as dealt and as it ended, with every seat's review."""
    mixed = ("random", "easy", "cautious", "normal")
    tables = [(any_deal(seed), mixed[seed % 4 :] + mixed) for seed in range(20)]
    tables.append((random_hand(1, Rules(empty_stock="end"), 3), ["hoarder"] * 3))
    tables.append((random_hand(2, Rules(), 3), ["hoarder"] * 3))
    tables += [(random_hand(seed, Rules(), 2), mixed[seed:]) for seed in range(3)]
    hands = []
    for seed, (dealt, names) in enumerate(tables):
        ended = played_out(dealt, [player_named(name, seed) for name in names], seed)
        hands.append((dealt, ended, [review(dealt, ended, s) for s in range(len(dealt.held))]))
    return hands
