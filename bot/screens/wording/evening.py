"""What the chat and the live table say of an evening."""

from babel.dates import format_datetime

from bot.i18n.translator import Translator
from bot.screens.audience import Audience
from bot.screens.wording.text import Text, fill, joined
from bot.table.nights import local
from bot.table.people import Options
from bot.table.views import Round, TableView, victory_points


def format_text(rounds: int, hands: int, _: Translator) -> str:
    lengths = (
        _.ngettext("{n} round", "{n} rounds", rounds),
        _.ngettext("{n} hand", "{n} hands", hands),
    )
    return " × ".join(lengths)


def round_text(place: Round, _: Translator) -> str:
    return _(
        "Round {n} of {rounds} · table {table}", n=place.number, rounds=place.of, table=place.table
    )


def moment_text(moment: float, options: Options, _: Translator, offset: bool = False) -> str:
    """A day and a time of day in a home's zone."""
    pattern = "EEE d MMM, HH:mm" + " (ZZZZ)" * offset
    return format_datetime(local(options, moment), pattern, locale=_.language)


def round_result(view: TableView, audience: Audience) -> Text:
    """How a round's table split its victory points, and what comes next. Empty for any other."""
    _, match = audience.translator, view.match
    if not (view.round and match and match.rules.hands and match.winner is not None):
        return ()
    gap = max(match.totals) - min(match.totals)
    won, lost = (victory_points(lead, match.rules.hands) for lead in (gap, -gap))
    if view.round.number < view.round.of:
        then = _("The next round begins when every table has finished.")
    else:
        then = _("The podium comes in the chat when every table has finished.")
    split = fill(_("Victory points: **{won}–{lost}**"), won=won, lost=lost)
    return joined("\n", (split, (then,)))
