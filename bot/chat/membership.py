"""The bot, and people, coming into chats and leaving them."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace
from telegram.constants import ChatType

from bot.chat.incoming import Chat, ChatMemberUpdated, User
from bot.chat.visit import Desk
from bot.screens.words import known_language
from bot.table.actions import Leave
from bot.table.notices import Letter, Page
from bot.table.people import Group, Person
from bot.table.remarks import Refused


async def meet_person(desk: Desk, user: User, private: bool) -> Person:
    facts: dict[str, Any] = {"name": user.first_name}
    if user.language_code:
        facts["spoken"] = known_language(user.language_code)
    person = await desk.service.chats.meet(Person, user.id, **facts)
    if private and not person.reachable:
        person = await desk.service.chats.set(person, reachable=True)
        await desk.redraw(person)
    return person


async def meet_group(desk: Desk, chat: Chat, visitor: User | None) -> Group:
    chats = desk.service.chats
    group = await chats.meet(Group, chat.id, name=chat.title)
    if not group.reachable:
        spoken = group.spoken or known_language(visitor.language_code if visitor else None)
        group = await chats.set(group, reachable=True, erase_at=None, spoken=spoken)
    return group


async def on_own_status(desk: Desk, change: ChatMemberUpdated) -> None:
    if not change.new_chat_member.inside:
        await lost(desk, change.chat.id)
    elif change.chat.type == ChatType.PRIVATE:
        if await desk.service.chats.find(change.chat.id):
            await meet_person(desk, change.from_user, private=True)
    elif change.chat.type != ChatType.CHANNEL:
        group = await meet_group(desk, change.chat, change.from_user)
        desk.courier.start_afresh(group.key)
        if not group.greeted and not change.old_chat_member.inside:
            greeting = [Letter(group.key, Page("greeting"))]
            await desk.service.chats.change(group, lambda g: replace(g, greeted=True), greeting)
        await desk.redraw(group)


async def lost(desk: Desk, chat_id: int) -> None:
    if profile := await desk.service.chats.find(chat_id):
        await desk.service.lose(profile)


async def on_left(desk: Desk, chat: Chat, user: User) -> None:
    if user.id == desk.bot.id:
        await lost(desk, chat.id)
        return
    service = desk.service
    group, person = await service.chats.find(chat.id), await service.chats.find(user.id)
    if not isinstance(group, Group) or person is None:
        return
    if person.key in group.waiting:
        await service.chats.set(group, waiting=tuple(k for k in group.waiting if k != person.key))
    if table := await service.tables.current(group.key):
        with suppress(Refused):
            await service.tables.act(table.id, Leave(person.key, "left_group"))
    elif (last := await service.tables.latest(group.key)) and person.key in last.people:
        await service.chats.set(group, departed=(*group.departed, person.key))


async def on_upgrade(desk: Desk, old_chat_id: int, new_chat_id: int) -> None:
    if group := await desk.service.move(old_chat_id, new_chat_id):
        desk.courier.start_afresh(group.key)
        if table := await desk.service.tables.current(group.key):
            desk.courier.look_at(table.id, group.key)
