"""A review's lessons in words. `names` are by seat.

They speak of the position in the present, as a puzzle does: a past tense has a gender in some
languages.
"""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from bot.computer.review import facts
from bot.computer.review.reasons import is_prize
from bot.i18n.translator import Translator
from bot.rhum.cards import POINTS, Cards, is_red_three, is_wild, points
from bot.screens.wording.phrases import row
from bot.screens.wording.text import Text, fill

_MOST_CARDS = 6  # named in a sentence


class Lesson(NamedTuple):
    advice: str
    why: Text
    held: Cards = ()  # the cards to mark in the hand
    piled: Cards | None = None  # and in the pile, if the lesson is about it


def lesson_words(fact: facts.Reason, names: Sequence[str], _: Translator) -> Lesson:
    match fact:
        case facts.Opening(need):
            why = _.ngettext(
                "The better move lays the {n} point that you need to open.",
                "The better move lays the {n} points that you need to open.",
                need,
            )
            return Lesson(_("Open when you can"), (why,))
        case facts.Prizes(cards):
            # Translators: {cards} is one or more wilds or red threes, drawn as cards.
            why = _("You can take the pile, and it holds {cards}.")
            return Lesson(_("Look what is in the pile"), fill(why, cards=some(cards)), piled=cards)
        case facts.PilePassed(pile):
            # Translators: {points} is what all its cards are worth, as a bare number.
            why = _.ngettext(
                "You can take a pile of {n} card, worth {points}.",
                "You can take a pile of {n} cards, worth {points}.",
                len(pile),
                points=points(pile),
            )
            return Lesson(_take_the_pile(_), (why,), piled=_prizes(pile))
        case facts.Completed(card, company):
            # Translators: {card} is one card and {cards} two, drawn as cards.
            why = _("The pile's top card, {card}, makes a meld with {cards} from your hand.")
            text = fill(why, card=(card,), cards=some(company))
            return Lesson(_take_the_pile(_), text, company, (card,))
        case facts.PileTaken(pile):
            # Translators: {points} is what all its cards are worth, as a bare number.
            why = _.ngettext(
                "The pile has only {n} card, worth {points}. Drawing from the stock is better.",
                "The pile has only {n} cards, worth {points}. Drawing from the stock is better.",
                len(pile),
                points=points(pile),
            )
            return Lesson(_("Wait for a bigger pile"), (why,))
        case facts.Unlaid(cards) if all(map(is_red_three, cards)):
            # Translators: {cards} is one or more red threes, drawn as cards.
            why = _("You can lay {cards}. A red three scores 100 laid, and costs 100 in hand.")
            return Lesson(_("Lay your red threes"), fill(why, cards=some(cards)), cards)
        case facts.Unlaid(cards):
            # Translators: {cards} is one or more cards, drawn as cards.
            why = _.ngettext(
                "You can also lay {cards}, for {n} point.",
                "You can also lay {cards}, for {n} points.",
                points(cards),
                cards="{cards}",
            )
            return Lesson(_("Lay what you can"), fill(why, cards=some(cards)), cards)
        case facts.Spent(cards):
            # Translators: {cards} is one or more wilds, drawn as cards.
            why = _("Your move uses up {cards}. A wild kept in hand can win a pile later.")
            return Lesson(_("Save your wilds"), fill(why, cards=some(cards)), cards)
        case facts.FewLeft(held):
            why = _.ngettext(
                "Your move leaves you only {n} card with which to take a pile.",
                "Your move leaves you only {n} cards with which to take a pile.",
                held,
            )
            return Lesson(_("Keep some cards back"), (why,))
        case facts.NoRoom(card):
            # Translators: {card} is a red three that has yet to appear, drawn as a card.
            why = _("The better move leaves a place in your melds for {card}, worth 100.")
            return Lesson(_("Leave room for a red three"), fill(why, card=(card,)))
        case facts.CouldClose(bonus, held):
            # Translators: {bonus} is in points, as a bare number.
            why = _.ngettext(
                "You can close, for a bonus of {bonus}, and catch {n} card in rival hands.",
                "You can close, for a bonus of {bonus}, and catch {n} cards in rival hands.",
                held,
                bonus=bonus,
            )
            # Translators: a lesson's title. To close is to end the hand by playing one's last card.
            return Lesson(_("Close when you can"), (why,))
        case facts.ClosedEarly(held):
            why = _.ngettext(
                "Your partner still holds {n} card. If you close, it counts against your side.",
                "Your partner still holds {n} cards. If you close, they count against your side.",
                held,
            )
            return Lesson(_("Wait for your partner"), (why,))
        case facts.Threat(seat, held, cards):
            # Translators: {name} is a rival. {cards} is one or more cards, drawn as cards.
            why = _.ngettext(
                "{name} has only {n} card left. A close would catch you holding {cards}.",
                "{name} has only {n} cards left. A close would catch you holding {cards}.",
                held,
                name="{name}",
                cards="{cards}",
            )
            text = fill(why, name=names[seat], cards=some(cards))
            return Lesson(_("Get rid of costly cards in time"), text, cards)
        case facts.Thrown(card) if is_wild(card):
            why = _("{card} is wild: it can stand for any card that you lack.")
            # Translators: a lesson's title, for someone who discarded one.
            return Lesson(_("Hold on to your wilds"), fill(why, card=(card,)), (card,))
        case facts.Thrown(card):
            why = _("{card} is worth 100 to whoever lays it.")
            # Translators: a lesson's title, for someone who discarded one.
            return Lesson(_("Hold on to your red threes"), fill(why, card=(card,)), (card,))
        case facts.Fed() | facts.Risked():
            # Translators: a lesson's title: beware of what your discard offers the next player.
            advice = _("Watch the next player")
            return Lesson(advice, _offer(fact, names, _), fact.pile[-1:], _prizes(fact.pile[:-1]))
        case facts.Parted(card, company):
            # Translators: {card} is one card and {cards} two, drawn as cards.
            why = _("Your discard, {card}, makes a meld with {cards} from your hand.")
            text = fill(why, card=(card,), cards=some(company))
            return Lesson(_("Keep cards that go together"), text, (card, *company))
        case facts.OneShort(card, other):
            # Translators: each placeholder is one card, drawn as a card.
            why = _(
                "Your discard, {card}, and {other} from your hand are one card short of a meld."
            )
            text = fill(why, card=(card,), other=(other,))
            return Lesson(_("Keep cards that go together"), text, (card, other))
        case _:
            assert_never(fact)


