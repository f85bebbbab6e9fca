"""What the words after a verb ask for: which cards, in which melds, and where."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from msgspec import Struct

from bot.rhum.cards import ACE, TWO, WILDS, Card, card_of, rank_of, suit_of
from bot.rhum.rules import SMALLEST_MELD
from bot.structs import replace
from bot.table.typed.lexer import Kind, Token, not_understood, of_rank

MANY = 13


class CardPattern(Struct, frozen=True):
    """A card as it was named, such as "7♥", "a seven" or "the kings"."""

    cards: frozenset[Card]  # any of these will do
    least: int = 1
    most: int = 1
    means: frozenset[Card] = frozenset()  # what a wild is to stand for


class Target(Struct, frozen=True):
    """What was said of the meld to add to."""

    number: int | None = None
    low: bool | None = None
    run: bool | None = None
    holds: tuple[frozenset[Card], ...] = ()


class Parse(Struct, frozen=True):
    """One way to understand the words after a verb."""

    groups: tuple[tuple[CardPattern, ...], ...] = ()  # the melds, as far as they were set apart
    target: Target | None = None
    partial: bool = False  # cut short, as on a button
    melds: int = 0  # how many, if that was said
    runs: int = 0  # how often the cards were called a run,
    sets: int = 0  # and a set

    @property
    def wanted(self) -> tuple[CardPattern, ...]:
        return sum(self.groups, ())


@dataclass
class _Named:
    word: Token
    cards: frozenset[Card]
    least: int
    most: int
    link: Kind  # what came between it and the card before
    means: frozenset[Card] = frozenset()


def parse_arguments(words: Sequence[Token]) -> Parse:
    """Every word has its place in the result, or is refused."""
    cards: list[Token] = []
    place: list[Token] = []
    number, low, melds, placing = None, None, 0, False
    for word, after in pairwise((*words, Token("nothing"))):
        if word.kind in ("number", "figure") and number is None:
            number, placing = word.value, placing and bool(cards)
        elif word.kind in ("low", "high") and low is None:
            low = word.kind == "low"
        elif word.kind == "count" and after.kind == "meld":
            melds = word.value
        else:
            # What a wild stands for belongs to the cards, even if it comes after their place.
            placing = (placing or word.kind in ("to", "to_many")) and word.kind != "as"
            (place if placing else cards).append(word)
    target = _target(place, number, low)
    if place and target == Target():
        raise not_understood(place[-1].text)
    partial = bool(melds) or any(word.kind == "dots" for word in words)
    runs, sets = (sum(word.kind == kind for word in cards) for kind in ("run", "set"))
    groups = _groups(_named(cards))
    return Parse(groups, None if target == Target() else target, partial, melds, runs, sets)


def _target(words: list[Token], number: int | None, low: bool | None) -> Target:
    kinds = {word.kind for word in words}
    named = _named([word for word in words if word.kind not in ("to", "to_many")])
    run = True if "run" in kinds else False if "set" in kinds else None
    if len(named) == 1 and run is None:
        only = named[0]
        if only.word.kind == "suit":
            run = True
        elif only.most > 1 or "to_many" in kinds:
            run = False
        elif only.word.kind == "card" and only.word.text.endswith("s"):
            only.cards = of_rank(only.word.value)  # "to the 7s"
    return Target(number, low, run, tuple(one.cards for one in named))


def _named(words: Sequence[Token]) -> list[_Named]:
    named: list[_Named] = []
    suitless: list[_Named] = []
    suit: Token | None = None  # that came before its ranks
    amount: Token | None = None
    link: Kind = "nothing"
    for word, after in pairwise((*words, Token("nothing"))):
        if word.kind == "suit" and suitless:
            _give_suit(suitless, word)
            suitless, link = [], "nothing"
        elif word.kind == "suit" and after.kind in ("rank", "plural"):
            suit = word
        elif word.cards and word.kind != "count":
            one = _name(word, after, amount, link)
            if word.kind == "suit" and named and named[-1].word.value and amount is None:
                # The seven of hearts, spades and clubs.
                one = _Named(named[-1].word, of_rank(named[-1].word.value) & word.cards, 1, 1, link)
            elif word.kind in ("rank", "plural") and suit:
                one.cards &= suit.cards
            elif word.kind in ("rank", "plural"):
                suitless.append(one)
            elif word.kind == "card":
                suitless = []
            named.append(one)
            amount, link = None, "nothing"
        elif word.kind in ("one", "pair", "count", "many", "set", "run"):
            # In "the two kings", the number says more than the article.
            amount = amount if amount and amount.kind == "count" else word
            link = "and" if word.kind in ("set", "run") and link == "nothing" else link
        elif word.kind == "copies" and named:
            named[-1].most = word.value
        elif word.kind in ("and", "break", "dash", "dots", "as"):
            link = "break" if link == "break" else word.kind
            if word.kind == "break" or (word.kind == "and" and _is_a_meld_long(named)):
                suitless, suit = [], None
        elif word.kind not in ("of", "cards", "meld", "colon"):
            raise not_understood(word.text)
    if link == "as" or (amount and amount.kind in ("pair", "count", "many")):
        raise not_understood(words[-1].text)
    return _with_ranges(_with_meanings(named))


def _name(word: Token, after: Token, amount: Token | None, link: Kind) -> _Named:
    cards, kind = word.cards, amount.kind if amount else "nothing"
    if word.kind == "suit":
        cards -= WILDS
    if amount and kind in ("count", "pair"):
        if word.kind == "card" and word.text.endswith("s"):
            cards = of_rank(word.value)  # three 7s
        return _Named(word, cards, amount.value or 2, amount.value or 2, link)
    if kind == "many" and word.kind == "card" and after.kind not in ("card", "rank", "dash"):
        # All my 7s, or both copies of one seven.
        return _Named(
            word, of_rank(word.value) if word.text.endswith("s") else cards, 1, MANY, link
        )
    plural = word.kind in ("plural", "jokers", "wilds") or (word.kind == "suit" and kind != "one")
    plural |= kind in ("many", "set") and word.kind != "card" and after.kind != "rank"
    return _Named(word, cards, 1, MANY if plural else 1, link)


def _give_suit(suitless: list[_Named], suit: Token) -> None:
    """In "7 8 9 of hearts" all three are hearts. A set's cards, or a wild two, need not be."""
    ranks = [one.word.value for one in suitless]
    for one in suitless:
        in_a_run = ranks.count(one.word.value) == one.most == 1 and one.word.value != TWO
        if in_a_run or one is suitless[-1]:
            one.cards &= suit.cards


