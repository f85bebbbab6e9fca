"""What a language provides, beside its texts."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeVar

T = TypeVar("T")
Verb = Literal["draw", "take", "meld", "add", "discard", "lay_all", "undo"]


class Language(NamedTuple):
    """The words that people type, in small letters."""

    name: str  # in itself
    commands: Mapping[str, str]  # other names for them
    verbs: Mapping[str, Verb]  # that cards may follow
    phrases: Mapping[str, Verb]  # that are a whole move
    ranks: Mapping[str, int]
    suits: Mapping[str, int]
    of: str  # between a rank and its suit
    jokers: tuple[str, ...]
    ends: Mapping[str, bool]  # of a run: True for the low one
    filler: tuple[str, ...]


def synonyms(meanings: Mapping[str, T]) -> dict[str, T]:
    """One entry for each of the words in a key."""
    return {word: meaning for words, meaning in meanings.items() for word in words.split()}
