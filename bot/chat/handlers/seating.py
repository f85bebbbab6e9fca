"""Opening tables and taking seats, whether by command, button or link."""

import secrets
from collections.abc import Callable

from msgspec.structs import replace

from bot.chat.handlers.context import Context
from bot.screens.pages.events import join_start
from bot.table import lesson, lobby
from bot.table.actions import Abandon, Join
from bot.table.notices import Invitation, Letter, LobbyOpened, Page, Repost, Said, Seated
from bot.table.people import Group, Person
from bot.table.remarks import Refused, Remark, Say
from bot.table.seats import seats_for
from bot.table.state import Table
from bot.table.step import Step


async def new_game(context: Context) -> None:
    if isinstance(context.chat, Person):
        await practice(context)
        return
    opener = context.sender

    def seat_opener(step: Step) -> None:
        if opener and opener.reachable:
            lobby.join(step, opener.key)

    table = await _open_lobby(context, context.chat, seat_opener)
    if table and opener and opener.reachable:
        await _offer_lesson(context)
    elif table and opener:
        context.url = context.link(join_start(table))


async def rematch(context: Context, old: Table) -> None:
    home, latest = (
        await context.service.profiles.get(old.home),
        await context.service.tables.latest(old.home),
    )
    if latest and latest.phase == "lobby" and context.by in latest.people:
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
        and (seat.attended or (seat.person == context.by and not seat.open))
    ]
    if context.private and context.by not in staying:
        raise Refused(Say.NOT_SEATED)
    profiles = [await context.service.profiles.get(person) for person in staying if person]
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
        await _open_lobby(context, home, seat_them_again)
    else:
        await context.service.tables.open(home, context.origin, seat_them_again)


async def _open_lobby(context: Context, group: Group, seat: Callable[[Step], None]) -> Table | None:
    def set_up(step: Step) -> None:
        seat(step)
        waiting = (person for person in group.waiting if person not in step.table.people)
        step.letters += [Letter(person, LobbyOpened(step.table.id)) for person in waiting]

    profiles = context.service.profiles
    if group.language is None and context.sender:
        group = await profiles.set(group, language=context.translator.language)
    try:
        table = await context.service.tables.open(group, context.origin, set_up)
    except Refused as refusal:
        if refusal.say is not Say.LOBBY_OPEN or not context.origin.spoken:
            raise
        await context.reply(Said((refusal.remark,)), Repost((await context.table()).id))
        return None
    if group.waiting or group.departed:
        await profiles.set(group, waiting=(), departed=())
    return table


async def _clear_practice(context: Context) -> None:
    table = await context.service.tables.current(context.by)
    if table and (table.lesson or table.phase == "lobby"):
        await context.service.tables.act(table.id, Abandon())


async def practice(context: Context) -> None:
    def set_up(step: Step) -> None:
        step.table = lobby.filled(lobby.seated(step.table, context.by))

    await _clear_practice(context)
    await _offer_lesson(context)
    await context.service.tables.open(context.person, context.origin, set_up)


async def guided_hand(context: Context) -> None:
    if not context.private:
        raise Refused(Say.NOT_YOURS)
    await _clear_practice(context)
    await context.service.profiles.set(context.person, taught=True)
    await context.service.tables.open(context.person, context.origin, lesson.begin)


async def _offer_lesson(context: Context) -> None:
    if not context.person.taught:
        offer = [Letter(context.by, Page("lesson"), asker=context.by)]
        await context.service.profiles.change(
            context.person, lambda p: replace(p, taught=True), offer
        )


async def join(context: Context, table: Table, seat: int | None = None) -> None:
    if context.sender is None:
        await context.reply(Invitation(table.id, Remark.of(Say.ANONYMOUS_JOIN)))
        return
    newcomer = table.playing and context.by not in table.people
    if newcomer and seat is None and not context.private and len(seats_for(table, context.by)) > 1:
        await context.reply(Invitation(table.id))
    elif context.sender.reachable or table.phase == "over":
        await context.act(table.id, Join(context.by, seat))
        await _offer_lesson(context)
    elif context.origin.spoken:
        await context.reply(Invitation(table.id))
    else:
        context.url = context.link(join_start(table, seat))


async def join_by_link(context: Context, words: list[str]) -> None:
    table_id, invite, seat = [*words, "", "", ""][:3]
    tables = await context.service.tables.readable([table_id])
    if (
        not tables
        or tables[0].phase == "over"
        or not secrets.compare_digest(tables[0].invite, invite)
    ):
        raise Refused(Say.BAD_LINK)
    await join(context, tables[0], int(seat) if seat in ("0", "1", "2", "3") else None)


async def notify(context: Context) -> None:
    if not isinstance(context.chat, Group):
        raise Refused(Say.GROUP_ONLY)
    person = context.by
    answer = (
        Said((Remark.of(Say.WILL_NOTIFY),)) if context.person.reachable else Page("start_first")
    )
    await context.service.profiles.change(
        context.chat,
        lambda group: replace(group, waiting=tuple(dict.fromkeys((*group.waiting, person)))),
        [context.origin.reply(answer)],
        context.origin,
    )