def _is_a_meld_long(named: list[_Named]) -> bool:
    """Whether the cards since the last comma are enough for a meld."""
    start = max((at for at, one in enumerate(named) if one.link in ("and", "break")), default=0)
    return sum(one.most for one in named[start:]) >= SMALLEST_MELD


def _with_meanings(named: list[_Named]) -> list[_Named]:
    kept: list[_Named] = []
    for one in named:
        if one.link != "as":
            kept.append(one)
        elif kept and kept[-1].cards <= WILDS and not kept[-1].means:
            kept[-1].means = one.cards
        else:
            raise not_understood(f"={one.word.text}")
    return kept


def _with_ranges(named: list[_Named]) -> list[_Named]:
    """A dash stands for the cards between its ends, unless it is one of several in a row."""
    filled = named[:1]
    for at, (first, last) in enumerate(pairwise(named), 2):
        alone = all(one.link != "dash" for one in (first, *named[at : at + 1]))
        if last.link in ("dash", "dots") and alone and not first.cards & WILDS:
            suits = set(map(suit_of, first.cards)) & set(map(suit_of, last.cards - WILDS))
            low, high = rank_of(min(first.cards)), rank_of(min(last.cards))
            low = TWO if low == ACE != high else low
            step = 1 if low < high else -1
            for rank in range(low + step, high, step) if suits else ():
                cards = frozenset(card_of(rank, suit) for suit in suits)
                filled.append(_Named(last.word, cards, 1, 1, "nothing"))
        filled.append(last)
    return filled


def _groups(named: list[_Named]) -> tuple[tuple[CardPattern, ...], ...]:
    """Commas divide melds where every part could be one, and slashes unless each is a card."""
    sections: list[list[list[CardPattern]]] = []
    between_cards = all(one.link == "break" and one.most == 1 for one in named[1:])
    for one in named:
        if (one.link == "break" and not between_cards) or not sections:
            sections.append([[]])
        elif one.link == "and":
            sections[-1].append([])
        sections[-1][-1].append(CardPattern(one.cards, one.least, one.most, one.means))
    groups: list[tuple[CardPattern, ...]] = []
    for parts in sections:
        if all(sum(one.most for one in part) >= SMALLEST_MELD for part in parts):
            groups += map(tuple, parts)
        else:
            groups.append(tuple(one for part in parts for one in part))
    return tuple(groups)


def with_cards(parse: Parse, cards: Sequence[Card]) -> Parse:
    """Fills in a move that names no cards, and so means those that are picked."""
    return replace(parse, groups=(tuple(CardPattern(frozenset({card})) for card in cards),))
