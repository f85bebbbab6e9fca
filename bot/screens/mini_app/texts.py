"""What the live table shows only when asked: a hand's history, and the rules."""

from typing import Literal

from bot.screens.pages.rules import rule_sections
from bot.screens.screen import Audience, plain
from bot.screens.text.names import plain_names
from bot.screens.text.turns import turn_lines
from bot.table.views import FinishedHandView, TableView

Topic = Literal["history", "rules"]


def history(hand: TableView | FinishedHandView, audience: Audience) -> list[str]:
    _, names = audience.translator, plain_names(hand.who, audience)
    if hand.course is None:
        return [_("There are no moves to show.")]
    return [line.full for line in turn_lines(hand.course, hand.who, names, _)]


def rules(view: TableView, audience: Audience) -> list[str]:
    return list(map(plain, rule_sections(view.options.rules, audience.translator)))
