"""Reading a move as a person types it, in any of our languages."""

import re
import unicodedata
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import TypeVar

from msgspec import Struct

from bot.i18n import LANGUAGES
from bot.i18n.language import Language, Verb, synonyms
from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, JOKER, SPADES, Card, Cards, card_of
from bot.structs import replace
from bot.table.remarks import Refused, Say

MAX_LENGTH = 500

T = TypeVar("T")


class Intent(Struct, frozen=True):
    """What was typed, before it is matched with the position."""

    verb: Verb
    groups: tuple[Cards, ...] = ()
    number: int | None = None
    low: bool | None = None

    @property
    def cards(self) -> Cards:
        return sum(self.groups, ())


def _in_any_language(words: Callable[[Language], Mapping[str, T]]) -> dict[str, T]:
    """Where two languages spell different things alike, the first of them counts."""
    return dict(ChainMap(*(dict(words(language)) for language in LANGUAGES.values())))


_VERBS = _in_any_language(lambda language: language.verbs)
_PHRASES = _in_any_language(lambda language: language.phrases)
_ENDS = _in_any_language(lambda language: language.ends)
_RANKS = _in_any_language(lambda language: language.ranks) | {str(n): n for n in range(2, 11)}
_SUITS = _in_any_language(lambda language: language.suits)
_SUITS |= synonyms({"♠ ♤": SPADES, "♥ ♡ ❤": HEARTS, "♦ ♢": DIAMONDS, "♣ ♧": CLUBS})
_JOKERS = {"🃏", *(word for language in LANGUAGES.values() for word in language.jokers)}
_FILLER = {word for language in LANGUAGES.values() for word in language.filler}
_OF = {language.of for language in LANGUAGES.values()}


def _either(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_TOKEN = re.compile(
    rf"(?P<joker>{_either(_JOKERS)})(?:(?<!\w)|(?!\w))"
    rf"|(?P<rank>{_either(_RANKS)})(?: +(?:{_either(_OF)}) +| *)(?P<suit>{_either(_SUITS)})"
    r"(?:(?<!\w)|(?![\w♠♤♥♡❤♦♢♣♧]))"
    r"|(?P<mark>[/;,|+])"
    r"|(?P<word>[^\s/;,|+.:!)#'’]+)"
)


def read_typed(text: str, language: str) -> Intent:
    """Raises Refused, with the word that was not understood."""
    if len(text) > MAX_LENGTH:
        raise Refused(Say.TOO_LONG, limit=MAX_LENGTH)
    plain = unicodedata.normalize("NFKC", text).lower()
    plain = " ".join(re.sub("[\ufe0e\ufe0f\u200b-\u200f]", "", plain).split())
    if plain in _PHRASES:
        return Intent(_PHRASES[plain])
    # In "add 2 Q of spades" the 2 is the meld, though "2 Q" alone is a two of quadri.
    if numbered := re.fullmatch(r"(\w+) ([0-9]{1,2}) (.+)", plain):
        with suppress(Refused):
            intent = _read(f"{numbered[1]} {numbered[3]}", language)
            if intent.verb == "add" and intent.number is None:
                return replace(intent, number=int(numbered[2]))
    return _read(plain, language)


def _read(plain: str, language: str) -> Intent:
    tokens = list(_TOKEN.finditer(plain))
    first = tokens.pop(0)[0] if tokens else plain
    if first not in _VERBS:
        raise Refused(Say.UNKNOWN_WORD, word=first[:30])
    verb, number, low = _VERBS[first], None, None
    groups: list[list[list[Card]]] = [[[]]]  # split by slashes, then by commas
    for token in tokens:
        word = token["word"]
        if token["joker"] or token["rank"]:
            groups[-1][-1].append(_card(token, language))
        elif token["mark"] == ",":
            groups[-1].append([])
        elif token["mark"]:
            groups.append([[]])
        elif verb == "add" and number is None and re.fullmatch("[0-9]{1,3}", word):
            number = int(word)
        elif verb == "add" and word in _ENDS:
            low = _ENDS[word]
        elif word not in _FILLER and not (verb == "draw" and _RANKS.get(word) == 2):
            raise Refused(Say.UNKNOWN_WORD, word=word[:30])
    intent = Intent(verb, tuple(meld for group in groups for meld in _melds(group)), number, low)
    if verb == "draw" and intent.cards:
        raise Refused(Say.UNKNOWN_WORD, word=tokens[-1][0][:30])
    if verb not in ("draw", "take") and not intent.cards:
        raise Refused(Say.NAME_CARDS)
    if verb == "discard" and len(intent.cards) > 1:
        raise Refused(Say.DISCARD_ONE)
    return intent


def _card(token: re.Match[str], language: str) -> Card:
    if token["joker"]:
        return JOKER
    # C is clubs in English and cuori in Italian.
    suit = LANGUAGES[language].suits.get(token["suit"], _SUITS[token["suit"]])
    return card_of(_RANKS[token["rank"]], suit)


def _melds(parts: list[list[Card]]) -> list[Cards]:
    """Commas divide melds where every part could be one, and otherwise only cards."""
    parts = [part for part in parts if part]
    if all(len(part) >= 3 for part in parts):
        return [tuple(part) for part in parts]
    return [tuple(card for part in parts for card in part)]
