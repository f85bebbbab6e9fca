"""Ready-made ways to take the pile."""

from bot.rhum.cards import Cards, is_wild, rank_of, suit_of
from bot.rhum.melds import naturals_of
from bot.rhum.moves import Take
from bot.rhum.search import best_take, take_from
from bot.rhum.view import View

MOST = 3


def ready_takes(view: View) -> list[Take]:
    """A set and a run for the top card, sparing wilds if they can; else the best take of all."""
    top, cards = view.board.pile[-1], view.cards + view.board.pile
    naturals = naturals_of(cards)
    wilds = tuple(sorted(card for card in cards if is_wild(card)))
    families: list[Cards]
    if is_wild(top):
        ranks = sorted({rank_of(card) for card in naturals}, key=lambda rank: (rank != 3, -rank))
        families = [(*(c for c in naturals if rank_of(c) == rank), top) for rank in ranks]
        families += [(*(c for c in naturals if suit_of(c) == suit), top) for suit in range(4)]
        wilds = ()
    else:
        families = [tuple(c for c in naturals if of(c) == of(top)) for of in (rank_of, suit_of)]

    found: list[Take] = []
    for family in families:
        take = take_from(view, family) or take_from(view, family + wilds[:1])
        if take and (take := _leanest(view, take)) not in found:
            found.append(take)
        if len(found) == MOST:
            break
    return found or [_leanest(view, take) for take in [best_take(view)] if take]


def _leanest(view: View, take: Take) -> Take:
    """A take without needless melds: a take cannot be undone, and melds laid after it can."""
    melds = list(take.melds)
    for meld in sorted(melds, key=lambda meld: -sum(map(is_wild, meld))):
        rest = melds.copy()
        rest.remove(meld)
        if view.allows((Take(tuple(rest)),)):
            melds = rest
    return Take(tuple(melds))
