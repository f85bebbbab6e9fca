"""What the player on turn can do, for a page that knows no rules."""

from typing import Literal

from msgspec import Struct

from bot.i18n.translator import Translator
from bot.rhum.cards import Cards
from bot.rhum.moves import Add
from bot.screens.text.labels import label, parts_of
from bot.screens.text.phrases import discard_warning, orders_text
from bot.screens.text.text import (
    Line,
    Text,
    as_line,
    as_plain,
    joined,
)
from bot.table.views import Kind, Offer, Target, TurnView

_LAYS = ("meld", "stage", "split", "take")


class Choice(Struct, frozen=True):
    offer: str  # with the cards, this is what the page sends back
    kind: Kind
    cards: Cards
    target: Target | None  # where the cards can be dropped to make it
    end: Literal["low", "high"] | None  # of a run
    label: Line
    detail: Line  # tells it from the others, where the label does not
    warning: Line  # a question to ask first


def choices(turn: TurnView, cards: Cards, _: Translator) -> tuple[Choice, ...]:
    """For the cards that were asked about. With none, each choice names its own."""
    return tuple(_choice(offer, turn, cards, _) for offer in turn.offers)


def _choice(offer: Offer, turn: TurnView, cards: Cards, _: Translator) -> Choice:
    kind, first = offer.kind, offer.moves[0] if offer.moves else None
    target: Target | None = None
    end: Literal["low", "high"] | None = None
    detail: Text = ()
    warning: Text = ()
    if kind == "add" and isinstance(first, Add):
        cards, target = offer.cards, first.number
        if turn.drafted.board.melds[target - 1].start is not None and len(offer.moves) == 1:
            end = "low" if first.low else "high"
    elif first and kind in ("discard", "ask_discard"):
        cards, target = first.spent, "pile"
        if kind == "ask_discard" and not turn.closes(offer):
            warning = discard_warning(cards[0], cards[:1], _)
        kind = "discard"
    elif kind in _LAYS:
        # Before the draw, the pile's top card has been picked for them.
        target = "pile" if len(turn.picked) > len(cards) else "new"
    if kind in (*_LAYS, "add"):
        detail = joined(" / ", parts_of(offer, turn))
    elif kind == "idea" or (first and kind == "ready_take" and len(first.spent) > 5):
        detail = orders_text(offer.moves, _)
    text = label(offer, turn, _, brief=kind in ("meld", "add", "split"))
    if detail and as_plain(detail) in as_plain(text):
        detail = ()
    return Choice(
        offer.name, kind, cards, target, end, as_line(text), as_line(detail), as_line(warning)
    )
