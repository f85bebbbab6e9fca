"""Words with more than one meaning. Where their neighbours leave a doubt, each meaning is kept."""

from collections.abc import Iterator
from itertools import product
from math import prod

from bot.i18n.language import Verb
from bot.rhum.cards import ACE, THREE, TWO
from bot.table.feedback import Refused, Say
from bot.table.typed.lexer import Token, rank_token

_MOST = 64
_QUEEN, _KING = 12, 13
_NOTHING = Token("nothing")
_WILD = ("joker", "wild")
_CARD = ("card", "rank", *_WILD)
_PLURAL = ("plural", "jokers", "wilds")
_A_RANGE = ["suit", "dash"]  # what follows the first rank of a run that is named by its ends
_ENDS = ("low", "high")
_AFTER_AN_ACE = ("suit", "of", "nothing", "and", "break", "dash", "dots", "to", "to_many", *_ENDS)


def interpretations(words: list[Token], verb: Verb) -> list[tuple[Token, ...]]:
    """Each way to take the words that follow a verb, the likeliest first."""
    found: list[tuple[Token, ...]] = []
    # Ranges are settled first, since the word after "to" means something else in one.
    for ranged in _each([one.as_range() for one in _neighbourhoods(words, verb)], _MOST):
        choices = [one.meanings() for one in _neighbourhoods(list(ranged), verb)]
        found += _each(choices, _MOST - len(found))
    return found


def with_plurals(words: list[Token]) -> list[Token]:
    """The words with each "9s" that stands alone as a set of nines, and not the nine of spades."""
    changed: list[Token] = []
    for one in _neighbourhoods(words, "meld"):
        word, beside = one.word, (one.before.kind, one.after.kind)
        alone = {"card", "rank", "dash", "as"}.isdisjoint(beside)
        if alone and word.kind == "card" and word.text.endswith("s") and word.value != TWO:
            changed += Token("set", word.text), rank_token(word.text, word.value, "plural")
        else:
            changed.append(word)
    return changed


def _each(choices: list[list[Token]], most: int) -> Iterator[tuple[Token, ...]]:
    if prod(map(len, choices)) > most:
        raise Refused(Say.TOO_VAGUE)
    return product(*choices)


def _neighbourhoods(words: list[Token], verb: Verb) -> list["_Neighbourhood"]:
    return [_Neighbourhood(words, at, verb) for at in range(len(words))]


