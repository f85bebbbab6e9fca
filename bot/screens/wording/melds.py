"""A meld on the table, named by what it is, as the place to which cards are added.

Each name includes its preposition, which in many languages changes with the noun.
"""

from bot.i18n.translator import Translator
from bot.rhum.cards import Card, rank_of, suit_of
from bot.rhum.faults import N_
from bot.rhum.melds import Meld, stands_for
from bot.rhum.view import Board
from bot.screens.wording.text import Text, fill, joined

_TO_SET = {
    # Translators: where cards are added. This and the next sixteen fill {to_meld}, always after
    # the verb "add" or after cards, so give each its preposition or case. They go on buttons: keep
    # them short.
    3: N_("to the threes"),
    4: N_("to the fours"),
    5: N_("to the fives"),
    6: N_("to the sixes"),
    7: N_("to the sevens"),
    8: N_("to the eights"),
    9: N_("to the nines"),
    10: N_("to the tens"),
    11: N_("to the jacks"),
    12: N_("to the queens"),
    13: N_("to the kings"),
    14: N_("to the aces"),
}
_TO_RUN = (
    N_("to the spades run"),
    N_("to the hearts run"),
    N_("to the diamonds run"),
    N_("to the clubs run"),
)


def to_meld(meld: Meld, _: Translator) -> str:
    """A name that stays true as the meld grows, for telling what has been played."""
    card = meld.natural
    return _(_TO_SET[rank_of(card)] if meld.start is None else _TO_RUN[suit_of(card)])


def to_this_meld(board: Board, number: int, _: Translator, numbered: bool) -> Text:
    """A name that tells a meld from its side's others as they lie now, for offering a move.

    Where the name alone would not, it gets the meld's number if the face shows numbers.
    """
    meld = board.melds[number - 1]
    name: Text = (to_meld(meld, _),)
    if meld.start is not None:
        low, *_between, high = stands_for(meld.cards, meld.start)
        # Translators: fills {to_meld}: a run, by its first and last cards, "to 5♥-8♥".
        name = fill(_("to {low}–{high}"), low=(low,), high=(high,))
    others = (other for n, other in board.melds_of(meld.side) if n != number)
    if not any(_named_by(meld) <= _named_by(other) for other in others):
        return name
    if numbered:
        return (*name, f" #{number}")
    if meld.start is not None:
        return name
    return (*name, " (", *joined(" ", ((card,) for card in meld.cards)), ")")


def _named_by(meld: Meld) -> set[Card | str]:
    """A set's rank, or a run's cards: a name that is typed fits any meld that has them."""
    if meld.start is None:
        return {_TO_SET[rank_of(meld.natural)]}
    return set(stands_for(meld.cards, meld.start))
