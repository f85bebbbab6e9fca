"""Cards, melds, moves and remarks in words."""

from collections.abc import Iterable, Sequence
from datetime import date

from babel.dates import format_date

from bot.i18n.translator import Translator
from bot.rhum.cards import (
    JOKER,
    NAMES,
    RANK_NAMES,
    Card,
    Cards,
    is_red_three,
    is_wild,
    rank_of,
    suit_of,
    without,
)
from bot.rhum.melds import judge_meld, stands_for
from bot.rhum.moves import Add, Discard, Draw, Lay, Move, Take
from bot.rhum.rules import Rules
from bot.table.people import HOUR, MINUTE, HandOrder, Options
from bot.table.remarks import Remark
from bot.table.seasons import is_year
from bot.table.zones import city

# Android draws the four solid suits as emoji, in their own colours. The black ones vanish on a dark
# theme, and the red ones on coloured buttons. Hollow suits take the colour of the text around them.
_SUITS = "♤♥♦♧"
_HOLLOW = str.maketrans("♥♦", "♡♢")
FACES = {
    card: "🃏" if card == JOKER else RANK_NAMES[rank_of(card)] + _SUITS[suit_of(card)]
    for card in NAMES
}
# In a hand, where players forget what these cards are.
MARKED = {
    card: face + ("💯" if is_red_three(card) else "★" if is_wild(card) and card != JOKER else "")
    for card, face in FACES.items()
}
# Wilds go last.
_PLACES = {
    "rank": {card: (int(is_wild(card)), card) for card in NAMES},
    "suit": {card: (4 if is_wild(card) else suit_of(card), card) for card in NAMES},
}
_ANY_MELD = Rules(wilds="any")


def hollow(text: str) -> str:
    """For a coloured button."""
    return text.translate(_HOLLOW)


def faces(cards: Iterable[Card]) -> str:
    return " ".join(map(FACES.__getitem__, cards))


def in_order(cards: Iterable[Card], order: HandOrder) -> Cards:
    """Cards that their player has not arranged come last."""
    if isinstance(order, tuple):
        cards = tuple(cards)
        return without(order, without(order, cards)) + in_order(without(cards, order), "suit")
    return tuple(sorted(cards, key=_PLACES[order].__getitem__))


def with_meanings(cards: Cards, meanings: Cards) -> str:
    return " ".join(
        f"{FACES[card]}={FACES[meaning]}" if is_wild(card) else FACES[card]
        for card, meaning in zip(cards, meanings, strict=True)
    )


def meld_text(cards: Cards) -> str:
    """A meld, with what each wild in a run stands for."""
    start = judge_meld(cards, _ANY_MELD) if any(map(is_wild, cards)) else None
    return (
        with_meanings(cards, stands_for(cards, start)) if isinstance(start, int) else faces(cards)
    )


def by_its_ends(cards: str, most: int = 5) -> str:
    """A long row of cards, shortened for a phone."""
    words = cards.split()
    return cards if len(words) <= most else " ".join((*words[: min(2, most - 2)], "…", words[-1]))


def melds_text(melds: Iterable[Cards]) -> str:
    return " / ".join(map(meld_text, melds))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def order_text(move: Move, _: Translator) -> str:
    """A move as its player would ask for it."""
    match move:
        case Draw():
            return _("draw two")
        case Take():
            return _("take the pile with {melds}", melds=melds_text(move.melds))
        case Lay():
            return _("meld {melds}", melds=melds_text(move.melds))
        case Add(low=True):
            return _("add {cards} at the low end of {n}", cards=faces(move.cards), n=move.number)
        case Add():
            return _("add {cards} to {n}", cards=faces(move.cards), n=move.number)
        case Discard():
            return _("discard {card}", card=FACES[move.card])


def orders_text(moves: Sequence[Move], _: Translator) -> str:
    return ", ".join(order_text(move, _) for move in moves)


def remark_text(remark: Remark, _: Translator) -> str:
    """Plain text, not HTML."""
    cards, moves = faces(remark.cards), orders_text(remark.moves, _)
    return _(remark.template, cards=cards, moves=moves, **remark.values)


def discard_warning(card: Card, shown: str, _: Translator) -> str:
    if is_wild(card):
        return _("{card} is wild: it can stand for any card. Discard it all the same?", card=shown)
    if is_red_three(card):
        return _("{card} is a red three, worth 100 in a meld. Discard it all the same?", card=shown)
    return _("{card} could be added to one of your melds. Discard it all the same?", card=shown)


def duration(seconds: int, _: Translator) -> str:
    if seconds >= HOUR - MINUTE:
        return _.ngettext("{n} hour", "{n} hours", round(seconds / HOUR))
    if seconds >= MINUTE - 5:
        return _.ngettext("{n} minute", "{n} minutes", round(seconds / MINUTE))
    return _.ngettext("{n} second", "{n} seconds", seconds)


def clock_text(seconds: int, _: Translator) -> str:
    return duration(seconds, _) if seconds else _("no clock")


def quiet_text(options: Options, _: Translator) -> str:
    where = city(options.zone, _.language)
    if options.quiet is None:
        return _("No quiet hours · time zone: {city}", city=where)
    dusk, dawn = options.quiet
    return _(
        "Quiet from {dusk}:00 to {dawn}:00, {city} time",
        dusk=dusk,
        dawn=dawn,
        city=where,
    )


def period_text(period: int, _: Translator) -> str:
    if is_year(period):
        return str(period)
    return format_date(date(*divmod(period, 100), 1), "LLLL y", _.language)
