"""A hand's review as pages: the best move, then a lesson for each moment. `names` are by seat."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from bot.computer.review import BestMove, Deal, Mistake, Review, facts
from bot.computer.review.reasons import is_prize
from bot.i18n.translator import Translator
from bot.rhum.cards import POINTS, Cards, is_red_three, is_wild, points
from bot.screens.wording.card_rows import CardRow, groups_of, marking
from bot.screens.wording.phrases import in_order, row
from bot.screens.wording.text import Text, fill, joined
from bot.table.views import Retry

_MOST_CARDS = 6  # named in a sentence


class Page(NamedTuple):
    title: str
    text: Text  # read before the cards
    rows: tuple[CardRow, ...]
    note: Text  # and after them
    turn: int  # at which to step into the hand


def pages(review: Review, names: Sequence[str], _: Translator) -> list[Page]:
    return [_first_page(review, _), *(_moment(moment, names, _) for moment in review.moments)]


def _first_page(review: Review, _: Translator) -> Page:
    note = joined("\n", (_deal(review.deal, _) if review.deal else (), (_ahead(review, _),)))
    if best := review.best:
        played = CardRow(_("You played"), "better", tuple(groups_of(best.view, best.played, _)))
        rows = (
            (played,) if best.view.board.drawn else (_pile_row(best.view.board.pile, (), _), played)
        )
        return Page(_("Your best move, turn {n}", n=best.turn), _praise(best, _), rows, note, 0)
    dealt = (_hand_row(review.deal.cards, (), _),) if review.deal else ()
    return Page(_("The deal") if dealt else "", (), dealt, note, 0)


def _praise(best: BestMove, _: Translator) -> Text:
    if not best.instead:
        return fill(_("It laid **{points}** points."), points=best.points)
    if best.view.board.drawn:
        template = _("It gained about **{points}** points on simply laying all that you could.")
    elif best.played[0].spent:
        template = _("Taking the pile gained about **{points}** points on drawing.")
    else:
        template = _("Leaving the pile gained about **{points}** points on taking it.")
    return fill(template, points=roughly(best.points))


def _ahead(review: Review, _: Translator) -> str:
    if not review.turns:
        return _("You played no turn in this hand.")
    if not review.mistakes:
        return _("Well played: no move was clearly better than yours.")
    if not review.moments:
        return _("This hand has no plain lesson for you.")
    return _.ngettext(
        "{n} moment is worth another look.",
        "{n} moments are worth another look.",
        len(review.moments),
    )


def _deal(deal: Deal, _: Translator) -> Text:
    share = deal.percentile
    if deal.verdict == "good":
        return (_("A good deal: better than about {share}% of deals.", share=share),)
    if deal.verdict == "poor":
        return (_("A poor deal: worse than about {share}% of deals.", share=100 - share),)
    return (_("An average deal: better than about {share}% of deals.", share=share),)


def roughly(estimate: int) -> int:
    return max(10, round(estimate, -1))


def _hand_row(cards: Cards, named: Cards, _: Translator) -> CardRow:
    return CardRow(_("Your cards"), "given", (marking(in_order(cards, "suit"), named),))


def _pile_row(pile: Cards, named: Cards, _: Translator) -> CardRow:
    return CardRow(_("The pile"), "given", (marking(pile, named),))


def _moment(moment: Mistake, names: Sequence[str], _: Translator) -> Page:
    assert moment.lesson is not None
    view, lesson = moment.view, lesson_words(moment.lesson, names, _)
    rows = [_hand_row(view.cards, lesson.held, _)]
    if view.board.pile and (not view.board.drawn or lesson.piled is not None):
        rows.append(_pile_row(view.board.pile, lesson.piled or (), _))
    played, better = (groups_of(view, moves, _) for moves in (moment.played, moment.better))
    same = [group for group in played if group in better and len(group.cards) > 1]
    if view.board.drawn and len(same) < min(len(played), len(better)):
        for group in same:
            if group in better:
                played.remove(group)
                better.remove(group)
    else:
        same = []
    gain = (
        _("Better, by {points} points", points=moment.points)
        if moment.exact
        else _("Better, by about {points} points", points=roughly(moment.points))
    )
    rows += [
        CardRow(_("You played"), "played", tuple(played)),
        CardRow(gain, "better", tuple(better)),
    ]
    notes = (
        (_("Melds that both moves lay are left out."),) if same else (),
        outcome_text(moment.outcome, names, _) if moment.outcome else (),
    )
    title = _("Turn {n}: {about}", n=moment.turn, about=lesson.advice)
    return Page(title, lesson.why, tuple(rows), joined("\n", notes), moment.turn)


class Lesson(NamedTuple):
    advice: str
    why: Text
    held: Cards = ()  # the cards to mark in the hand
    piled: Cards | None = None  # and in the pile, if the lesson is about it


def lesson_words(fact: facts.Reason, names: Sequence[str], _: Translator) -> Lesson:
    match fact:
        case facts.Opening(need):
            why = _("The better move makes the {need} that you needed to open.")
            return Lesson(_("open when you can"), fill(why, need=need))
        case facts.Prizes(cards):
            why = _("The pile held {cards}, and you could take it.")
            return Lesson(_("look what is in the pile"), fill(why, cards=_some(cards)), piled=cards)
        case facts.PilePassed(pile):
            why = _("You could have taken {pile}.")
            return Lesson(_("take the pile"), fill(why, pile=_pile(pile, _)))
        case facts.Completed(card, company):
            why = _("{card}, on top of the pile, made a meld with your {cards}.")
            text = fill(why, card=(card,), cards=_some(company))
            return Lesson(_("take the pile"), text, company, (card,))
        case facts.PileTaken(pile):
            why = _("You gave up a card from the stock for {pile}.")
            return Lesson(_("wait for a bigger pile"), fill(why, pile=_pile(pile, _)))
        case facts.Unlaid(cards) if all(map(is_red_three, cards)):
            why = _("You could lay {cards}. A red three scores 100 laid, and costs 100 in hand.")
            return Lesson(_("lay your red threes"), fill(why, cards=_some(cards)), cards)
        case facts.Unlaid(cards):
            why = _("You could also lay {cards}, worth {points}.")
            text = fill(why, cards=_some(cards), points=points(cards))
            return Lesson(_("lay what you can"), text, cards)
        case facts.Spent(cards):
            why = _("You spent {cards}: a wild in hand can still win a pile.")
            return Lesson(_("save your wilds"), fill(why, cards=_some(cards)), cards)
        case facts.FewLeft(held):
            why = _.ngettext(
                "That left you only {n} card with which to take a pile.",
                "That left you only {n} cards with which to take a pile.",
                held,
            )
            return Lesson(_("keep some cards back"), (why,))
        case facts.NoRoom(card):
            why = _("The better move leaves a place in your melds for {card}, worth 100.")
            return Lesson(_("leave room for a red three"), fill(why, card=(card,)))
        case facts.CouldClose(bonus, held):
            why = _.ngettext(
                "You could close, for a bonus of {bonus}, and catch {n} card in rival hands.",
                "You could close, for a bonus of {bonus}, and catch {n} cards in rival hands.",
                held,
                bonus=bonus,
            )
            return Lesson(_("close when you can"), (why,))
        case facts.ClosedEarly(held):
            why = _.ngettext(
                "Your partner still held {n} card, and your close made it count against you.",
                "Your partner still held {n} cards, and your close made them count against you.",
                held,
            )
            return Lesson(_("wait for your partner"), (why,))
        case facts.Threat(seat, held, cards):
            why = _.ngettext(
                "{name} had only {n} card left, and a close would catch you with {cards}.",
                "{name} had only {n} cards left, and a close would catch you with {cards}.",
                held,
                name="{name}",
                cards="{cards}",
            )
            text = fill(why, name=names[seat], cards=_some(cards))
            return Lesson(_("shed points in time"), text, cards)
        case facts.Thrown(card) if is_wild(card):
            why = _("{card} is wild: it can stand for any card that you lack.")
            return Lesson(_("hold on to your wilds"), fill(why, card=(card,)), (card,))
        case facts.Thrown(card):
            why = _("{card} is worth 100 to whoever lays it.")
            return Lesson(_("hold on to your red threes"), fill(why, card=(card,)), (card,))
        case facts.Fed() | facts.Risked():
            return Lesson(_("mind the next player"), _offer(fact, names, _), fact.pile[-1:], ())
        case facts.Parted(card, company):
            why = _("You gave up {card}, which could have gone in a meld with your {cards}.")
            text = fill(why, card=(card,), cards=_some(company))
            return Lesson(_("keep cards that go together"), text, (card, *company))
        case facts.OneShort(card, other):
            why = _("You gave up {card}, which with your {other} was one card short of a meld.")
            text = fill(why, card=(card,), other=(other,))
            return Lesson(_("keep cards that go together"), text, (card, other))
        case _:
            assert_never(fact)


def _offer(fact: facts.Fed | facts.Risked, names: Sequence[str], _: Translator) -> Text:
    if isinstance(fact, facts.Fed) and fact.picked:
        why = _("{name} had picked up {cards}, so your {card} offered {pile}.")
    elif isinstance(fact, facts.Fed):
        why = _("With {card} on top, {name} needed no other card to take {pile}.")
    elif fact.picked:
        why = _("{name} had picked up {cards}, so your {card} risked giving away {pile}.")
    else:
        why = _("Your {card} risked giving {name} {pile}.")
    pile, card = _pile(fact.pile, _), fact.pile[-1:]
    return fill(why, name=names[fact.seat], cards=_some(fact.picked), card=card, pile=pile)


def retry_text(retry: Retry, _: Translator) -> Text:
    """The verdict on a move that was tried."""
    if retry.short is None:
        return (_("No move was tried."),)
    if not retry.short:
        return fill(_("✅ **That's it!** No move is clearly better."))
    template = _("**Not quite.** There is a move that is better by about {points} points.")
    return fill(template, points=roughly(retry.short))


def outcome_text(outcome: facts.Outcome, names: Sequence[str], _: Translator) -> Text:
    match outcome:
        case facts.TakenBy(seat, size):
            return fill(_("Then {name} took the pile ({n})."), name=names[seat], n=size)
        case facts.Caught(closer, left):
            if closer is None:
                return fill(
                    _("Then the stock ran out, with {points} points in your hand."), points=left
                )
            return fill(
                _("Then {name} closed, with {points} points in your hand."),
                name=names[closer],
                points=left,
            )


def _pile(pile: Cards, _: Translator) -> Text:
    text = _.ngettext(
        "a pile of {n} card, worth {points}",
        "a pile of {n} cards, worth {points}",
        len(pile),
        points=points(pile),
    )
    return (
        (text, " (", *_some(prizes), ")") if (prizes := tuple(filter(is_prize, pile))) else (text,)
    )


def _some(cards: Cards) -> Text:
    """A few cards, or of many those worth most."""
    if len(cards) <= _MOST_CARDS:
        return row(cards)
    return (*row(sorted(cards, key=POINTS.__getitem__, reverse=True)[:_MOST_CARDS]), " …")
