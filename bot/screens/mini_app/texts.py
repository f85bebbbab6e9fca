"""What the live table shows only when asked: a hand's history, its review, and the rules."""

from typing import Literal

from msgspec import Struct

from bot.computer.review import Review
from bot.screens.audience import Audience
from bot.screens.text.names import plain_names
from bot.screens.text.review import moment_body, moment_title, summary_text
from bot.screens.text.rules import rule_sections
from bot.screens.text.text import Line, as_line
from bot.screens.text.turns import turn_lines
from bot.table.views import FinishedHandView, TableView

Topic = Literal["history", "rules"]


class Section(Struct, frozen=True):
    title: str
    text: Line
    turn: int | None  # of a review's moment, at which to step in


def history(hand: TableView | FinishedHandView, audience: Audience) -> tuple[Line, ...]:
    _, names = audience.translator, plain_names(hand.who, audience)
    if hand.course is None:
        return ((_("There are no moves to show."),),)
    return tuple(as_line(line.full) for line in turn_lines(hand.course, hand.who, names, _))


def rules(view: TableView, audience: Audience) -> tuple[Section, ...]:
    sections = rule_sections(view.options.rules, audience.translator)
    return tuple(Section(title, as_line(text), None) for title, text in sections)


def review(review: Review, hand: FinishedHandView, audience: Audience) -> tuple[Section, ...]:
    _, names = audience.translator, plain_names(hand.who, audience)
    moments = (
        Section(moment_title(moment, _), as_line(moment_body(moment, names, _)), moment.turn)
        for moment in review.moments
    )
    return (Section("", as_line(summary_text(review, _)), None), *moments)
