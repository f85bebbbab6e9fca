"""Who a group's admins and members are."""

import logging

from cachetools import TTLCache
from telegram import Bot, ChatMember, ChatMemberRestricted
from telegram.error import TelegramError

from bot.service.clock import Clock
from bot.table.people import Group, Person

KEPT = 10  # seconds
log = logging.getLogger(__name__)


class Admins:
    def __init__(self, bot: Bot, clock: Clock) -> None:
        self._bot = bot
        self._known: TTLCache[int, set[int]] = TTLCache(500, KEPT, clock.now)

    async def include(self, group: Group, person: Person) -> bool:
        if (ids := self._known.get(group.chat_id)) is None:
            try:
                # Unlike getChatMember, this works for a bot that is no admin itself.
                admins = await self._bot.get_chat_administrators(group.chat_id, read_timeout=4)
            except TelegramError as error:
                log.warning("a group's admins could not be listed: %s", type(error).__name__)
                return False
            ids = self._known[group.chat_id] = {admin.user.id for admin in admins}
        return person.chat_id in ids


async def is_member(bot: Bot, group_id: int, user_id: int) -> bool:
    """False if Telegram will not say, as it need not to a bot that is no admin."""
    try:
        member = await bot.get_chat_member(group_id, user_id, read_timeout=4)
    except TelegramError:
        return False
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)
