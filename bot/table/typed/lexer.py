"""The lexer: a typed message as tokens. A word that no language has is refused by name."""

import re
import unicodedata
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Literal, NamedTuple

from bot.i18n import LANGUAGES, MAIN_LANGUAGES
from bot.i18n.language import Role, Verb, synonyms
from bot.rhum.cards import JOKER, RANK_NAMES, SUITS, WILDS, Card, card_of
from bot.table.feedback import Refused, Say

Kind = Role | Literal[
    "verb", "card", "rank", "plural", "suit",
    "number", "ordinal", "count", "copies",
    "figure",  # in brackets, as a button shows the size of the pile
    "break", "dash", "dots", "colon", "nothing",
]  # fmt: skip


class Token(NamedTuple):
    kind: Kind
    text: str = ""
    value: int = 0  # a rank, or a number
    cards: frozenset[Card] = frozenset()  # those that the word could name
    verb: Verb = "answer"
    language: str = ""  # of a verb


def not_understood(word: str) -> Refused:
    return Refused(Say.UNKNOWN_WORD, word=word[:30])


def of_rank(rank: int) -> frozenset[Card]:
    return frozenset(card_of(rank, suit) for suit in SUITS)


def rank_token(text: str, rank: int, kind: Kind = "rank") -> Token:
    return Token(kind, text, rank, of_rank(rank))


def _suit_token(text: str, suits: tuple[int, ...]) -> Token:
    cards = frozenset(card_of(rank, suit) for rank in RANK_NAMES for suit in suits)
    return Token("suit", text, cards=cards)


_JOKER = frozenset({JOKER})
_WILD_CARDS = {"joker": _JOKER, "jokers": _JOKER, "wild": WILDS, "wilds": WILDS}
_SHORT_RANKS = {name.lower(): rank for rank, name in RANK_NAMES.items()}
_MARKS: dict[str, Kind] = synonyms({
    "🃏": "joker", "/ ; | \\": "break", ", + &": "and", "=": "as", "→ -> >": "to", "#": "meld",
    "-": "dash", "…": "dots", ":": "colon",
    # Punctuation, and what the bot puts around its cards and labels.
    ". ! ( ) [ ] ' \" “ ” « » • · ★ 💯 ✓ ◀ 🏁 💡": "filler",
})  # fmt: skip
_SYMBOLS = {
    **{
        text: Token(kind, text, cards=_WILD_CARDS.get(kind, frozenset()))
        for text, kind in _MARKS.items()
    },
    **{text: rank_token(text, rank) for text, rank in _SHORT_RANKS.items() if text.isdigit()},
    **{
        s: _suit_token(s, (suit,))
        for suit, forms in enumerate(("♠♤", "♥♡❤", "♦♢", "♣♧"))
        for s in forms
    },
    "✂": Token("verb", "✂", verb="cut"),
}
_SUIT_SIGNS = {text for text, token in _SYMBOLS.items() if token.kind == "suit"}
# Letters that Unicode does not take apart. With these, Turkish's four i's are all one.
_PLAIN_LETTERS = str.maketrans({"ı": "i", "ł": "l", "ß": "ss", "œ": "oe", "ʼ": "'"})
LONGEST_PHRASE = 3
_POWERS = "²³⁴"
_POINTS = re.compile(r"(?:·\s*(?:\+[0-9]+|[0-9]+ \w+ [0-9]+)|\s\+[0-9]{2,4})\s*$")
_PIECE = re.compile(r"\([0-9]+(?: \w+ [0-9]+)?\)|[0-9]+\)|[²³⁴]|[^\W²³⁴]+(?:'s\b)?|✓+|->|\S")
_RANK = "10|[2-9jqka]"


def _understood(language: str) -> tuple[str, ...]:
    """The languages whose words count in a message, with the one that wins a clash first."""
    return (language, *MAIN_LANGUAGES)