class _Neighbourhood:
    """A word among its neighbours."""

    def __init__(self, words: list[Token], at: int, verb: Verb) -> None:
        padded = [_NOTHING, _NOTHING, *words, _NOTHING, _NOTHING]
        self.earlier, self.before, self.word, self.after, self.later = padded[at : at + 5]
        self.left, self.right = words[:at], words[at + 1 :]
        self.verb, self.adding = verb, verb in ("add", "answer")

    def as_range(self) -> list[Token]:
        """A "to" may lead to a meld on the table, or to the last card of a run."""
        word, after, dash = self.word, self.after, Token("dash", "-")
        first = next((w for w in reversed(self.left) if w.kind not in ("of", "suit")), _NOTHING)
        if word.kind != "to" or not {first.kind, after.kind} <= {"rank", "card"}:
            return [word]
        if after.value - (TWO if first.value == ACE else first.value) < 2:
            return [word]
        if self._suit_comes_first():  # spades 5 to 7
            return [word, dash] if self.verb == "add" else [dash]
        if self.adding:
            return [word]
        suited = after.kind == "card" or self.later.kind in ("of", "suit")
        return [dash, word] if suited else [word, dash]

    def _suit_comes_first(self) -> bool:
        """Whether a suit stands before the rank before this word, and ends no earlier card."""
        sooner = next((w for w in reversed(self.left[:-2]) if w.kind != "of"), _NOTHING)
        return (self.earlier.kind, self.before.kind) == ("suit", "rank") and sooner.kind != "rank"

    def meanings(self) -> list[Token]:
        word, after = self.word, self.after
        if word.text == "a":
            return [self._a()]
        if word.text == "q" and word.kind == "suit":
            return self._q()
        if word.text == "as" and self._follows_a_wild() and after.cards:
            return [Token("as", word.text), word]
        if word.kind == "number" and word.value == 1 and after.cards and not self.adding:
            return [Token("one", word.text)]
        if word.kind == "rank" and word.value <= 10:
            return self._figure()
        return [word]

    def _follows_a_wild(self) -> bool:
        """At once, or after the place that it goes to: "add joker to 11 as 9s"."""
        placed = any(word.kind in ("to", "to_many", *_ENDS) for word in self.left)
        return any(w.kind in _WILD or w.value == TWO for w in self.left[0 if placed else -1 :])

    def _a(self) -> Token:
        """An ace, or the article, or Italian's "to"."""
        word, before, after = self.word, self.before, self.after
        if after.kind == "suit" and len(after.text) > 1:
            if word.kind == "to" and self.adding and self.left:
                return word
            if before.kind == "rank" and before.value not in (THREE, _KING):
                return Token("of", word.text)
            ace = word.kind == "to" or before.kind == "rank"
        elif word.kind == "to" and self.adding and [w.kind for w in self.right[1:3]] == _A_RANGE:
            ace = False  # attacca a Q♥-A♥
        elif after.kind in _AFTER_AN_ACE or after.text == "a":
            ace = True
        else:
            in_a_run = after.kind == "rank" and after.value in (THREE, _KING)
            in_a_run &= self.later.kind in ("rank", *_WILD) or self.later.text == "q"
            ace = self.verb != "add" and (in_a_run or before.text == "a")
        return rank_token(word.text, ACE) if ace else word

    def _q(self) -> list[Token]:
        """Quadri, or a queen."""
        before, after, queen = self.before, self.after, rank_token("q", _QUEEN)
        if before.kind == "of":
            return [queen if self.earlier.kind in ("set", "pair") else self.word]
        if before.text == "q":
            return [queen] if "q" in (self.earlier.text, after.text) else [self.word, queen]
        if before.kind != "rank" and before.text != "a":
            return [queen]
        if after.kind == "of" or (after.kind == "suit" and after.text != "q"):
            return [queen]
        leading = len(self.left) == 1 and before.value <= (10 if self.adding else 4)
        return [self.word, queen] if leading or not 0 < before.value < 10 else [self.word]

    def _figure(self) -> list[Token]:
        """A rank, or how many cards, or the number of a meld."""
        word, before, after = self.word, self.before, self.after
        number, count = Token("number", word.text, word.value), word._replace(kind="count")
        if before.kind == "dash" or after.kind in ("of", "dash"):
            return [word]
        if after.kind == "suit" and after.text != "q":
            return [word]
        if after.kind == "cards" or (after.kind == "meld" and not self.adding):
            return [count]
        named = any(other.cards for other in self.left)
        if self._after_to():
            return [word] if named and after.kind == "rank" else [number]
        if self.adding and before.kind in ("set", "run") and after.kind != "rank":
            return [number, word]
        cards = [count] if after.kind in _PLURAL else [count, word] if self._counts() else [word]
        if not self.adding or not word.text.isdigit() or self._has_target():
            return cards
        if not named and after.kind in ("card", "one", "colon", *_WILD, *_ENDS):
            return [number]
        leading = not named and (after.cards or after.text == "a")
        trailing = named and after.kind in ("nothing", *_ENDS)
        return [number, *cards] if leading or trailing else cards

    def _after_to(self) -> bool:
        before = self.before
        if before.kind == "of":
            return self.earlier.kind in ("to", *_ENDS)
        if before.text == "a":
            return before.kind == "to" and self.adding
        return before.kind in ("to", "meld") or (before.kind in _ENDS and self.earlier.kind == "to")

    def _has_target(self) -> bool:
        others = (*self.left, *self.right)
        return any(other.kind in ("to", "to_many", "number") for other in others)

    def _counts(self) -> bool:
        """Whether it could be the three of "three 7s" or "tre re"."""
        word, after = self.word, self.after
        if word.value > 4 or after.kind in _WILD:
            return word.value <= 4
        if self.before.kind == "rank" or self.later.kind in ("rank", "card"):
            return False
        if after.kind not in _CARD and after.text != "q":
            return False
        spelt = after.text.isalpha() and after.kind != "card"
        return word.text.isalpha() or spelt or after.text.endswith("s")
