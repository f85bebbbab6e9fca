"""The reasons that a review gives. Each is a fact that can be checked against the record."""

from msgspec import Struct

from bot.rhum.cards import Card, Cards


class _Fact(Struct, frozen=True, tag=True, tag_field="fact"):
    pass


class Opening(_Fact, frozen=True):
    """Only the better move lays the points that the seat needed to open."""

    need: int


class Prizes(_Fact, frozen=True):
    """The pile that could have been taken held these wilds and red threes."""

    cards: Cards


class PilePassed(_Fact, frozen=True):
    """The pile could have been taken."""

    pile: Cards


class Completed(_Fact, frozen=True):
    """The pile's top card made a meld with two cards of the hand, which no card held did."""

    card: Card
    company: Cards


class PileTaken(_Fact, frozen=True):
    """All that a take brought, in the place of a second card from the stock."""

    pile: Cards


class Unlaid(_Fact, frozen=True):
    """The better move lays these cards, and the move played left them unlaid."""

    cards: Cards


class Spent(_Fact, frozen=True):
    """The move played laid these wilds, and the better move keeps them in the hand."""

    cards: Cards


class FewLeft(_Fact, frozen=True):
    """The move played kept only this many cards, and the better move keeps more."""

    held: int


class NoRoom(_Fact, frozen=True):
    """Only after the better move would the side's melds take this red three, still unseen."""

    card: Card


class CouldClose(_Fact, frozen=True):
    bonus: int
    rivals_held: int  # cards, between them


class ClosedEarly(_Fact, frozen=True):
    """The close caught the seat's partner with these many cards."""

    partner_held: int


class Threat(_Fact, frozen=True):
    """A rival was down to a few cards."""

    seat: int
    held: int
    kept: Cards  # by the move played, and not by the better one


class Thrown(_Fact, frozen=True):
    """The discard was a wild or a red three."""

    card: Card


class Fed(_Fact, frozen=True):
    """The next player was sure to be able to take the pile."""

    seat: int
    pile: Cards  # with the discard on top
    picked: Cards  # what the take needs beside the pile, all of which they were seen to pick up


class Risked(_Fact, frozen=True):
    """The pile as it was left to the next player, who had more chance of it than need be."""

    seat: int
    pile: Cards
    picked: Cards  # cards that they were seen to pick up, and that go with the discard


class Parted(_Fact, frozen=True):
    """The discard and these cards, which the move kept, are one meld."""

    card: Card
    company: Cards


class OneShort(_Fact, frozen=True):
    """The discard made no meld in the hand, but would with this card and an unseen one."""

    card: Card
    other: Card


# What the seat could know when it moved.
Reason = (
    Opening
    | Prizes
    | PilePassed
    | Completed
    | PileTaken
    | Unlaid
    | Spent
    | FewLeft
    | NoRoom
    | CouldClose
    | ClosedEarly
    | Threat
    | Thrown
    | Fed
    | Risked
    | Parted
    | OneShort
)


class TakenBy(_Fact, frozen=True):
    """A rival took the pile before the seat played again."""

    seat: int
    size: int


class Caught(_Fact, frozen=True):
    """The hand ended before the seat played again."""

    closer: int | None
    worth: int  # of the cards that the seat still held


# What happened next. It is told, but no verdict rests on it.
Outcome = TakenBy | Caught
