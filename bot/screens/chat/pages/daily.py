"""The one message of the day's deal: its Play button, and the results so far."""

from datetime import UTC, datetime

from bot.screens.audience import Audience
from bot.screens.chat.callback_data import DailyTap
from bot.screens.chat.names import seat_names
from bot.screens.chat.pages.standings import place_mark
from bot.screens.chat.screen import Screen, button, compose, escape
from bot.screens.wording.daily import streak_text
from bot.screens.wording.names import tidy
from bot.screens.wording.phrases import signed
from bot.table.feedback import Say
from bot.table.people import Key, Options
from bot.table.stats.rankings import Ranking
from bot.table.zones import city

MOST_LISTED = 30


def ranking_page(ranking: Ranking, audience: Audience) -> Screen:
    _, home, reader = audience.translator, ranking.home, audience.reader
    alone = reader == home and audience.private
    day = _.date(datetime.fromordinal(ranking.day).replace(tzinfo=UTC), "MMMd")
    if alone:
        # Translators: the day's deal of one person, which is not that of any of their groups.
        title = _("📅 <b>Your own deal of the day</b> · {day}", day=day)
    else:
        # Translators: one hand a day, with the same cards for everyone. {day} is a date: "15 Jan".
        title = _("📅 <b>The day's deal</b> · {day}", day=day)
    where = escape(tidy(audience.title, 32)) if audience.private and not alone else ""
    played = any(placing.person == reader for placing in ranking.placings)
    if ranking.withdrawn:
        about = _(Say.DEAL_WITHDRAWN.value)
    elif alone:
        about = _("One hand, one try. Can you beat the hard computer on the same cards?")
    else:
        about = _("One hand against computers, in private. The same cards for all, and one try.")
    streak = 0 if played else ranking.streaks.get(Key(reader or 0), 0)
    ends = _("A new deal at midnight. Time zone: {city}.", city=city(ranking.zone, _.language))
    if ranking.zone == Options().zone:
        ends = _("A new deal at midnight UTC. /timezone changes that.")
    text = compose(
        [title, where, about],
        # Translators: the heading over the day's results, which may be negative.
        [_("<b>Lead over the other side</b>"), *_results(ranking, audience)],
        [streak_text(streak, _) if streak > 1 else "", f"<i>{ends}</i>"],
    )
    play = button(_("Play"), DailyTap(home, "play"), "success")
    mornings = (
        # Translators: a button. The bot stops posting the day's deal each morning.
        button(_("🔕 Stop posting it"), DailyTap(home, "stop"))
        if ranking.mornings
        # Translators: a button. The bot will post the day's deal in this chat each morning.
        else button(_("🔔 Post each morning"), DailyTap(home, "post"))
    )
    # Translators: a button. It shows the reader's personal deal of the day, not their circle's.
    own = [button(_("My own deal"), DailyTap(home, "own"))] * (audience.private and not alone)
    rows = [[play] * (not (played or ranking.withdrawn)), [mornings], own]
    return Screen(text, [row for row in rows if row])


def _results(ranking: Ranking, audience: Audience) -> list[str]:
    """Each lead over the other side, with hard's where it falls among them."""
    _, placings = audience.translator, ranking.placings
    shown = placings[:MOST_LISTED]
    lines = []
    for each, name in zip(shown, seat_names([p.person for p in shown], audience), strict=True):
        mark = place_mark(sum(other.lead > each.lead for other in placings), medals=True)
        streak = f" · 🔥{each.streak}" if each.streak > 1 else ""
        lines.append(f"{mark} {name}: <b>{signed(each.lead)}</b>{streak}")
    # Translators: among the results, what the level "hard" made of the same cards, such as +45.
    hard = _("🤖 The hard computer: <b>{lead}</b>", lead=signed(ranking.hard))
    lines.insert(sum(each.lead >= ranking.hard for each in shown), hard)
    if more := len(placings) - len(shown):
        lines.append(_.ngettext("…and {n} more player", "…and {n} more players", more))
    return lines
