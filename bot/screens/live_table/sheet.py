"""The end of a hand and of a match, as the live table is sent them."""

from collections.abc import Sequence

from msgspec import Struct

from bot.i18n.translator import Translator
from bot.rhum.cards import Cards, points
from bot.rhum.rules import CLOSE_IN_HAND_BONUS
from bot.screens.audience import Audience
from bot.screens.wording.explanations import explanation_text
from bot.screens.wording.feats import new_feats
from bot.screens.wording.names import minded_names, plain_names
from bot.screens.wording.phrases import in_order
from bot.screens.wording.status import comparison, ending_text
from bot.screens.wording.story import story
from bot.screens.wording.text import Line, as_line
from bot.table.views import FinishedHandView, TableView


class Score(Struct, frozen=True):
    name: str
    laid: int
    caught: int  # what the cards left cost, as a positive number
    bonus: int
    score: int
    left: Cards

    @classmethod
    def of(cls, name: str, laid: int, left: Cards, bonus: int) -> "Score":
        caught = points(left)
        return cls(name, laid, caught, bonus, laid - caught + bonus, in_order(left, "suit"))


class Remark(Struct, frozen=True):
    """A computer's word to its partner, on something that it did in the hand."""

    seat: int
    text: Line


class Sheet(Struct, frozen=True):
    hand: int
    ending: str
    closer: int | None
    in_hand: bool
    scores: tuple[Score, ...]
    gains: tuple[int, ...]  # by side. Empty in a replay
    remarks: tuple[Remark, ...]
    note: Line  # what a step did
    comparison: tuple[tuple[str, ...], ...]  # at the end of a rerun, or of the day's deal
    feats: tuple[Line, ...]


class Result(Struct, frozen=True):
    """A match that has been won."""

    winner: int  # a side
    story: tuple[Line, ...]


def sheet_of(view: TableView, hand: FinishedHandView, audience: Audience) -> Sheet:
    _, sheet = audience.translator, hand.sheet
    names = minded_names(plain_names(hand.who, audience), hand.minded)
    return Sheet(
        hand=view.hand_number - 1,
        ending=ending_text(hand, names, _),
        closer=sheet.closer,
        in_hand=sheet.bonus == CLOSE_IN_HAND_BONUS,
        scores=tuple(
            Score.of(name, sheet.laid[seat], sheet.left[seat], sheet.bonus_of(seat))
            for seat, name in enumerate(names)
        ),
        gains=view.the_match().hands[-1],
        remarks=_remarks(view, hand, _),
        note=(),
        comparison=tuple(comparison(view, _)),
        feats=tuple(map(as_line, new_feats(hand, audience))),
    )


def _remarks(view: TableView, hand: FinishedHandView, _: Translator) -> tuple[Remark, ...]:
    """From the reader's partner, unless the reader has taken the seat since that hand."""
    if view.seat is None or hand.who[view.seat] != view.who[view.seat]:
        return ()
    partners = (told for told in hand.explanations if told.seat == (view.seat + 2) % 4)
    return tuple(Remark(told.seat, as_line(explanation_text(told, _))) for told in partners)


def result_of(
    view: TableView, hands: Sequence[FinishedHandView], audience: Audience
) -> Result | None:
    if view.match is None or view.match.winner is None or view.kind.one_hand:
        return None
    return Result(view.match.winner, tuple(map(as_line, story(view, hands, audience))))
