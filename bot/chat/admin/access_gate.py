"""The access gate runs before the handlers, so that a stranger costs little and stores nothing."""

from collections.abc import Hashable

from cachetools import LRUCache, TTLCache

from bot.chat.api.updates import Chat, ChatType, Update, User
from bot.chat.outbound.rate_limits import Priority
from bot.chat.outbound.scheduler import Scheduler
from bot.i18n import known_language
from bot.i18n.translator import translator_for
from bot.owners import Entry
from bot.screens.chat.callback_data import (
    CommandTap,
    ForgetTap,
    LeaveTap,
    StopAllWaitingTap,
    StopWaitingTap,
    read_tap,
)
from bot.screens.chat.screen import Screen, escape
from bot.screens.links import circle_in, is_invitation, table_in
from bot.service.admin.admission import Admission, link_in
from bot.service.concurrency import Tasks
from bot.service.service import Service
from bot.structs import replace
from bot.table.feedback import Say
from bot.table.people import HOUR, MINUTE

ANSWERED_AN_HOUR, TOASTS_A_MINUTE = 60, 30  # across all chats
# Seconds. A group's upgrade first looks like being added to a new supergroup, and only a later
# update names the old group.
UPGRADE_WAIT = 2
_ABOUT_DATA = ("privacy", "forgetme", "forget")


class Allowance:
    """A rate limit: at most `most` different keys in a period, and each key once."""

    def __init__(self, most: int, period: float, service: Service) -> None:
        self._spent: TTLCache[Hashable, bool] = TTLCache(most, period, service.clock.now)

    def spend(self, key: Hashable) -> bool:
        if key in self._spent or len(self._spent) >= self._spent.maxsize:
            return False
        self._spent[key] = True
        return True


class AccessGate:
    def __init__(self, service: Service, scheduler: Scheduler, language: str, tasks: Tasks) -> None:
        self._service, self._door, self._scheduler = service, service.door, scheduler
        self._language, self._tasks, self._admission = language, tasks, Admission(service)
        self._answers = Allowance(ANSWERED_AN_HOUR, HOUR, service)
        # Answers already given that stored no request, so the door's entries do not show them.
        self._answered: LRUCache[tuple[int, Say | None], bool] = LRUCache(10_000)
        self._toasts = Allowance(TOASTS_A_MINUTE, MINUTE, service)
        self._rights = Allowance(TOASTS_A_MINUTE, MINUTE, service)

    async def passes(self, update: Update, command: str, argument: str) -> bool:
        """Whether an update may go to its handler.

        One that asks nothing, such as someone's leaving, always may: it stores nobody new.
        `command` is the English name of the update's command, if it has one.
        """
        chat, user, query = update.chat, update.user, update.callback_query
        change = update.my_chat_member
        added = bool(change and change.chat.id < 0 and change.new_chat_member.inside)
        if chat is None or chat.type == ChatType.CHANNEL or not (update.is_request or added):
            return True
        private = chat.type == ChatType.PRIVATE
        start = argument if private and command == "start" else ""
        if await self._lets_in(chat, user, start):
            return True
        if added and chat.type == ChatType.SUPERGROUP:
            self._tasks.start(self._turn_away_unless_upgraded(chat, user))
            return False
        tap = read_tap(query.data) if query else None
        asked = "forget" if isinstance(tap, ForgetTap) else command
        leaves = asked == "leave" or isinstance(tap, LeaveTap | StopWaitingTap | StopAllWaitingTap)
        leaves |= isinstance(tap, CommandTap) and tap.command == "leave"
        if user and leaves and await self._lets_leave(chat, user):
            return True
        if user and await self._lets_ask_about_their_data(user, asked):
            return True
        posted = query.message if query else update.message
        for_us = bool(added or query or command or private)
        return for_us and await self._turn_away(chat, user, start, posted.topic if posted else None)

    async def _turn_away_unless_upgraded(self, chat: Chat, user: User | None) -> None:
        await self._service.clock.sleep(UPGRADE_WAIT)
        if not await self._lets_in(chat, user):
            await self._turn_away(chat, user, "", None)

    async def _lets_in(self, chat: Chat, user: User | None, start: str = "") -> bool:
        """Whether a chat may use the bot. `start` is the parameter of the /start link, if any."""
        door, admission = self._door, self._admission
        blocked = door.is_blocked(chat.id) or (user is not None and door.is_blocked(user.id))
        if not blocked and await admission.is_served(chat.id):
            return True
        if (link := link_in(start)) and (link.kind == "owner" or not blocked):
            return await admission.works(link)
        if blocked or user is None:
            return False
        if start.startswith("circle-"):
            return await admission.is_owners_circle(*circle_in(start))
        if start.startswith(("join-", "watch-")):
            return await admission.is_invited_to(*table_in(start))
        return user.id in await self._service.owners.ids()

    async def _lets_ask_about_their_data(self, user: User, asked: str) -> bool:
        """/privacy and /forgetme stay open to anyone who has a profile."""
        known = asked in _ABOUT_DATA and await self._service.profiles.find(user.id)
        return bool(known) and self._rights.spend((user.id, asked))

    async def _lets_leave(self, chat: Chat, user: User) -> bool:
        """Whoever waits for a table, or at one, can leave although the door has closed since."""
        service = self._service
        person, place = await service.profiles.find(user.id), await service.profiles.find(chat.id)
        if not (person and place) or any(map(self._door.is_blocked, (user.id, chat.id))):
            return False
        at_table = any(table.has(person.key) for table in await service.tables.of(person.key))
        return at_table or bool(await service.store.awaited_by(person.key))

    async def _turn_away(
        self, chat: Chat, user: User | None, start: str, topic: int | None
    ) -> bool:
        """Answer a refused chat once, and ask the owners. True if it may come in after all."""
        door, entry = self._door, self._door.entries[chat.id]
        person = user if user and user.id == chat.id else None
        if user and not person and door.is_blocked(user.id):
            return False  # a blocked member's group has done nothing, and is not told
        why = Say.BLOCKED if entry.blocked else Say.LINK_USED if link_in(start) else None
        told = (chat.id, why) in self._answered or (
            not why and entry.verdict in ("asked", "refused")
        )
        if person and is_invitation(start):
            await door.note_link(chat.id, start)
        if told or not self._answers.spend((chat.id, why)):
            return False
        if (
            person
            and not why
            and await self._admission.admit_if_member(person.id, person.first_name)
        ):
            return True
        known = await self._service.profiles.find(chat.id)
        spoken = (known and known.reads) or known_language(user.language_code if user else None)
        if not why:
            name, asker = person.first_name if person else chat.title, user and user.first_name
            request = Entry(chat.id, name, spoken, asker="" if person else asker or "")
            await door.ask(replace(request, start=start if is_invitation(start) else ""))
        if why or not door.entries[chat.id].verdict:
            self._answered[chat.id, why] = True
        _ = translator_for(spoken or self._language)
        screen = Screen(escape(_((why or door.answer_for(chat.id)).value)))
        self._scheduler.try_once(lambda sender: sender.send(chat.id, topic, screen), Priority.BULK)
        return False

    def toast_for(self, chat: Chat | None, user: User) -> Say | None:
        """The toast for a refused tap, or None if the user has had one lately."""
        if chat is None or not self._toasts.spend(user.id):
            return None
        return self._door.answer_for(user.id if self._door.is_blocked(user.id) else chat.id)

    def answers_flood(self, user_id: int) -> bool:
        """Whether to answer a flood, which is refused before the gate has checked its sender."""
        welcome = self._door.access == "open" and not self._door.is_blocked(user_id)
        return welcome or self._toasts.spend(user_id)
