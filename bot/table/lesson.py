"""The guided hand: a prepared deal in which a newcomer does each thing once."""

from bot.rhum.cards import Cards, lacking, without
from bot.rhum.faults import N_
from bot.rhum.moves import Move, Moves, Take, read_cards, read_move
from bot.rhum.rules import HAND_SIZE, Rules
from bot.structs import replace
from bot.table import hands, lobby
from bot.table.people import Options
from bot.table.state import Pack, Table
from bot.table.step import Step

_LEARNER = "5S 6S 8S KH KD JK 3H 3D 9H 9C 4D 7D QC QS JH"
_FIRST_COMPUTER = "AS AD AC 6D 4S 4C 5C 6H 7C 8H 8D 10S 10D JC KS"
_SECOND_COMPUTER = "9D 4H 5H 6C 7H 8C 10H 10C JS JD QD KC AH 4S 5C"
# The upcard, then the stock as far as it is drawn.
_STOCK = "5D 7S 3C 9S 6S 7C 8H QH"

# Every move of the hand, with what the guide says before each of the learner's.
_SCRIPT = (
    (
        "draw",
        # Translators: the guided hand, step by step. Draw two, Meld, Discard, Take pile, Add, Lay
        # all, Take with, Clear and Back are buttons: use their labels. {5S} and the like become
        # cards.
        N_(
            "Lay cards to score them, and be first to run out. A turn begins with a draw: "
            "tap Draw two."
        ),
    ),
    (
        "meld 5S 6S 7S",
        N_(
            "Three or more cards in a row, in one suit, are a run. Tap {5S}, {6S} and {7S}, then "
            "Meld. Your first meld opens your hand."
        ),
    ),
    (
        "meld KH KD JK",
        N_(
            "Three or more cards of one rank are a set. Jokers and twos (★) are wild: they "
            "stand for any card. Meld {KH} {KD} {JK}."
        ),
    ),
    (
        "meld 3H 3D 3C",
        N_(
            "A red three (💯) scores 100 on the table, and costs 100 if it is left in your "
            "hand. Meld {3H} {3D} {3C}."
        ),
    ),
    ("discard JH", N_("A turn ends with a discard. Tap {JH}, then Discard.")),
    ("draw", ""),
    ("meld AS AD AC", ""),
    ("discard 6D", ""),
    ("draw", ""),
    ("discard 9D", ""),
    (
        "take 9H 9D 9C",
        N_(
            "Instead of drawing you may take the whole pile, if you lay a new meld with its "
            "top card. You hold two nines: tap Take pile."
        ),
    ),
    (
        "add 1 8S",
        N_(
            "A take also brings one card from the stock. Having opened, you can add cards to "
            "your melds: tap {8S}, then Add."
        ),
    ),
    (
        "meld 4D 5D 6D 7D / QS QH QC",
        N_("The pile has completed your cards. Lay all finds the most that you can lay: tap it."),
    ),
    (
        "discard JH",
        N_(
            "Discard your last card to close the hand. That is worth 30 more, and the "
            "others lose what they still hold."
        ),
    ),
)
_MOVES = tuple(read_move(move) for move, _ in _SCRIPT)
# What the guide says on screens that do not show the button that the script names.
_READY_TAKE = N_("The pile's top card makes a set with your nines. Tap Take with {9H} {9D} {9C}.")
_OWN_TAKE = N_("Pick {9H}, {9D} and {9C}, then tap the long green button.")
_CLEAR = N_("This step needs other cards than those. Tap Clear.")
_BACK = N_("This step needs another move. Tap Back.")


def _deck() -> Cards:
    held = [read_cards(cards) for cards in (_LEARNER, _FIRST_COMPUTER, _SECOND_COMPUTER)]
    dealt = tuple(cards[i] for i in range(HAND_SIZE) for cards in held) + read_cards(_STOCK)
    # A cut of one card puts the top card last, where it is shown and stays.
    deck = read_cards("AH") + dealt
    return deck + without(Rules().pack, deck)


def begin(step: Step) -> None:
    table = replace(step.table, lesson=True, options=Options(clock=0))
    for person in (table.home, None, None):
        table = lobby.seated(table, person)
    step.table = replace(lobby.begun(table, dealer=2), pack=Pack(_deck(), "lesson"))
    hands.cut(step, 1)
    step.set(cut=None)  # the cut is no part of the lesson


def _progress(table: Table) -> int:
    return len(table.the_hand().board.log) + sum(map(len, table.draft.steps))


def guidance(table: Table) -> str:
    draft, (move,) = table.draft, next_moves(table)
    if draft.menu:
        return _BACK
    if lacking(move.spent, draft.picked):
        return _CLEAR
    if draft.taking:
        return _OWN_TAKE if draft.picked else _READY_TAKE
    return _SCRIPT[_progress(table)][1]


def is_taking(table: Table) -> bool:
    return isinstance(next_moves(table)[0], Take)


def next_moves(table: Table) -> Moves:
    """The script's next move, for the learner or a computer."""
    return (_MOVES[_progress(table)],)


def allows(table: Table, moves: Moves) -> bool:
    def gist(move: Move) -> object:
        return type(move), sorted(move.spent), getattr(move, "number", 0)

    expected = _MOVES[_progress(table) :][: len(moves)]
    return list(map(gist, moves)) == list(map(gist, expected))
