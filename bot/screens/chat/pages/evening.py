"""An evening's other messages: the question of when, the call, the reminder and the podium."""

from collections.abc import Sequence
from functools import partial

from bot.screens.audience import Audience
from bot.screens.chat.callback_data import CancelTap, EveningTap
from bot.screens.chat.live.evening import standings_lines
from bot.screens.chat.names import marks_line, place, seat_names
from bot.screens.chat.screen import (
    CAPTION_LIMIT,
    TEXT_LIMIT,
    Picture,
    Screen,
    button,
    compose,
    time_tag,
)
from bot.screens.pictures import Medallist, as_drawn, draw_podium
from bot.screens.wording.evening import moment_text
from bot.screens.wording.names import plain_names
from bot.screens.wording.text import Time
from bot.table.people import Options
from bot.table.views import Evening, TableView
from bot.table.zones import city


def which_time(moments: Sequence[int], doubt: str, options: Options, audience: Audience) -> Screen:
    _, offsets = audience.translator, doubt == "repeated" or len(moments) > 1
    if doubt == "past":
        text = _("That time has passed. When should the evening begin?")
    elif doubt == "skipped":
        text = _("The clocks go forward that night, and skip that time. When should it begin?")
    else:
        text = _("The clocks go back that night, so that time comes twice. Which do you mean?")
    rows = [
        [button(moment_text(moment, options, _, offsets), EveningTap(moment))] for moment in moments
    ]
    zone = _("Time zone: {city}. /timezone changes that.", city=city(options.zone, _.language))
    # Translators: a button that answers "When should the evening begin?".
    last = [button(_("Now"), EveningTap()), button(_("Cancel"), CancelTap())]
    return Screen(compose([text, zone]), [*rows, last])


def reminder(view: TableView, audience: Audience) -> Screen | None:
    if (evening := view.evening) is None or evening.seatings or view.phase == "over":
        return None
    _ = audience.translator
    when = time_tag(Time(evening.begins, moment_text(evening.begins, view.options, _)))
    where = place(view, audience) if audience.private else ""
    # Translators: {when} is "in 15 minutes", as the reader's app writes it, or a date and a time.
    text = _("🏆 The evening begins soon: {when}.", when=when)
    hint = _("If you cannot come, send /leave.") if audience.private else _("/join signs you up.")
    return Screen(compose([where, text, hint]), loud=True)


def podium(view: TableView, evening: Evening, audience: Audience) -> Screen:
    _, standings = audience.translator, evening.standings()
    where = place(view, audience) if audience.private else ""
    if not standings:
        return Screen(compose([where, _("The evening is called off.")]))
    winners = seat_names([s.person for s in standings if s.place == 1], audience)
    if len(winners) == 1:
        title = _("🏆 <b>{name} wins the evening!</b>", name=winners[0])
    else:
        # Translators: {names} is two or more people who are level: "Anna and Bruno".
        title = _("🏆 <b>{names} win the evening!</b>", names=_.listed(winners))
    played, picture, marks = len(evening.seatings), None, ""
    early = _("The evening ended after round {n} of {rounds}.", n=played, rounds=evening.rounds)
    if audience.pictures:
        best = [standing.person for standing in standings[:3]]
        names = zip(as_drawn(plain_names(best, audience)), standings, strict=False)
        three = tuple(Medallist(name, s.place, s.points) for name, s in names)
        picture = Picture((view.id, three), partial(draw_podium, three, audience.bot), slow=True)
        marks = marks_line(best, audience)
    text = compose(
        [where, title, early if played < evening.rounds else "", marks],
        standings_lines(evening, audience),
        limit=CAPTION_LIMIT if picture else TEXT_LIMIT,
    )
    return Screen(text, picture=picture, loud=True)
