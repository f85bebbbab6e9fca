"""The ways in which a move can break the rules."""

from enum import Enum

from bot.rhum.cards import Cards, write_cards


def N_(text: str) -> str:  # noqa: N802 - the name that Babel looks for
    """Mark a text for translation where it is shown."""
    return text


class Fault(Enum):
    # Translators: a hand is one deal, played out. This and the next refuse a move, in at most 160
    # characters. {cards} is always one or more cards as symbols: 7♥ 8♥.
    HAND_OVER = N_("The hand is over.")
    DRAW_FIRST = N_("First draw two cards or take the pile.")
    ALREADY_DREW = N_("You draw or take the pile only once a turn.")
    NOT_HELD = N_("You do not hold {cards}.")
    NOT_HELD_OR_IN_PILE = N_("Not in your hand or in the pile: {cards}.")
    NO_CARDS = N_("The move names no cards.")
    TOO_SHORT = N_("A meld needs at least three cards.")
    FEW_NATURALS = N_("A meld needs at least two cards that are not wild.")
    MORE_WILDS_THAN_NATURALS = N_("A meld never has more wilds than other cards.")
    SECOND_WILD = N_("House rule: only one wild in a meld.")
    REPEATED_SUIT = N_("House rule: a set has no suit twice.")
    SET_TOO_LONG = N_("House rule: a set has four cards at most.")
    NEW_SET_REPEATS_SUIT = N_(
        "House rule: a new set has no suit twice. Lay it with different suits first, "
        "then add the rest."
    )
    NEW_SET_TOO_LONG = N_(
        "House rule: a new set has four cards at most. Lay three or four first, then add the rest."
    )
    NEITHER_SET_NOR_RUN = N_("A meld is cards of one rank, or consecutive cards of one suit.")
    NOT_CONSECUTIVE = N_("A run is consecutive cards, low to high, with a wild in each gap.")
    # Translators: A, Q and K are as printed on the cards, in every language.
    PAST_THE_ACE = N_("A run lies along A 3 4 … Q K A: it has no 2 and does not wrap round.")
    ACE_IS_HIGH = N_("House rule: a run lies along 3 4 … Q K A, the ace high only.")
    TOP_CARD_UNUSED = N_("To take the pile, lay a new meld that holds its top card, {cards}.")
    # Translators: {need} and {worth} are points.
    OPENING_TOO_SMALL = N_("Your opening must be worth {need}: this is {worth} of {need}.")
    NOT_OPENED = N_("Open with a meld of your own before adding to any meld.")
    # Translators: the melds on the table are numbered.
    NO_SUCH_MELD = N_("There is no meld {number} on the table.")
    OPPONENTS_MELD = N_("Meld {number} is an opponent's: add only to your own side's melds.")
    DOES_NOT_FIT = N_("Meld {number} has no place for {cards}.")


class IllegalMove(ValueError):
    """A move that breaks a rule. `fault` is the rule, and `str()` says it in English."""

    def __init__(self, fault: Fault, cards: Cards = (), **figures: int) -> None:
        # The cards stay out of `args`, and so out of `repr()`.
        super().__init__(fault.name)
        self.fault = fault
        self.cards = cards
        self.figures = figures

    def __str__(self) -> str:
        return self.fault.value.format(cards=write_cards(self.cards), **self.figures)
