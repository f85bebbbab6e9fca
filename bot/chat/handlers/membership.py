"""The bot, and people, coming into chats and leaving them."""

from contextlib import suppress

from bot.chat.admin.access_gate import UPGRADE_WAIT
from bot.chat.api.updates import Chat, ChatMemberUpdated, ChatType, Message, User
from bot.chat.context import Dependencies
from bot.chat.rendering.replies import FixedPage
from bot.i18n import known_language
from bot.service.events import Envelope, MemberLeft
from bot.service.people.profiles import Facts
from bot.structs import replace
from bot.table.feedback import Refused
from bot.table.people import STRANGER, Group, Key, Person


async def meet_person(deps: Dependencies, user: User, private: bool) -> Person:
    facts: Facts = {"name": user.first_name}
    if user.language_code:
        facts["spoken"] = known_language(user.language_code)
    person = await deps.service.profiles.meet(Person, user.id, **facts)
    if private and not person.reachable:
        person = await deps.service.regain(person)
        await deps.redraw(person)
        await deps.scheduler.catch_up(person.key)
    return person


def stranger(user: User) -> Person:
    """A stand-in profile for someone who has only looked, and of whom nothing is stored."""
    return Person(key=STRANGER, chat_id=user.id, name="", spoken=known_language(user.language_code))


async def meet_group(
    deps: Dependencies, chat: Chat, user: User | None, member: Person | None = None
) -> Group:
    """A group's profile. Any update from it shows that the bot and the sender are in it."""
    profiles = deps.service.profiles
    group = await profiles.meet(Group, chat.id, name=chat.title)
    if not group.reachable:
        spoken = group.spoken or known_language(user.language_code if user else None)
        group = await profiles.set(group, reachable=True, erase_at=None, spoken=spoken)
        await deps.redraw(group)
        await deps.scheduler.catch_up(group.key)
    if member and member.key in group.departed:
        await _note_member(deps, group, member.key, inside=True)
    if member and member.key != STRANGER:
        deps.service.permissions.members.saw(group, member)
        await deps.service.door.note_member(member, group, inside=True)
    return group


async def on_own_status(deps: Dependencies, change: ChatMemberUpdated) -> None:
    if not change.new_chat_member.inside:
        await _lost(deps, change.chat.id)
    elif change.chat.type == ChatType.PRIVATE:
        if await deps.service.profiles.find(change.chat.id):
            await meet_person(deps, change.from_user, private=True)
    elif change.chat.type != ChatType.CHANNEL:
        group = await meet_group(deps, change.chat, change.from_user)
        deps.scheduler.start_afresh(group.key)
        if not group.greeted and not change.old_chat_member.inside:
            if change.chat.type == ChatType.SUPERGROUP:
                deps.scheduler.replies_only_for(group.key, UPGRADE_WAIT)
            greeting = [Envelope(group.key, FixedPage("greeting"))]
            await deps.service.profiles.change(group, lambda g: replace(g, greeted=True), greeting)
        await deps.redraw(group)


async def on_status(deps: Dependencies, change: ChatMemberUpdated) -> None:
    """A member's status has changed. A large group tells of its members in no other way."""
    if user := change.new_chat_member.user:
        await _came_or_went(
            deps, change.chat, user, change.new_chat_member.inside, change.from_user
        )


async def on_other_message(deps: Dependencies, message: Message) -> None:
    """Handle a message that asks nothing of the bot: a join, a leave, an upgrade or chat."""
    chat, left = message.chat, message.left_chat_member
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        old = message.migrate_from_chat_id or chat.id
        await _upgraded(deps, old, message.migrate_to_chat_id or chat.id)
    elif message.write_access_allowed and message.from_user:
        if await deps.service.profiles.find(chat.id):
            await meet_person(deps, message.from_user, private=True)
    elif left and left.id == deps.bot.id:
        await _lost(deps, chat.id)
    elif left:
        await _came_or_went(deps, chat, left, inside=False, by=message.from_user)
    elif isinstance(known := await deps.service.profiles.find(chat.id), Group):
        await meet_group(deps, chat, None)
        for user in message.new_chat_members:
            await _came_or_went(deps, chat, user, inside=True)
        if known.name != chat.title and (table := await deps.service.tables.current(known.key)):
            for person in table.people:
                deps.scheduler.refresh(table.id, person)


async def _lost(deps: Dependencies, chat_id: int) -> None:
    if profile := await deps.service.profiles.find(chat_id):
        await deps.service.lose(profile)


async def _came_or_went(
    deps: Dependencies, chat: Chat, user: User, inside: bool, by: User | None = None
) -> None:
    service = deps.service
    group, person = await service.profiles.find(chat.id), await service.profiles.find(user.id)
    if isinstance(group, Group) and person:
        with suppress(Refused):  # the group's table cannot be read
            await _note_member(deps, group, person.key, inside, bool(by and by.id != user.id))
    elif isinstance(group, Group) and not inside:  # they may be watching on the live table
        service.events.publish(MemberLeft(group.key, user.id))


async def _note_member(
    deps: Dependencies, group: Group, person: Key, inside: bool, by_another: bool = False
) -> None:
    service = deps.service
    table = await service.tables.current(group.key)
    if inside:
        await service.seen_in_group(person, group)
    else:
        await service.left_group(person, group, removed=by_another)
    # "I'm back" is shown only for those in the group, and that is not part of the table.
    absent = table and person in table.people and person not in table.present
    if table and absent and inside == (person in group.departed):
        deps.scheduler.refresh(table.id, group.key)


async def _upgraded(deps: Dependencies, old_chat_id: int, new_chat_id: int) -> None:
    if group := await deps.service.move(old_chat_id, new_chat_id):
        deps.scheduler.start_afresh(group.key)
        if table := await deps.service.tables.current(group.key):
            deps.scheduler.look_at(table.id, group.key)
