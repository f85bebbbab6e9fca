"""Who a group's admins are."""

import logging

from cachetools import TTLCache
from telegram import Bot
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
