"""Opening tables and taking seats, whether by command, button or link."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from bot.chat.visit import Visit
from bot.screens.events import join_start
from bot.table import lesson, lobby
from bot.table.actions import Abandon, Join
from bot.table.notices import Invitation, Letter, LobbyOpened, Page, Repost, Said, Seated
from bot.table.people import Group, Person
from bot.table.remarks import Refused, Remark, Say
from bot.table.seats import seats_for
from bot.table.state import Table
from bot.table.step import Step


async def new_game(visit: Visit) -> None:
    if isinstance(visit.chat, Person):
        await practice(visit)
        return
    opener = visit.sender

    def seat_opener(step: Step) -> None:
        if opener and opener.reachable:
            lobby.join(step, opener.key)

    table = await _open_lobby(visit, visit.chat, seat_opener)
    if table and opener and opener.reachable:
        await _offer_lesson(visit)
    elif table and opener:
        visit.url = visit.link(join_start(table))


async def rematch(visit: Visit, old: Table) -> None:
    home, latest = (
        await visit.service.chats.get(old.home),
        await visit.service.tables.latest(old.home),
    )
    if latest and latest.phase == "lobby" and visit.by in latest.people:
        raise Refused(Say.AWAIT_DEAL)
    if old.phase != "over" or home is None or latest != old:
        raise Refused(Say.OUT_OF_DATE)
    if not home.reachable:
        raise Refused(Say.GROUP_GONE)
    departed = home.departed if isinstance(home, Group) else ()
    staying = [
        seat.person
        for seat in old.seats
        if seat.person not in departed
        and (seat.attended or (seat.person == visit.by and not seat.open))
    ]
    if visit.private and visit.by not in staying:
        raise Refused(Say.NOT_SEATED)
    profiles = [await visit.service.chats.get(person) for person in staying if person]
    reachable = {profile.key for profile in profiles if profile and profile.reachable}

    def seat_them_again(step: Step) -> None:
        step.set(thread=old.thread)
        for seat in old.seats:
            if seat.person is None:
                step.table = lobby.seated(step.table, None, seat.level)
            elif seat.person in reachable:
                step.table = lobby.seated(step.table, seat.person)
        for person in () if old.practice else step.table.people:
            step.whisper(person, Seated(step.table.id))

    if isinstance(home, Group):
        await _open_lobby(visit, home, seat_them_again)
    else:
        await visit.service.tables.open(home, visit.origin, seat_them_again)


async def _open_lobby(visit: Visit, group: Group, seat: Callable[[Step], None]) -> Table | None:
    def set_up(step: Step) -> None:
        seat(step)
        waiting = (person for person in group.waiting if person not in step.table.people)
        step.letters += [Letter(person, LobbyOpened(step.table.id)) for person in waiting]

    chats = visit.service.chats
    if group.language is None and visit.sender:
        group = await chats.set(group, language=visit.words.language)
    try:
        table = await visit.service.tables.open(group, visit.origin, set_up)
    except Refused as refusal:
        if refusal.say is not Say.LOBBY_OPEN or not visit.origin.spoken:
            raise
        await visit.reply(Said((refusal.remark,)), Repost((await visit.table()).id))
        return None
    if group.waiting or group.departed:
        await chats.set(group, waiting=(), departed=())
    return table


async def _clear_practice(visit: Visit) -> None:
    table = await visit.service.tables.current(visit.by)
    if table and (table.lesson or table.phase == "lobby"):
        await visit.service.tables.act(table.id, Abandon())


async def practice(visit: Visit) -> None:
    def set_up(step: Step) -> None:
        step.table = lobby.filled(lobby.seated(step.table, visit.by))

    await _clear_practice(visit)
    await _offer_lesson(visit)
    await visit.service.tables.open(visit.person, visit.origin, set_up)


async def guided_hand(visit: Visit) -> None:
    if not visit.private:
        raise Refused(Say.NOT_YOURS)
    await _clear_practice(visit)
    await visit.service.chats.set(visit.person, taught=True)
    await visit.service.tables.open(visit.person, visit.origin, lesson.begin)


async def _offer_lesson(visit: Visit) -> None:
    if not visit.person.taught:
        offer = [Letter(visit.by, Page("lesson"), asker=visit.by)]
        await visit.service.chats.change(visit.person, lambda p: replace(p, taught=True), offer)


async def join(visit: Visit, table: Table, seat: int | None = None) -> None:
    if visit.sender is None:
        await visit.reply(Invitation(table.id, Remark.of(Say.ANONYMOUS_JOIN)))
        return
    newcomer = table.playing and visit.by not in table.people
    if newcomer and seat is None and not visit.private and len(seats_for(table, visit.by)) > 1:
        await visit.reply(Invitation(table.id))
    elif visit.sender.reachable or table.phase == "over":
        await visit.act(table.id, Join(visit.by, seat))
        await _offer_lesson(visit)
    elif visit.origin.spoken:
        await visit.reply(Invitation(table.id))
    else:
        visit.url = visit.link(join_start(table, seat))


async def join_by_link(visit: Visit, words: list[str]) -> None:
    table_id, invite, seat = [*words, "", "", ""][:3]
    tables = await visit.service.tables.readable([table_id])
    if (
        not tables
        or tables[0].phase == "over"
        or not secrets.compare_digest(tables[0].invite, invite)
    ):
        raise Refused(Say.BAD_LINK)
    await join(visit, tables[0], int(seat) if seat in ("0", "1", "2", "3") else None)


async def notify(visit: Visit) -> None:
    if not isinstance(visit.chat, Group):
        raise Refused(Say.GROUP_ONLY)
    person = visit.by
    answer = Said((Remark.of(Say.WILL_NOTIFY),)) if visit.person.reachable else Page("start_first")
    await visit.service.chats.change(
        visit.chat,
        lambda group: replace(group, waiting=tuple(dict.fromkeys((*group.waiting, person)))),
        [visit.origin.reply(answer)],
        visit.origin,
    )
