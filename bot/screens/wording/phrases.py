"""Cards, melds, moves and remarks in words."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal

from bot.computer.levels import Level
from bot.i18n.translator import Translator
from bot.rhum.cards import (
    JOKER,
    NAMES,
    Card,
    Cards,
    is_red_three,
    is_wild,
    suit_of,
    without,
)
from bot.rhum.faults import N_
from bot.rhum.melds import judge_meld, stands_for
from bot.rhum.moves import Add, Discard, Draw, Lay, Move, Take
from bot.rhum.rules import Rules
from bot.rhum.view import Board, View
from bot.screens.wording.melds import to_this_meld
from bot.screens.wording.text import FACES, Text, as_plain, fill, joined
from bot.table.commands import Listed
from bot.table.feedback import Counted, Feedback
from bot.table.people import HOUR, MINUTE, HandOrder, Options
from bot.table.stats.seasons import is_year
from bot.table.zones import city

_HOLLOW = str.maketrans("♥♦", "♡♢")
# Faces for a hand, with a mark on wilds and red threes, which players tend to overlook.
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
# Translators: this and the next two are a computer's level, as in "Ada (easy)" and "Level: easy".
LEVEL_NAMES: dict[Level, str] = {"easy": N_("easy"), "normal": N_("normal"), "hard": N_("hard")}


def hollow(text: str) -> str:
    """A label with hollow red suits, which stay legible on a coloured button."""
    return text.translate(_HOLLOW)


def faces(cards: Iterable[Card]) -> str:
    return " ".join(map(FACES.__getitem__, cards))


def in_order(cards: Iterable[Card], order: HandOrder) -> Cards:
    """A hand in its player's order. Cards that they have not arranged come last."""
    if isinstance(order, tuple):
        cards = tuple(cards)
        return without(order, without(order, cards)) + in_order(without(cards, order), "suit")
    return tuple(sorted(cards, key=_PLACES[order].__getitem__))


def row(cards: Iterable[Card]) -> Text:
    return joined(" ", ((card,) for card in cards))


def meanings(cards: Cards, meant: Cards) -> list[Text]:
    """Each card of a run, with what it stands for if it is wild."""
    return [
        (card, "=", meaning) if is_wild(card) else (card,)
        for card, meaning in zip(cards, meant, strict=True)
    ]


def meld_cards(cards: Cards) -> list[Text]:
    """Each card of a meld, with what each wild in a run stands for."""
    start = judge_meld(cards, _ANY_MELD) if any(map(is_wild, cards)) else None
    if isinstance(start, int):
        return meanings(cards, stands_for(cards, start))
    return [(card,) for card in cards]


@lru_cache(maxsize=4096)  # each screen of a hand words the same melds again
def meld_text(cards: Cards) -> Text:
    return joined(" ", meld_cards(cards))


def by_its_ends(cards: Sequence[Text], most: int = 5) -> Text:
    """A long row of cards, shortened for a phone."""
    return joined(
        " ", cards if len(cards) <= most else (*cards[: min(2, most - 2)], ("…",), cards[-1])
    )


def melds_text(melds: Iterable[Cards]) -> Text:
    return joined(" / ", map(meld_text, melds))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def move_text(move: Move, _: Translator) -> Text:
    """A move as its player would type it. With no table at hand, a meld goes by its number."""
    match move:
        case Draw():
            # Translators: this and the next five are moves as a player would type them, listed
            # with commas. Use your language's typed words.
            return (_("draw two"),)
        case Take():
            return fill(_("take the pile with {melds}"), melds=melds_text(move.melds))
        case Lay():
            return fill(_("meld {melds}"), melds=melds_text(move.melds))
        case Add():
            # Translators: {n} is a meld's number, here and in the next.
            add = _("add {cards} at the low end of {n}") if move.low else _("add {cards} to {n}")
            return fill(add, cards=row(move.cards), n=move.number)
        case Discard():
            return fill(_("discard {card}"), card=(move.card,))


def moves_text(moves: Sequence[Move], _: Translator) -> Text:
    return joined(", ", (move_text(move, _) for move in moves))


