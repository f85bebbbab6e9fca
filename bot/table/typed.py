"""Reading a move as a person types it, in English or Italian."""

import re
import unicodedata
from contextlib import suppress
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, JOKER, SPADES, Card, Cards, card_of
from bot.table.remarks import Refused, Say

MAX_LENGTH = 500

Verb = Literal["draw", "take", "meld", "add", "discard", "lay_all", "undo"]


class Intent(Struct, frozen=True):
    """What was typed, before it is matched with the position."""

    verb: Verb
    groups: tuple[Cards, ...] = ()
    number: int | None = None
    low: bool | None = None

    @property
    def cards(self) -> Cards:
        return sum(self.groups, ())


def _words(meanings: dict[str, int]) -> dict[str, int]:
    return {word: value for words, value in meanings.items() for word in words.split()}


_VERBS: dict[str, Verb] = {
    "draw": "draw", "pesca": "draw", "pesco": "draw",
    "take": "take", "prendi": "take", "prendo": "take", "raccogli": "take",
    "meld": "meld", "lay": "meld", "cala": "meld", "calo": "meld",
    "add": "add", "attacca": "add", "attacco": "add", "aggiungi": "add",
    "discard": "discard", "scarta": "discard", "scarto": "discard",
}  # fmt: skip
_PHRASES: dict[str, Verb] = {
    "lay all": "lay_all", "cala tutto": "lay_all", "undo": "undo", "annulla": "undo",
}  # fmt: skip
_RANKS = {str(rank): rank for rank in range(2, 11)} | _words({
    "two due": 2, "three tre": 3, "four quattro": 4, "five cinque": 5, "six sei": 6,
    "seven sette": 7, "eight otto": 8, "nine nove": 9, "t ten dieci": 10, "j jack fante": 11,
    "q queen donna regina": 12, "k king re": 13, "a ace asso": 14,
})  # fmt: skip
_SUITS = _words({
    "s p spade spades picche ♠ ♤": SPADES,
    "h heart hearts cuori ♥ ♡ ❤": HEARTS,
    "d q diamond diamonds quadri ♦ ♢": DIAMONDS,
    "c f club clubs fiori ♣ ♧": CLUBS,
})  # fmt: skip
_JOKERS = ("jk", "joker", "jolly", "matta", "🃏")
_ENDS = _words({"low basso sotto": True, "high alto sopra": False})
_FILLER = _words(
    {"the to on and with pile cards carte il lo la l al alla su sul sulla e con pozzo in a": 0}
)


def _either(words: dict[str, int]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_TOKEN = re.compile(
    rf"(?P<joker>{'|'.join(_JOKERS)})(?:(?<!\w)|(?!\w))"
    rf"|(?P<rank>{_either(_RANKS)})(?: +(?:di|of) +| *)(?P<suit>{_either(_SUITS)})"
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
            low = bool(_ENDS[word])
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
    suit = HEARTS if token["suit"] == "c" and language == "it" else _SUITS[token["suit"]]
    return card_of(_RANKS[token["rank"]], suit)


def _melds(parts: list[list[Card]]) -> list[Cards]:
    """Commas divide melds where every part could be one, and otherwise only cards."""
    parts = [part for part in parts if part]
    if all(len(part) >= 3 for part in parts):
        return [tuple(part) for part in parts]
    return [tuple(card for part in parts for card in part)]
