"""The five moves, and their notation."""

from itertools import chain

from msgspec import Struct

from bot.rhum.cards import BY_NAME, NAMES, Card, Cards, write_cards

MOST_WORDS = 150  # the whole pack in melds of three, with their slashes, has fewer


class _Move(Struct, frozen=True, array_like=True):
    @property
    def spent(self) -> Cards:
        """The cards that the move puts on the table or the pile."""
        return ()


class Draw(_Move, frozen=True, tag="draw"):
    def __str__(self) -> str:
        return "draw"


class _NewMelds(_Move, frozen=True):
    melds: tuple[Cards, ...]

    @property
    def spent(self) -> Cards:
        return tuple(chain.from_iterable(self.melds))

    def __str__(self) -> str:
        return f"{self.__struct_config__.tag} " + " / ".join(map(write_cards, self.melds))


class Take(_NewMelds, frozen=True, tag="take"):
    pass


class Lay(_NewMelds, frozen=True, tag="meld"):
    pass


class Add(_Move, frozen=True, tag="add"):
    number: int
    cards: Cards
    low: bool = False

    @property
    def spent(self) -> Cards:
        return self.cards

    def __str__(self) -> str:
        return f"add {self.number} {'low ' if self.low else ''}{write_cards(self.cards)}"


class Discard(_Move, frozen=True, tag="discard"):
    card: Card

    @property
    def spent(self) -> Cards:
        return (self.card,)

    def __str__(self) -> str:
        return f"discard {NAMES[self.card]}"


Move = Draw | Take | Lay | Add | Discard
Moves = tuple[Move, ...]


class BadNotation(ValueError):
    """Text that is not a card or a move."""


def quoted(word: str) -> str:
    return repr(word if len(word) <= 30 else word[:30] + "…")


def spent(moves: Moves) -> Cards:
    return tuple(card for move in moves for card in move.spent)


def read_cards(text: str) -> Cards:
    words = text.split()
    for word in words:
        if word not in BY_NAME:
            if word.upper() in BY_NAME:
                raise BadNotation(f"cards are written in capitals: {word.upper()}, not {word}")
            raise BadNotation(f"{quoted(word)} is not a card; cards look like AS, 10H or JK")
    return tuple(BY_NAME[word] for word in words)


def read_move(text: str) -> Move:
    """Read a move written exactly as in a record; `str(move)` writes it back."""
    if len(text.replace("/", " / ").split(maxsplit=MOST_WORDS)) > MOST_WORDS:
        raise BadNotation(f"{quoted(text)} is longer than any move can be")
    match text.split():
        case ["draw"]:
            return Draw()
        case ["take" | "meld" as verb, *words] if words:
            melds = tuple(read_cards(meld) for meld in " ".join(words).split("/"))
            return Take(melds) if verb == "take" else Lay(melds)
        case ["add", number, *words] if words and _is_number(number):
            low = words[0] == "low"
            return Add(int(number), read_cards(" ".join(words[low:])), low)
        case ["discard", word]:
            return Discard(read_cards(word)[0])
        case [verb, *_] if verb in _FORMS:
            raise BadNotation(f"this move is written like {_FORMS[verb]!r}")
        case [verb, *_] if verb.lower() in _FORMS:
            raise BadNotation(f"moves are written in small letters: {verb.lower()}, not {verb}")
    raise BadNotation(f"{quoted(text)} is not a move; the moves are {', '.join(_FORMS)}")


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 10


_FORMS = {
    "draw": "draw",
    "take": "take 7H 7S JK",
    "meld": "meld 7H 8H JK / KS KD KC",
    "add": "add 3 low 5H 6H",
    "discard": "discard KS",
}
