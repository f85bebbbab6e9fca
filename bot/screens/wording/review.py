"""A hand's review, in a player's words. `names` are by seat."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from bot.computer.review import MOMENTS, BestMove, Deal, Mistake, Review, facts
from bot.i18n.translator import Translator
from bot.rhum.cards import POINTS, Cards, is_red_three, is_wild, points
from bot.rhum.moves import Add, Lay, Moves, Take
from bot.rhum.search import worth
from bot.rhum.view import View
from bot.screens.wording.phrases import figure, move_text, plan_text, row
from bot.screens.wording.text import Bold, Text, as_plain, fill, joined, utf16_length

LONGEST = 600  # a caption that leaves its picture in sight on a phone
_MOST_CARDS = 6  # named in a reason


class _Line(NamedTuple):
    """A line that gives way to its short form when there is no room. Low ranks give way first."""

    full: Text
    short: Text
    rank: int = 0


def _fitted(*paragraphs: Sequence[_Line], room: int = LONGEST) -> Text:
    for rank in sorted({0, *(line.rank for lines in paragraphs for line in lines)}):
        forms = ([line.short if line.rank <= rank else line.full for line in p] for p in paragraphs)
        text = joined("\n\n", (joined("\n", lines) for lines in forms))
        if utf16_length(as_plain(text)) <= room:
            break
    return text


def summary_text(review: Review, _: Translator) -> Text:
    lines = [_Line(text, text) for text in (fill(_lost(review, _)), _deal(review.deal, _))]
    return _fitted(lines, _best(review.best, _) if review.best else [])


def moment_text(moment: Mistake, names: Sequence[str], _: Translator) -> Text:
    return (Bold((moment_title(moment, _),)), "\n", *moment_body(moment, names, _))


def moment_body(moment: Mistake, names: Sequence[str], _: Translator) -> Text:
    better = (
        _("Better by **{points}** points: {moves}.")
        if moment.exact
        else _("Better by about **{points}** points: {moves}.")
    )
    first, *others = reason_lines(moment, names, _)
    return _fitted(
        [
            _with_moves(_("You played: {moves}."), moment.played, moment.view, 1, _),
            _with_moves(better, moment.better, moment.view, 2, _, points=moment.points),
        ],
        [_Line(first, first), *(_Line(text, (), 6 - i) for i, text in enumerate(others))],
        room=LONGEST - utf16_length(moment_title(moment, _)) - 1,
    )


def reason_lines(moment: Mistake, names: Sequence[str], _: Translator) -> list[Text]:
    """Why a move was a mistake, and then what came of it."""
    lines = [_reason(reason, names, _) for reason in moment.reasons]
    if moment.outcome:
        lines.append(_outcome(moment.outcome, names, _))
    return lines or [(_("No single fact explains it: this is the computer's estimate."),)]


def moment_title(moment: Mistake, _: Translator) -> str:
    match moment.kind:
        case "pile":
            both_take = all(isinstance(moves[0], Take) for moves in (moment.played, moment.better))
            about = _("how to take the pile") if both_take else _("take or draw")
        case "laying":
            about = _("what to lay")
        case "close":
            about = _("the close")
        case "discard":
            about = _("the discard")
        case _:
            assert_never(moment.kind)
    return _("Turn {n}: {about}", n=moment.turn, about=about)


def _lost(review: Review, _: Translator) -> str:
    if not review.turns:
        return _("You played no turn in this hand.")
    if not review.mistakes:
        return _("**Nothing to improve:** no move was clearly better than yours.")
    lost = _.ngettext(
        "You lost about **{points}** points, in {n} decision.",
        "You lost about **{points}** points, in {n} decisions.",
        review.mistakes,
        points=review.lost,
    )
    if review.repeats:
        lost += " " + _("A chance that you missed more than once counts once.")
    if review.mistakes > MOMENTS:
        lost += " " + _("The three costliest are shown.")
    return lost


def _deal(deal: Deal, _: Translator) -> Text:
    share = deal.percentile
    if deal.verdict == "good":
        text = _("A good deal: better than about {share}% of deals.", share=share)
    elif deal.verdict == "poor":
        text = _("A poor deal: worse than about {share}% of deals.", share=100 - share)
    else:
        text = _("An average deal: better than about {share}% of deals.", share=share)
    if prizes := _prizes(deal.cards):
        return (text, " ", *fill(_("You were dealt {cards}."), cards=_some(prizes)))
    return (text, " ", _("You were dealt no wild and no red three."))


def _best(best: BestMove, _: Translator) -> list[_Line]:
    why = (
        _("That was about {points} points better than: {moves}.")
        if best.instead
        else _("It laid {points} points.")
    )
    return [
        _with_moves(
            _("**Your best move**, turn {n}: {moves}."), best.played, best.view, 1, _, n=best.turn
        ),
        _with_moves(why, best.instead, best.view, 1, _, points=best.points),
    ]


def _with_moves(
    template: str, moves: Moves, view: View, rank: int, _: Translator, **values: int
) -> _Line:
    """A line with the moves in full if there is room, and otherwise by their points."""
    brief = [move_text(move, _) for move in moves if not isinstance(move, Take | Lay | Add)]
    if laid := worth(moves):
        if isinstance(moves[0], Take):
            brief.insert(0, (_("take the pile and lay {points} points", points=laid),))
        else:
            brief.insert(0, (_("lay {points} points", points=laid),))
    full = plan_text(moves, view, _)
    short = min(full, joined(", ", brief), key=lambda text: len(as_plain(text)))
    return _Line(fill(template, moves=full, **values), fill(template, moves=short, **values), rank)


def _reason(reason: facts.Reason, names: Sequence[str], _: Translator) -> Text:
    match reason:
        case facts.PilePassed(pile):
            return fill(_("You could have taken {pile}."), pile=_pile(pile, _))
        case facts.PileTaken(pile):
            return fill(_("You gave up a card from the stock for {pile}."), pile=_pile(pile, _))
        case facts.Unlaid(cards):
            return fill(
                _("Your move left {cards} unlaid, worth {points}."),
                cards=_some(cards),
                points=points(cards),
            )
        case facts.Spent(cards) if all(map(is_wild, cards)):
            return fill(
                _("You spent {cards}: a wild in hand can still win a pile."), cards=_some(cards)
            )
        case facts.Spent(cards):
            return fill(_("You laid {cards}, which the better move does not."), cards=_some(cards))
        case facts.FewLeft(held):
            return (
                _.ngettext(
                    "That left you only {n} card with which to take a pile.",
                    "That left you only {n} cards with which to take a pile.",
                    held,
                ),
            )
        case facts.NoRoom(card):
            return fill(
                _("The better move leaves a place in your melds for {card}, worth 100."),
                card=(card,),
            )
        case facts.CouldClose(bonus, held) if len(names) == 2:
            return (
                _.ngettext(
                    "You could have closed, for a bonus of {bonus}, with {n} card in your rival's "
                    "hand.",
                    "You could have closed, for a bonus of {bonus}, with {n} cards in your rival's "
                    "hand.",
                    held,
                    bonus=bonus,
                ),
            )
        case facts.CouldClose(bonus, held):
            return (
                _.ngettext(
                    "You could have closed, for a bonus of {bonus}, with {n} card in your rivals' "
                    "hands.",
                    "You could have closed, for a bonus of {bonus}, with {n} cards in your rivals' "
                    "hands.",
                    held,
                    bonus=bonus,
                ),
            )
        case facts.ClosedEarly(stock, held, None):
            template = (
                _("You closed early. Cards left: {stock} in the stock, {held} with your rival.")
                if len(names) == 2
                else _(
                    "You closed early. Cards left: {stock} in the stock, {held} with your rivals."
                )
            )
            return fill(template, stock=stock, held=held)
        case facts.ClosedEarly(stock, held, partner):
            return fill(
                _(
                    "You closed early. Cards left: {stock} in the stock, {held} with your rivals, "
                    "and {partner} with your partner, which count against you."
                ),
                stock=stock,
                held=held,
                partner=str(partner),
            )
        case facts.Race(ours, theirs, target):
            template = (
                _(
                    "Counting the melds on the table, you had {ours} and your rival {theirs}, in a "
                    "match to {target}."
                )
                if len(names) == 2
                else _(
                    "Counting the melds on the table, you had {ours} and your best rival {theirs}, "
                    "in a match to {target}."
                )
            )
            return fill(template, ours=figure(ours), theirs=figure(theirs), target=target)
        case facts.Threat(seat, held):
            return (
                _.ngettext(
                    "{name} had only {n} card left.",
                    "{name} had only {n} cards left.",
                    held,
                    name=names[seat],
                ),
            )
        case facts.Thrown(card) if is_wild(card):
            return fill(_("You threw away {card}, a wild."), card=(card,))
        case facts.Thrown(card):
            return fill(_("You threw away {card}, a red three worth 100."), card=(card,))
        case facts.Fed(seat, pile, ()):
            return fill(
                _("With {card} on top, {name} needed no other card to take {pile}."),
                card=(pile[-1],),
                name=names[seat],
                pile=_pile(pile, _),
            )
        case facts.Fed(seat, pile, picked):
            return fill(
                _("{name} had picked up {cards}, so your {card} offered {pile}."),
                name=names[seat],
                cards=_some(picked),
                card=(pile[-1],),
                pile=_pile(pile, _),
            )
        case facts.Risked(seat, pile, picked):
            name, card = names[seat], pile[-1]
            risk = fill(
                _("Your {card} risked giving {name} {pile}."),
                card=(card,),
                name=name,
                pile=_pile(pile, _),
            )
            seen = fill(_("{name} had picked up {cards}."), name=name, cards=_some(picked))
            return (*risk, " ", *seen) if picked else risk
        case facts.Bait(card, unseen):
            template = _.ngettext(
                "{n} red three that goes with {card} was still unaccounted for.",
                "{n} red threes that go with {card} were still unaccounted for.",
                unseen,
                card="{card}",
            )
            return fill(template, card=(card,))
        case facts.Unwanted(seat, card):
            return fill(
                _("{name} had already discarded a card of the same rank as {card}."),
                name=names[seat],
                card=(card,),
            )
        case facts.Parted(card, company):
            return fill(
                _("You gave up {card}, which could have gone in a meld with your {cards}."),
                card=(card,),
                cards=_some(company),
            )
        case facts.OneShort(card, other):
            return fill(
                _("You gave up {card}, which with your {other} was one card short of a meld."),
                card=(card,),
                other=(other,),
            )
        case facts.Loose(card):
            return fill(
                _("{card} went with nothing that you held, so you could spare it."), card=(card,)
            )


def _outcome(outcome: facts.Outcome, names: Sequence[str], _: Translator) -> Text:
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
    return (text, " (", *_some(prizes), ")") if (prizes := _prizes(pile)) else (text,)


def _prizes(cards: Cards) -> Cards:
    return tuple(card for card in cards if is_wild(card) or is_red_three(card))


def _some(cards: Cards) -> Text:
    """A few cards, or of many those worth most."""
    if len(cards) <= _MOST_CARDS:
        return row(cards)
    return (*row(sorted(cards, key=POINTS.__getitem__, reverse=True)[:_MOST_CARDS]), " …")
