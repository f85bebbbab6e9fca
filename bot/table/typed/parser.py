"""The parser: from a message in any of our languages to its moves, one by one."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from bot.i18n import ENGLISH
from bot.i18n.language import Verb
from bot.rhum.cards import WILDS, Cards
from bot.structs import replace
from bot.table.feedback import Refused, Say
from bot.table.typed.ambiguity import interpretations, with_plurals
from bot.table.typed.arguments import MANY, CardPattern, Parse, parse_arguments
from bot.table.typed.labels import english_label
from bot.table.typed.lexer import Token, not_understood, tokenize

MAX_LENGTH = 500
IDEA_VERBS = ("close", "opening", "melds", "additions")
_WITH_CARDS = ("take", "meld", "set_aside", "add", "discard", "answer")
_ALONE = ("no", "sort", "refresh", "help", "history")  # "no discard" must not discard
_JOINS = ("and", "break", "colon")
_NOTHING = Token("nothing")

_Clause = tuple[Verb, list[Token]]


class Intent(Struct, frozen=True):
    """What was typed, before it is matched with the position."""

    verb: Verb
    parses: tuple[Parse, ...] = ()  # each way to take the words after the verb
    plurals: tuple[Parse, ...] = ()  # the same with "9s" as nines, for when none of those is legal
    number: int | None = None  # if a number is all that they are
    ordinal: bool = False
    sure: bool = False  # the message began with a yes
    then: "Intent | None" = None  # the message's next move

    @property
    def cards(self) -> Cards:
        """The cards named, if there is no doubt of any."""
        wanted = self.parses[0].wanted if len(self.parses) == 1 else ()
        exact = all(len(one.cards) == one.most == 1 for one in wanted)
        return tuple(card for one in wanted for card in one.cards) if exact else ()

    @property
    def is_whole_move(self) -> bool:
        """Whether the message could not be mere chat."""
        if self.verb in ("meld", "add", "discard"):
            return all(parse.groups for parse in self.parses)
        return self.verb in ("draw", "take", "lay_all", "undo")


def read_typed(text: str, language: str) -> Intent:
    """Raises Refused, with the word that was not understood."""
    if len(text) > MAX_LENGTH:
        raise Refused(Say.TOO_LONG, limit=MAX_LENGTH)
    label = english_label(text, language)
    clauses = list(_clauses(tokenize(label, ENGLISH) if label else tokenize(text, language)))
    if not clauses:
        raise not_understood(text.strip())
    sure = clauses[0] == ("yes", []) and len(clauses) > 1
    intent = None
    for verb, words in reversed(clauses[sure:]):
        if intent and verb == "discard" and (intent.verb != "close" or intent.then):
            raise Refused(Say.DISCARD_LAST)
        if intent and (verb in _ALONE or intent.verb in _ALONE):
            raise not_understood(text.strip())
        intent = replace(_intent(verb, words), then=intent)
    assert intent is not None
    return replace(intent, sure=sure)


def _clauses(words: list[Token]) -> Iterator[_Clause]:
    if len(words) > 2 and words[0].verb in IDEA_VERBS and words[1].kind == "colon":
        words = words[2:]  # an idea's name, before its moves
    clauses: list[_Clause] = [("answer", [])]
    for before, word in pairwise((_NOTHING, *words)):
        if word.verb == "meld" and (before.kind in ("to", "of") or before.verb == "add"):
            word = Token("meld", word.text)
        if word.kind == "verb":
            clauses.append((word.verb, []))
        else:
            clauses[-1][1].append(word)
    for verb, rest in clauses:
        for part in _additions(rest) if verb in ("add", "answer") else [rest]:
            while part and part[-1].kind in _JOINS:
                part.pop()
            while part and part[0].kind in _JOINS:
                part.pop(0)
            if part or verb != "answer":
                yield verb, part


def _additions(words: list[Token]) -> Iterator[list[Token]]:
    """One verb may serve several: "add 8♠ to 1 and K♣ to 2", or "add 1 8♠, 2 K♣"."""

    def numbered(part: list[Token]) -> bool:
        return len(part) > 1 and part[0].text.isdigit() and part[1].kind in ("card", "joker")

    start = 0
    for at, word in enumerate(words):
        if word.kind in ("and", "break"):
            part, rest = words[start:at], words[at + 1 :]
            placed = any(a.cards and b.kind in ("to", "to_many") for a, b in _pairs(part))
            if (placed and any(w.cards for w in rest)) or (numbered(part) and numbered(rest)):
                yield part
                start = at + 1
    yield words[start:]


def _pairs(words: list[Token]) -> Iterator[tuple[Token, Token]]:
    return pairwise(word for word in words if word.kind not in ("low", "high", "copies"))


def _intent(verb: Verb, words: list[Token]) -> Intent:
    verb, words = _by_source(verb, words)
    if verb not in _WITH_CARDS:
        words = [word for word in words if word.kind != "cards"]
    only = words[0] if len(words) == 1 else _NOTHING
    numeric = only.kind in ("number", "ordinal") or (only.kind == "rank" and only.value <= 10)
    intent = Intent(verb, number=only.value if numeric else None, ordinal=only.kind == "ordinal")
    if verb == "answer" and intent.ordinal:
        return intent
    if verb in _WITH_CARDS:
        return replace(intent, parses=_parses(verb, words), plurals=_plurals(verb, words))
    for word in words:
        harmless = word.kind == "dots" or (verb, word.kind) == ("more", "figure")
        # There is only one way to draw.
        harmless |= verb == "draw" and (word.kind == "one" or word.text == "a")
        harmless |= verb == "draw" and word.kind in ("rank", "number") and word.value <= 2
        if not harmless and not (verb == "cut" and numeric):
            raise not_understood(word.text)
    return intent


def _by_source(verb: Verb, words: list[Token]) -> _Clause:
    """To draw from the pile is to take it, and to take from the stock is to draw."""
    kinds = {word.kind for word in words}
    if verb in ("draw", "take", "answer") and kinds & {"stock", "pile"}:
        verb = "draw" if "stock" in kinds else "take"
    places = {
        "draw": ("stock",), "take": ("pile", "figure"), "discard": ("pile",),
        "meld": ("table",), "add": ("table",), "lay_all": ("table",),
    }.get(verb, ())  # fmt: skip
    return verb, [
        word
        for word, after in pairwise((*words, _NOTHING))
        if word.kind not in places
        and not (word.kind in ("to", "to_many", "of", "many") and after.kind in places)
    ]


def _parses(verb: Verb, words: list[Token]) -> tuple[Parse, ...]:
    parses, refusals = [], []
    for meaning in interpretations(words, verb):
        try:
            parses.append(_checked(verb, meaning))
        except Refused as refusal:
            refusals.append(refusal)
    if not parses:
        raise refusals[0]
    return tuple(dict.fromkeys(parses))


def _plurals(verb: Verb, words: list[Token]) -> tuple[Parse, ...]:
    if verb not in ("meld", "take", "set_aside") or (plural := with_plurals(words)) == words:
        return ()
    try:
        parses = _parses(verb, plural)
    except Refused:
        return ()
    return tuple(
        parse for parse in parses if not parse.target and all(map(_is_whole, parse.groups))
    )


def _is_whole(group: tuple[CardPattern, ...]) -> bool:
    """Whether a meld's plural, if it has one, names all its naturals: "7s, 7h, 7d" has none."""
    naturals = [one for one in group if not one.cards <= WILDS]
    return len(naturals) == 1 or all(one.most < MANY for one in naturals)


def _checked(verb: Verb, words: tuple[Token, ...]) -> Parse:
    parse = parse_arguments(words)
    if parse.target and verb in ("take", "set_aside", "discard"):
        placing = ("to", "to_many", "number", "figure", "low", "high")
        raise not_understood(next(word.text for word in words if word.kind in placing))
    if verb == "discard" and sum(one.least for one in parse.wanted) > 1:
        raise Refused(Say.DISCARD_ONE)
    return parse
