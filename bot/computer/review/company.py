"""Which cards go with which, under the table's house rules."""

from collections.abc import Iterator

from bot.computer.card_counts import ONE, holds, tally
from bot.computer.growth import melding_under, plain
from bot.rhum.cards import JOKER, Card, Cards, is_wild, without
from bot.rhum.melds import naturals_of
from bot.rhum.rules import Rules
from bot.rhum.view import View


def goes_with(card: Card, rules: Rules) -> int:
    """A mask of the naturals that could share a meld of three with this natural."""
    _, near, rank, _, _ = melding_under(rules).links(ONE[card])
    twin = 0 if rules.set_may_repeat_suit(adding=False) else 3 * ONE[card]
    return (near | rank) & ~twin


def company_of(card: Card, cards: Cards, rules: Rules) -> Cards:
    """The naturals among these cards that go with it, each by itself."""
    company = 0 if is_wild(card) else goes_with(card, rules)
    return tuple(sorted(other for other in naturals_of(cards) if ONE[other] & company))


def pairs_for(card: Card, rules: Rules) -> Iterator[Cards]:
    """Every two cards that make a meld with this one. A joker stands for any wild."""
    (card,) = plain((card,))
    return (without(trio, (card,)) for trio, _ in melding_under(rules).trios_with[card])


def meld_with(card: Card, cards: Cards, rules: Rules) -> Cards:
    """Two of these cards that make a meld with it, naturals if possible; or none."""
    held = tally(cards)
    pairs = [pair for pair in pairs_for(card, rules) if holds(held, tally(pair))]
    pair = min(pairs, key=lambda pair: JOKER in pair, default=())
    return tuple(next(filter(is_wild, cards)) if one == JOKER else one for one in pair)


def fits(view: View) -> int:
    """A mask of the naturals that the side's melds would take."""
    growth, fitting = melding_under(view.rules).growth, 0
    for _, meld in view.board.melds_of(view.side):
        fitting |= growth(plain(meld.cards)).fits
    return fitting


def is_loose(card: Card, view: View) -> bool:
    """Whether it goes with no other card of the hand, and with none of the side's melds.

    To a player a wild goes with anything, and a card with its twin whatever the house rules.
    """
    others = without(view.cards, (card,))
    if card in others or any(map(is_wild, view.cards)):
        return False
    return not (company_of(card, others, view.rules) or ONE[card] & fits(view))
