"""Who a group's admins and members are."""

import logging

from cachetools import LRUCache, TTLCache
from telegram import Bot, ChatMember, ChatMemberRestricted
from telegram.error import TelegramError

from bot.service.clock import Clock
from bot.service.people.permissions import MemberLookup, Membership
from bot.table.people import MINUTE, Group, Person

KEPT = 10  # seconds
LATELY = 5 * MINUTE  # how long being seen in a group counts: enough to tap Join and start the bot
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


class Members(MemberLookup):
    def __init__(self, bot: Bot, clock: Clock) -> None:
        self._bot, self._clock = bot, clock
        self._seen: LRUCache[tuple[int, int], float] = LRUCache(20_000)

    def saw(self, group: Group, person: Person) -> None:
        self._seen[group.chat_id, person.chat_id] = self._clock.now()

    async def membership(self, group: Group, person: Person) -> Membership:
        seen = self._seen.get((group.chat_id, person.chat_id))
        try:
            member = await self._bot.get_chat_member(group.chat_id, person.chat_id, read_timeout=4)
        except TelegramError:  # Telegram need not tell a bot that is no admin
            return "unknown" if seen is None else "in"
        if isinstance(member, ChatMemberRestricted):
            return "in" if member.is_member else "out"
        if member.status == ChatMember.LEFT:  # a hidden member may be reported as LEFT too
            return "in" if seen is not None and self._clock.now() - seen < LATELY else "out"
        return "out" if member.status == ChatMember.BANNED else "in"