@cache
def _lexicon(language: str) -> Mapping[str, Token]:
    return dict(ChainMap(*map(_tokens_of, _understood(language)), _SYMBOLS))


def spelling(word: str, language: str) -> str:
    """A language's word or phrase, as the lexer sees it in a message."""
    return " ".join(piece for piece in _PIECE.findall(plain(word, language)) if piece != "'")


def _tokens_of(code: str) -> dict[str, Token]:
    language = LANGUAGES[code]
    words = (
        *(rank_token(t, rank) for t, rank in language.letters.items()),  # any other meaning wins
        *(Token("verb", t, verb=verb, language=code) for t, verb in language.verbs.items()),
        *(rank_token(t, rank) for t, rank in language.ranks.items()),
        *(rank_token(t, rank, "plural") for t, rank in language.plurals.items()),
        *(_suit_token(t, suits) for t, suits in language.suits.items()),
        *(Token("number", t, n) for t, n in language.numbers.items()),
        *(Token("ordinal", t, n) for t, n in language.ordinals.items()),
        *(Token(r, t, cards=_WILD_CARDS.get(r, frozenset())) for t, r in language.roles.items()),
    )
    spelt = (word._replace(text=spelling(word.text, code)) for word in words)
    return {word.text: word for word in spelt}


def tokenize(text: str, language: str) -> list[Token]:
    """`language` is the sender's. It counts only if no verb says which language this is."""
    pieces = _PIECE.findall(plain(_POINTS.sub("", _letters(text)), language))
    words = list(_tokens(pieces, language))
    verbs = (word for word in words if word.language and word.verb not in ("yes", "no"))
    language = next((word.language for word in verbs), language)
    words = _without_fillers(_tokens(pieces, language))
    return words if language in MAIN_LANGUAGES else _verb_first(words)


def _verb_first(words: list[Token]) -> list[Token]:
    """German and Turkish, among others, name the cards before the verb."""
    places = [at for at, word in enumerate(words) if word.kind == "verb"]
    return [words[-1], *words[:-1]] if places == [len(words) - 1] else words


def _without_fillers(words: Iterable[Token]) -> list[Token]:
    """Small words are dropped, once they have settled what their neighbours mean."""
    kept: list[Token] = []
    article = ranging = False
    before = Token("nothing")
    for word in words:
        last = kept[-1] if kept else before
        as_noun = last.verb == "take" or (last.verb == "draw" and article) or before.kind == "from"
        if word.verb == "discard" and as_noun:
            word = Token("pile", word.text)  # take the discard
        elif word.kind == "to" and ranging:
            word = Token("dash", "-")  # from 5 to 7
        if word.kind in ("filler", "from"):
            article = word.text[0].isalpha()
            before = word if word.kind == "from" else before
            continue
        starts = before.kind == "from" and word.kind in ("rank", "card")
        ranging = starts or (ranging and word.kind in ("of", "suit"))
        article, before = False, word
        kept.append(word)
    return kept


def _letters(text: str) -> str:
    letters = "".join(c if c in _POWERS else unicodedata.normalize("NFKD", c) for c in text)
    seen = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return seen.lower().strip()


def plain(text: str, language: str) -> str:
    """Small letters, with no accents or invisible characters, and one form of each mark."""
    text = _letters(text)
    for pattern, replacement in (
        ("[’‘`]", "'"), ("[–—−]", "-"), (r"\.{2,}", "…"), (r"\s*\n\s*", " / "), (r"\s+-\s+", " , "),
    ):  # fmt: skip
        text = re.sub(pattern, replacement, text)
    return text if language in MAIN_LANGUAGES else text.translate(_PLAIN_LETTERS)


