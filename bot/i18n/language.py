"""What a language provides, beside its texts."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeVar

T = TypeVar("T")
Verb = Literal[
    # Cards may follow these. A message with no verb is an answer, or picks its cards.
    "take", "meld", "set_aside", "add", "discard", "answer",
    "draw", "cut", "lay_all", "undo", "clear", "more", "yes", "no",
    "ideas", "close", "opening", "melds", "additions",
    # These are not for a table.
    "sort", "refresh", "history", "other_ways", "next_hand", "help",
]  # fmt: skip
Role = Literal[
    "joker", "wild", "jokers", "wilds",
    "of",  # between a rank and its suit
    "to",  # before a meld on the table
    "from",  # before a run's first card, it makes the next "to" lead to its last
    "to_many",  # the same, where a number that follows is a rank
    "one", "pair", "many",  # how many of the card that follows
    "and",
    "as",  # between a wild and what it stands for
    "low", "high",  # the ends of a run
    "cards", "set", "run", "meld", "pile", "stock", "table",
    "filler",  # changes the meaning of no move
]  # fmt: skip


class Language(NamedTuple):
    """The keys are the words that people type. Capitals and accents make no difference."""

    name: str  # in itself
    # The fingerprint of each description of the bot that any release has set in this language.
    # Add to them, and remove none: see chat/api/self_description.py.
    descriptions: tuple[str, ...]
    verbs: Mapping[str, Verb]
    ranks: Mapping[str, int]
    suits: Mapping[str, tuple[int, ...]]  # and colours
    roles: Mapping[str, Role]
    letters: Mapping[str, int] = {}  # on its own cards, where those are not J, Q, K and A
    plurals: Mapping[str, int] = {}  # of ranks
    numbers: Mapping[str, int] = {}  # that are not ranks
    ordinals: Mapping[str, int] = {}
    # Only the main languages have these two, since they work for everyone in a group.
    commands: Mapping[str, str] = {}  # a name here, and its English one; menus show the first
    periods: Mapping[str, Literal["month", "year"]] = {}  # what may follow /top

    def name_of(self, command: str) -> str:
        return next((name for name, meant in self.commands.items() if meant == command), command)


def synonyms(meanings: Mapping[str, T]) -> dict[str, T]:
    """One entry for each of the words in a key. An underscore joins the words of a phrase."""
    return {
        word.replace("_", " "): meaning
        for words, meaning in meanings.items()
        for word in words.split()
    }