def _take_the_pile(_: Translator) -> str:
    # Translators: a lesson's title, as advice.
    return _("Do not pass up the pile")


def _offer(fact: facts.Fed | facts.Risked, names: Sequence[str], _: Translator) -> Text:
    if isinstance(fact, facts.Fed) and fact.picked:
        # Translators: {cards} is one or more cards that this rival picked up face up.
        why = _("{name} is known to hold {cards}, and can take the pile if you discard {card}.")
    elif isinstance(fact, facts.Fed):
        # Translators: {card} is the reader's discard, drawn as a card. {name} is a rival.
        why = _("{card} makes a meld with cards in the pile, so {name} can take them all.")
    elif fact.picked:
        # Translators: {cards} is one or more cards that this rival picked up face up.
        why = _("{name} is known to hold {cards}, and may take the pile if you discard {card}.")
    else:
        why = _("If you discard {card}, {name} has a better chance to take the pile.")
    # Translators: the pile that a rival may take. {points} is its worth, as a bare number.
    stake = _.ngettext(
        "At stake: {n} card, worth {points}.",
        "At stake: {n} cards, worth {points}.",
        len(fact.pile),
        points=points(fact.pile),
    )
    offer = fill(why, name=names[fact.seat], cards=some(fact.picked), card=fact.pile[-1:])
    return (*offer, " ", stake)


def outcome_text(outcome: facts.Outcome, names: Sequence[str], _: Translator) -> Text:
    match outcome:
        case facts.TakenBy(seat, size):
            # Translators: what really happened after the move. The present tense needs no gender.
            text = _.ngettext(
                "What follows: {name} takes a pile of {n} card.",
                "What follows: {name} takes a pile of {n} cards.",
                size,
                name=names[seat],
            )
        case facts.Caught(None, left):
            text = _.ngettext(
                "What follows: the stock runs out, and you still hold {n} point.",
                "What follows: the stock runs out, and you still hold {n} points.",
                left,
            )
        case facts.Caught(int(closer), left):
            text = _.ngettext(
                "What follows: {name} closes, and you still hold {n} point.",
                "What follows: {name} closes, and you still hold {n} points.",
                left,
                name=names[closer],
            )
    return (text,)


def _prizes(pile: Cards) -> Cards:
    return tuple(filter(is_prize, pile))


def some(cards: Cards) -> Text:
    """A few cards, or of many those worth most."""
    if len(cards) <= _MOST_CARDS:
        return row(cards)
    return (*row(sorted(cards, key=POINTS.__getitem__, reverse=True)[:_MOST_CARDS]), " …")