def _tokens(pieces: list[str], language: str) -> Iterator[Token]:
    lexicon, at = _lexicon(language), 0
    pieces = [piece for piece in pieces if piece != "'"]
    own = LANGUAGES[language].suits
    # With another language's letters in it, a message may mean that language's C as well.
    letters = {piece[-1] for piece in pieces if re.fullmatch(f"(?:{_RANK})[a-z]", piece)}
    mixed = any(c not in own and c in lexicon and lexicon[c].kind == "suit" for c in letters)
    while at < len(pieces):
        # A rank's letter may also be a word, as Russian's "to" and Polish's "in" are.
        rank = LANGUAGES[language].letters.get(pieces[at])
        if rank and not _SUIT_SIGNS.isdisjoint(pieces[at + 1 : at + 2]):
            yield rank_token(pieces[at], rank)
            at += 1
            continue
        for size in range(min(LONGEST_PHRASE, len(pieces) - at), 0, -1):
            word = lexicon.get(" ".join(pieces[at : at + size]))
            if word and not (size > 1 and _all_of_some(pieces[at + size - 1 :], lexicon)):
                yield word
                break
        else:
            yield from _compound(pieces[at], language, mixed)
        at += size


def _all_of_some(pieces: list[str], lexicon: Mapping[str, Token]) -> bool:
    """Whether the pieces begin like the end of "lay all my kings", which is not Lay all."""
    ranks = (re.sub(f"^({_RANK})'?s$", r"\1", piece) for piece in pieces)  # 7s
    first, *rest = (lexicon.get(piece, Token("nothing")) for piece in ranks)
    after = next((word for word in rest if word.kind not in ("filler", "many")), first)
    return first.kind == "many" and bool(after.cards)


def _compound(piece: str, language: str, mixed: bool) -> list[Token]:
    """Numbers, marks with a number in them, and cards written without spaces."""
    lexicon = _lexicon(language)
    if piece in _POWERS:
        return [Token("copies", piece, 2 + _POWERS.index(piece))]
    if piece.startswith("✓"):
        return [Token("count", piece, len(piece))]
    if figure := re.match(r"\(([0-9]+)", piece):
        return [Token("figure", piece, int(figure[1]))]
    if plural := re.fullmatch(f"({_RANK})'s", piece):
        return [rank_token(piece, _SHORT_RANKS[plural[1]], "plural")]
    if re.fullmatch(f"(?:{_RANK}){{3,}}", piece) and piece[:-1] != "10":
        return _ranks(piece)
    if number := re.fullmatch(r"([0-9]{1,3})\)?", piece):
        return [Token("number", piece, int(number[1]))]
    if (spelt := re.fullmatch(r"(10|[2-9])(\D{2,})", piece)) and spelt[2] in lexicon:
        return [lexicon[spelt[1]], lexicon[spelt[2]]]

    def suit_cards(letter: str) -> frozenset[Card]:
        codes = [code for code in _understood(language) if letter in LANGUAGES[code].suits]
        suits = (LANGUAGES[code].suits[letter] for code in (codes if mixed else codes[:1]))
        return _suit_token(letter, sum(suits, ())).cards

    ranks = {**_SHORT_RANKS, "t": 10, **LANGUAGES[language].letters}
    if (rank := ranks.get(piece[:-1])) and suit_cards(piece[-1]):
        return [Token("card", piece, rank, of_rank(rank) & suit_cards(piece[-1]))]
    # Ordinary words can be spelt with these letters, so it takes a digit or three cards.
    cards = re.findall(f"jk|(?:{_RANK})[a-z]", piece)
    if "".join(cards) == piece and len(cards) > (1 if re.search("[0-9]", piece) else 2):
        return list(_tokens(cards, language))
    if (run := re.fullmatch(f"((?:{_RANK}){{3,}})([a-z])", piece)) and suit_cards(run[2]):
        return [*_ranks(run[1]), Token("suit", piece, cards=suit_cards(run[2]))]
    raise not_understood(piece)


def _ranks(piece: str) -> list[Token]:
    return [
        _SYMBOLS["🃏"] if name == "jk" else rank_token(piece, _SHORT_RANKS[name])
        for name in re.findall(f"jk|{_RANK}", piece)
    ]
