"""What the chat and the live table say of an evening."""

from babel.dates import get_datetime_format, get_timezone_gmt

from bot.i18n.translator import Translator
from bot.screens.audience import Audience
from bot.screens.wording.text import Text, fill, joined
from bot.table.nights import local
from bot.table.people import Options
from bot.table.views import Round, TableView, victory_points


def format_text(rounds: int, hands: int, _: Translator) -> str:
    lengths = (
        _.ngettext("{n} round", "{n} rounds", rounds),
        # Translators: on a button, after "3 rounds ·": the hands in each round.
        _.ngettext("{n} hand each", "{n} hands each", hands),
    )
    return " · ".join(lengths)


def round_text(place: Round, _: Translator) -> str:
    # Translators: in an evening, which is a tournament. {table} is a table's number.
    return _(
        "Round {n} of {rounds} · table {table}", n=place.number, rounds=place.of, table=place.table
    )


def moment_text(moment: float, options: Options, _: Translator, offset: bool = False) -> str:
    """A day and a time of day in a home's zone."""
    when, pattern = local(options, moment), str(get_datetime_format("short", _.locale))
    text = pattern.replace("'", "").format(_.date(when, "Hm"), _.date(when, "MMMEd"))
    return f"{text} ({get_timezone_gmt(when, locale=_.locale)})" if offset else text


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
        then = _("The final standings come in the chat when every table has finished.")
    # Translators: how a tournament's table splits its 20 points, the winners' share first.
    split = fill(_("Victory points: **{won}–{lost}**"), won=won, lost=lost)
    return joined("\n", (split, (then,)))
