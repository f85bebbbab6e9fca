"""The notices that a table or the service sends. They cannot draw themselves, as pages do."""

from typing import assert_never, cast

from bot import owners
from bot.chat.rendering.replies import Reader
from bot.screens.admin import announcements, door, incidents
from bot.screens.chat.pages import evening as evening_pages
from bot.screens.chat.pages import events as event_pages
from bot.screens.chat.pages import help as help_pages
from bot.screens.chat.pages import questions
from bot.screens.chat.pages.daily import ranking_page
from bot.screens.chat.pages.settings import nights_question
from bot.screens.chat.pages.sheet import sheet
from bot.screens.chat.screen import Screen, about_circle, escape
from bot.screens.wording.phrases import feedback_text
from bot.service.admin.controls import Controls
from bot.service.delivery.inbox import Origin
from bot.table import events
from bot.table.people import Person
from bot.table.state import Table
from bot.table.views import finished_view, scored_view, view_for


async def at_table(unknown: events.AtTable, table: Table, reader: Reader) -> Screen | None:
    # Cast to the union, so that mypy objects to an event that has no wording.
    notice = cast(events.TableNotice, unknown)
    view = view_for(table, None)
    named = [getattr(notice, field, 0) for field in ("who", "instead_of")]
    audience = await reader.audiences.at(
        reader.chat, table, (*named, *getattr(notice, "winners", ()))
    )
    match notice:
        case events.HandScored():
            hand = await reader.service.history.hand(table.id, notice.hand)
            return sheet(notice, view, finished_view(table, notice.hand, hand), audience)
        case events.EveningNear():
            return evening_pages.reminder(view, audience)
        case events.Ended() if view.evening:
            return evening_pages.podium(view, view.evening, audience)
        case events.Ended():
            stored = await reader.service.history.hands(table.id) if notice.how == "won" else []
            return event_pages.ended(notice, view, list(map(scored_view, stored)), audience)
        case events.Queued():
            return questions.queued(notice.gave_way, view, audience)
        case events.DealAsked():
            return questions.whom_to_play(view, audience)
        case events.SeatOffered():
            return questions.seat_offer(view, audience)
        case events.SaidAt():
            return event_pages.said_at(view, notice.feedback, audience)
        case events.BallotBox():
            return questions.ballot_box(notice, view, audience)
        case events.LobbyOpened():
            call = event_pages.lobby_opened(view, table.invite, audience)
            return about_circle(table.home, call) if call and table.kind.chatless else call
    return event_pages.event(notice, view, audience)


async def from_service(unknown: events.Notice, reader: Reader) -> Screen | None:
    service, _ = reader.service, reader.translator
    match notice := cast(owners.ServiceNotice, unknown):
        case events.Said():
            return Screen(
                escape("\n".join(feedback_text(feedback, _) for feedback in notice.lines))
            )
        case events.AskAboutNights():
            return nights_question(reader.home.options, await reader.in_home())
        case events.DayRanked():
            return await _ranking(notice, reader)
        case owners.Announcement():
            return help_pages.announcement(notice.text, _)._replace(loud=not notice.at_night)
        case owners.Admitted():
            return help_pages.admitted(notice.start, reader.audience)
        case owners.Alert():
            # An incident whose start could not be sent while it lasted is told once, as over.
            late = notice.trouble.ended is None and notice.trouble not in service.incidents.recent
            told = not late and await service.owners.may_read(reader.chat.key)
            return incidents.alert(notice.trouble, reader.as_owner.translator) if told else None
        case owners.Request():
            card = await (await controls_of(reader)).chat(notice.chat_id)
            waits = card and card.entry.verdict == "asked"
            return (
                door.chat(card, service.door.access, reader.as_owner.audience, True)
                if card and waits
                else None
            )
        case owners.Preview():
            controls, owner = await controls_of(reader), reader.chat
            text = dict(owner.drafts).get(notice.message) if isinstance(owner, Person) else None
            count = len(await controls.tables_in_play())
            _ = reader.as_owner.translator
            return announcements.preview(notice.message, text, count, _) if text else None
        case _:
            assert_never(notice)


async def _ranking(notice: events.DayRanked, reader: Reader) -> Screen | None:
    service, chat = reader.service, reader.chat
    home = await service.profiles.get(notice.home)
    if not home or home.excludes(chat.key):
        return None
    if (ranking := await service.daily.ranking(home, notice.day)) is None:
        return None
    careers, people = (
        await service.history.careers_in(home.key),
        [p.person for p in ranking.placings],
    )
    return ranking_page(
        ranking, await reader.audiences.among(chat, home.key, careers, sorted(people))
    )


async def controls_of(reader: Reader) -> Controls:
    """Check that the reader is still an owner, since a page may wait long in the outbox."""
    return await Controls.of(reader.service, reader.chat.key, Origin(reader.chat.key))
