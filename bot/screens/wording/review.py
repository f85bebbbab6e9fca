"""A hand's review as pages: the best move, then a lesson for each moment. `names` are by seat."""

from collections.abc import Sequence
from itertools import compress
from typing import Literal, NamedTuple

from bot.computer.review import BestMove, Deal, Mistake, Review
from bot.i18n.translator import Translator
from bot.rhum.cards import Cards
from bot.screens.wording.card_rows import CardRow, Group, groups_of, marking
from bot.screens.wording.lessons import lesson_words, outcome_text, some
from bot.screens.wording.phrases import in_order
from bot.screens.wording.text import Text, fill, joined
from bot.table.views import Retry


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
        rows = [] if best.view.board.drawn else [_pile_row(best.view.board.pile, (), _)]
        rows.append(_played_row("better", groups_of(best.view, best.played, _), _))
        return Page(_title(_("Your best move"), best, _), _praise(best, _), tuple(rows), note, 0)
    dealt = (_hand_row(review.deal.cards, (), _),) if review.deal else ()
    return Page(_("The deal") if dealt else "", (), dealt, note, 0)


def _title(about: str, move: BestMove | Mistake, _: Translator) -> str:
    own_turn = (move.turn - 1) // len(move.view.board.seats) + 1
    # Translators: after a lesson's title. It counts the reader's own turns: "your 4th turn".
    return " · ".join((about, _("your turn {n}", n=own_turn)))


def _praise(best: BestMove, _: Translator) -> Text:
    gain = roughly(best.points)
    if not best.instead:
        # Translators: "it" is the reader's best move, which is drawn below.
        text = _.ngettext("It lays **{n}** point.", "It lays **{n}** points.", best.points)
    elif best.view.board.drawn:
        # Translators: "it" is the reader's best move, which is drawn below.
        text = _.ngettext(
            "It is about **{n}** point better than simply laying all that you can.",
            "It is about **{n}** points better than simply laying all that you can.",
            gain,
        )
    elif best.played[0].spent:
        text = _.ngettext(
            "Taking the pile here is about **{n}** point better than drawing two.",
            "Taking the pile here is about **{n}** points better than drawing two.",
            gain,
        )
    else:
        text = _.ngettext(
            "Drawing two here is about **{n}** point better than taking the pile.",
            "Drawing two here is about **{n}** points better than taking the pile.",
            gain,
        )
    return fill(text)


def _ahead(review: Review, _: Translator) -> str:
    if not review.turns:
        return _("You had no turn in this hand.")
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
        # Translators: a "deal" here is the 15 cards that the reader was dealt.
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


def _played_row(look: Literal["played", "better"], groups: list[Group], _: Translator) -> CardRow:
    # Translators: in a review, the heading over the move that the reader made.
    return CardRow(_.pgettext("review", "Your move"), look, tuple(groups))


def _moment(moment: Mistake, names: Sequence[str], _: Translator) -> Page:
    assert moment.lesson is not None
    view, lesson = moment.view, lesson_words(moment.lesson, names, _)
    rows = [_hand_row(view.cards, lesson.held, _)]
    if view.board.pile and (not view.board.drawn or lesson.piled is not None):
        rows.append(_pile_row(view.board.pile, lesson.piled or (), _))
    played, better = (groups_of(view, moves, _) for moves in (moment.played, moment.better))
    shared = _take_out_shared(played, better) if view.board.drawn else ()
    rows += [_played_row("played", played, _), CardRow(_gain(moment, _), "better", tuple(better))]
    # Translators: the two moves are drawn above, without these cards, which are the same in each.
    also = _("Both moves also lay {cards}.")
    notes = (
        fill(also, cards=some(shared)) if shared else (),
        outcome_text(moment.outcome, names, _) if moment.outcome else (),
    )
    title = _title(lesson.advice, moment, _)
    return Page(title, lesson.why, tuple(rows), joined("\n", notes), moment.turn)


def _take_out_shared(played: list[Group], better: list[Group]) -> Cards:
    """Remove the melds that both moves lay, unless one would have nothing left. Gives the cards."""
    same = [group for group in played if group in better and len(group.cards) > 1]
    if len(same) >= min(len(played), len(better)):
        return ()
    shared: Cards = ()
    for group in same:
        if group in better:
            played.remove(group)
            better.remove(group)
            shared += tuple(compress(group.cards, group.marked)) or group.cards
    return shared


def _gain(moment: Mistake, _: Translator) -> str:
    if moment.exact:
        # Translators: the heading over the better move.
        return _.ngettext("Better, by {n} point", "Better, by {n} points", moment.points)
    # Translators: the heading over the better move.
    return _.ngettext(
        "Better, by about {n} point", "Better, by about {n} points", roughly(moment.points)
    )


def retry_text(retry: Retry, _: Translator) -> Text:
    """The verdict on a move that was tried."""
    if retry.short is None:
        return (_("No move was tried."),)
    if not retry.short:
        return fill(_("✅ **That's it!** No move is clearly better."))
    text = _.ngettext(
        "**Not quite.** Another move is about {n} point better.",
        "**Not quite.** Another move is about {n} points better.",
        roughly(retry.short),
    )
    return fill(text)
