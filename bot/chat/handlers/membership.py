"""The bot, and people, coming into chats and leaving them."""

from telegram.constants import ChatType

from bot.chat.api.updates import Chat, ChatMemberUpdated, User
from bot.chat.handlers.context import Dependencies
from bot.chat.replies import Page
from bot.i18n import known_language
from bot.service.outbox import Letter
from bot.service.profiles import Facts
from bot.structs import replace
from bot.table.people import Group, Person


async def meet_person(deps: Dependencies, user: User, private: bool) -> Person:
    facts: Facts = {"name": user.first_name}
    if user.language_code:
        facts["spoken"] = known_language(user.language_code)
    person = await deps.service.profiles.meet(Person, user.id, **facts)
    if private and not person.reachable:
        person = await deps.service.profiles.set(person, reachable=True)
        await deps.redraw(person)
    return person


async def meet_group(deps: Dependencies, chat: Chat, user: User | None) -> Group:
    profiles = deps.service.profiles
    group = await profiles.meet(Group, chat.id, name=chat.title)
    if not group.reachable:
        spoken = group.spoken or known_language(user.language_code if user else None)
        group = await profiles.set(group, reachable=True, erase_at=None, spoken=spoken)
    return group


async def on_own_status(deps: Dependencies, change: ChatMemberUpdated) -> None:
    if not change.new_chat_member.inside:
        await lost(deps, change.chat.id)
    elif change.chat.type == ChatType.PRIVATE:
        if await deps.service.profiles.find(change.chat.id):
            await meet_person(deps, change.from_user, private=True)
    elif change.chat.type != ChatType.CHANNEL:
        group = await meet_group(deps, change.chat, change.from_user)
        deps.scheduler.start_afresh(group.key)
        if not group.greeted and not change.old_chat_member.inside:
            greeting = [Letter(group.key, Page("greeting"))]
            await deps.service.profiles.change(group, lambda g: replace(g, greeted=True), greeting)
        await deps.redraw(group)


async def lost(deps: Dependencies, chat_id: int) -> None:
    if profile := await deps.service.profiles.find(chat_id):
        await deps.service.lose(profile)


async def on_left(deps: Dependencies, chat: Chat, user: User) -> None:
    if user.id == deps.bot.id:
        await lost(deps, chat.id)
        return
    service = deps.service
    group, person = await service.profiles.find(chat.id), await service.profiles.find(user.id)
    if isinstance(group, Group) and person:
        await service.left_group(person.key, group)


async def on_upgrade(deps: Dependencies, old_chat_id: int, new_chat_id: int) -> None:
    if group := await deps.service.move(old_chat_id, new_chat_id):
        deps.scheduler.start_afresh(group.key)
        if table := await deps.service.tables.current(group.key):
            deps.scheduler.look_at(table.id, group.key)
