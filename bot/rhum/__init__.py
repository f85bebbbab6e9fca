"""The game of Rhum: immutable values, with no input, output, clock or randomness.

The names below are the public Python interface. docs/records.md shows how to use them.
"""

from bot.rhum.faults import IllegalMove
from bot.rhum.hand import Hand
from bot.rhum.match import Match
from bot.rhum.moves import BadNotation, read_cards, read_move
from bot.rhum.record import replay
from bot.rhum.record_file import BadRecord
from bot.rhum.rules import Rules

__all__ = [
    "BadNotation",
    "BadRecord",
    "Hand",
    "IllegalMove",
    "Match",
    "Rules",
    "read_cards",
    "read_move",
    "replay",
]
