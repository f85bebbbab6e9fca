"""Sets that are laid in two stages: what a new set may hold, and then the rest as an addition."""

from bot.rhum.cards import POINTS, Cards, is_wild, points, without
from bot.rhum.melds import is_meld, naturals_of
from bot.rhum.moves import Add, Lay, Moves
from bot.rhum.rules import FEWEST_NATURALS, Rules
from bot.rhum.view import View


def starters(cards: Cards, rules: Rules) -> Cards:
    """The naturals of one rank that a new set may choose from, the most valuable first."""
    naturals = naturals_of(cards)
    allowed = naturals if rules.set_may_repeat_suit(adding=False) else set(naturals)
    return tuple(sorted(allowed, key=lambda card: (-POINTS[card], card)))


def first_stages(meld: Cards, rules: Rules) -> list[Cards]:
    """The parts with which a meld could be begun, the fullest in naturals first."""
    if is_meld(meld, rules):
        return [meld]
    naturals, wilds = starters(meld, rules), tuple(filter(is_wild, meld))
    parts = (
        (*sorted(naturals[:count]), *wilds[:spent])
        for count in range(len(naturals), FEWEST_NATURALS - 1, -1)
        for spent in range(len(wilds), -1, -1)
    )
    return [part for part in parts if is_meld(part, rules)]


def in_stages(view: View, moves: Moves) -> Moves:
    """Turn moves that lay each new meld whole into legal ones: a first stage, then additions."""
    if not moves or not isinstance(moves[0], Lay):
        return moves
    melds = moves[0].melds
    ways = [first_stages(meld, view.rules) for meld in melds]
    firsts = tuple(parts[0] for parts in ways)
    # Only the first stages count towards an opening, so a wild may have to go before a natural.
    if not view.me.opened and sum(map(points, firsts)) < view.me.needs:
        firsts = tuple(max(parts, key=points) for parts in ways)
    rests = enumerate(map(without, melds, firsts), len(view.board.melds) + 1)
    return (Lay(firsts), *(Add(number, rest) for number, rest in rests if rest), *moves[1:])
