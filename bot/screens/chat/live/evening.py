"""An evening's one live message: its sign-ups, and then its standings and tables."""

from collections.abc import Iterator

from bot.screens.audience import Audience
from bot.screens.chat.callback_data import JoinTap, MyHandTap
from bot.screens.chat.commands import command_buttons
from bot.screens.chat.names import html_sides, place, seat_names
from bot.screens.chat.screen import (
    Button,
    Keyboard,
    Paragraph,
    Screen,
    Shortenable,
    button,
    compose,
    escape,
    time_tag,
)
from bot.screens.links import app_link, watch_start
from bot.screens.wording.evening import format_text, moment_text
from bot.screens.wording.names import SHORT_NAME, plain_names
from bot.screens.wording.phrases import after_text, signed
from bot.screens.wording.text import Time
from bot.table.people import MINUTE
from bot.table.views import (
    BREAK,
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    TIME_LIMITS,
    Evening,
    TableView,
    victory_points,
)


def evening_screen(view: TableView, evening: Evening, audience: Audience) -> Screen:
    _ = audience.translator
    where = place(view, audience) if audience.private else ""
    if not evening.seatings:
        return _sign_ups(view, evening, where, audience)
    number = len(evening.seatings)
    # Translators: an evening is a tournament, and each round seats its players anew.
    title = _("🏆 <b>Round {n} of {rounds}</b>", n=number, rounds=evening.rounds)
    seated = {who for seating in evening.seatings[-1] for who in seating.who}
    late = seat_names([person for person in view.queue if person not in seated], audience)
    # Translators: {names} came late, and will have a seat in the next round.
    waiting = _("⏳ From the next round: {names}", names=_.listed(late)) if late else ""
    text = compose(
        [where, title, _clock_line(view, evening, audience)],
        _table_lines(evening, audience),
        standings_lines(evening, audience),
        [waiting],
    )
    own = _to_own_table(view, audience) if evening.open_tables else []
    rows = [own, _seating_row(view, audience, joinable=number < evening.rounds)]
    return Screen(text, [row for row in rows if row])


def _sign_ups(view: TableView, evening: Evening, where: str, audience: Audience) -> Screen:
    _, names = audience.translator, seat_names(view.queue, audience)
    when = time_tag(Time(evening.begins, moment_text(evening.begins, view.options, _)))
    # Translators: {when} is "in 2 hours", as the reader's app writes it, or a date and a time.
    begins = [_("Start: {when}", when=when)]
    # Translators: an "evening" is a tournament for a group, at any time of day.
    title = _("🏆 <b>An evening of Rhum</b>")
    about = [
        _("A tournament at several tables, with a new partner each round."),
        _("Each table splits 20 victory points by its score. Whoever collects the most wins."),
        _.ngettext(
            "A round lasts at most {n} minute.",
            "A round lasts at most {n} minutes.",
            TIME_LIMITS[evening.hands] // MINUTE,
        ),
    ]
    few = _.ngettext(
        "With fewer than {n} player, it becomes an ordinary lobby.",
        "With fewer than {n} players, it becomes an ordinary lobby.",
        FEWEST_ENTRANTS,
    )
    # Translators: it moves the start. Keep the example as it is.
    notes = [_("For another time, send /evening 21:00."), *[few] * (len(names) < FEWEST_ENTRANTS)]
    if not evening.near:
        begins.append(escape(moment_text(evening.begins, view.options, _, offset=True)))
        notes.append(_("Until the evening, no other game can open here. /daily still works."))
    # Translators: {most} is the most people who can sign up.
    count = _("<b>Signed up: {n} of {most}</b>", n=len(names), most=MOST_ENTRANTS)
    text = compose([where, title, *begins], [count, _.listed(names)], [" ".join(about)], notes)
    label = f"{format_text(evening.rounds, evening.hands, _)} ↻"
    rows: Keyboard = [
        command_buttons("deal", view, _, "primary"),
        [key._replace(text=label) for key in command_buttons("format", view, _)],
        _seating_row(view, audience, joinable=True),
    ]
    return Screen(text, [row for row in rows if row], loud=True)


def _to_own_table(view: TableView, audience: Audience) -> list[Button]:
    """Both name the evening, which leads each player to their own table."""
    _ = audience.translator
    row = [button(_("My hand"), MyHandTap(view.id), "primary")]
    if audience.live_table and audience.main_app and not audience.private:
        link = app_link(audience.bot, watch_start(view.id, audience.invite))
        row.insert(0, Button(_("🃏 My table"), url=link, style="success"))
    return row


def _seating_row(view: TableView, audience: Audience, joinable: bool) -> list[Button]:
    _ = audience.translator
    offered = joinable and audience.reader not in view.queue and len(view.queue) < MOST_ENTRANTS
    return [button(_("Join"), JoinTap(view.id), "success")] * offered + command_buttons(
        "leave", view, _
    )


def _clock_line(view: TableView, evening: Evening, audience: Audience) -> str:
    _, moment = audience.translator, round(audience.epoch + (view.deadline or 0))
    if not evening.open_tables:
        when = time_tag(Time(moment, after_text(BREAK, _)))
        # Translators: {when} is a whole phrase: "in 40 seconds", or "after 1 minute".
        return _("The next round begins {when}.", when=when)
    when = time_tag(Time(moment, after_text(TIME_LIMITS[evening.hands], _)))
    # Translators: {when} is a whole phrase: "in 12 minutes", or "after 25 minutes".
    return _("⏱ Time is up {when}. The computer then finishes any table still playing.", when=when)


def _table_lines(evening: Evening, audience: Audience) -> Iterator[str]:
    for number, seating in enumerate(evening.seatings[-1], 1):
        seats = zip(seating.who, plain_names(seating.who, audience, SHORT_NAME), strict=True)
        names = [escape(name) if who > 0 else "🤖" for who, name in seats]
        (first, second), result = html_sides(names), "–"
        if seating.totals:
            lead = seating.totals[0] - seating.totals[1]
            points = (victory_points(gap, evening.hands) for gap in (lead, -lead))
            result = "<b>{}–{}</b>".format(*points)
        yield f"{'✅' if seating.totals else '▶️'} {number}. {first} {result} {second}"


def standings_lines(evening: Evening, audience: Audience) -> Paragraph:
    """The last places are the first to give way in a message that is too long."""
    _, standings = audience.translator, evening.standings()
    names = seat_names([standing.person for standing in standings], audience)
    lines = [
        Shortenable(f"{s.place}. {name} <b>{s.points}</b> ({signed(s.difference)})", len(names) - n)
        for n, (s, name) in enumerate(zip(standings, names, strict=True))
    ]
    # Translators: the heading over a tournament's standings, such as "1. Anna 20 (+590)".
    return [_("<b>Victory points</b> (score difference)"), *lines] if lines else []