def plan_text(moves: Sequence[Move], view: View, _: Translator, numbered: bool = False) -> Text:
    """Moves that can be made from this view, with each meld named by what it is."""
    if not any(isinstance(move, Add) for move in moves):
        return moves_text(moves, _)
    texts = []
    for move in moves:
        before, view = view, view.after(move)
        if isinstance(move, Add):
            cards = joined(" ", added_cards(before.board, view.board, move.number))
            to_meld = to_this_meld(before.board, move.number, _, numbered)
            # Translators: a suggested move, in a list: "add K♥ to the kings".
            texts.append(fill(_("add {cards} {to_meld}"), cards=cards, to_meld=to_meld))
        else:
            texts.append(move_text(move, _))
    return joined(", ", texts)


def added_cards(before: Board, after: Board, number: int) -> list[Text]:
    """The cards that one meld has gained, with what each wild stands for in a run."""
    old, new = before.melds[number - 1], after.melds[number - 1]
    if old.start is None or new.start is None:
        return [(card,) for card in new.cards[len(old.cards) :]]
    low, cards = old.start - new.start, meanings(new.cards, stands_for(new.cards, new.start))
    return cards[:low] + cards[low + len(old.cards) :]


def feedback_wording(feedback: Feedback, _: Translator) -> Text:
    if isinstance(text := feedback.template, Counted):
        return (_.ngettext(text, text.plural, int(feedback.values["limit"]), **feedback.values),)
    cards, moves = row(feedback.cards), moves_text(feedback.moves, _)
    return fill(_(text), cards=cards, moves=moves, **feedback.values)


def feedback_text(feedback: Feedback, _: Translator) -> str:
    """A feedback as plain text, as a toast shows it."""
    return as_plain(feedback_wording(feedback, _))


def discard_warning(card: Card, shown: Text, _: Translator) -> Text:
    if is_wild(card):
        warning = _("{card} is wild: it can stand for any card. Discard it all the same?")
    elif is_red_three(card):
        warning = _("{card} is a red three, worth 100 in a meld. Discard it all the same?")
    else:
        warning = _("{card} could be added to one of your melds. Discard it all the same?")
    return fill(warning, card=shown)


def _rounded(seconds: int) -> tuple[int, Literal["hour", "minute", "second"]]:
    if seconds >= HOUR - MINUTE:
        return round(seconds / HOUR), "hour"
    if seconds >= MINUTE - 5:
        return round(seconds / MINUTE), "minute"
    return seconds, "second"


def duration(seconds: int, _: Translator) -> str:
    return _.duration(*_rounded(seconds))


def after_text(seconds: int, _: Translator) -> str:
    """A whole phrase, since in many languages the preposition changes the unit's ending."""
    n, unit = _rounded(seconds)
    if unit == "hour":
        # Translators: fills {when}, as in "Anna deals after 30 seconds".
        return _.ngettext("after {n} hour", "after {n} hours", n)
    if unit == "minute":
        # Translators: fills {when}, as in "Anna deals after 30 seconds".
        return _.ngettext("after {n} minute", "after {n} minutes", n)
    # Translators: fills {when}, as in "Anna deals after 30 seconds".
    return _.ngettext("after {n} second", "after {n} seconds", n)


def clock_text(seconds: int, _: Translator) -> str:
    # Translators: turns have no time limit. On a button of up to 13 letters, and after a colon.
    return duration(seconds, _) if seconds else _("no clock")


def turn_time_text(seconds: int, _: Translator) -> str:
    # Translators: in a lobby. {time} is the limit for each turn: "5 minutes".
    return _("{time} a turn", time=duration(seconds, _)) if seconds else _("no clock")


def quiet_text(options: Options, _: Translator) -> str:
    where = city(options.zone, _.language)
    if options.quiet is None:
        return _("No quiet hours · time zone: {city}", city=where)
    dusk, dawn = options.quiet
    # Translators: {dusk} and {dawn} are hours, 0 to 23. The city's name cannot be declined.
    return _(
        "Quiet from {dusk}:00 to {dawn}:00, {city} time",
        dusk=dusk,
        dawn=dawn,
        city=where,
    )


def period_text(period: int, _: Translator) -> str:
    if is_year(period):
        return str(period)
    return _.date(datetime(*divmod(period, 100), 1, tzinfo=UTC), "yMMMM")


def command_label(listed: Listed, _: Translator) -> str:
    command = listed.command
    return clock_text(command.value, _) if command.name == "clock" else _(listed.label)
