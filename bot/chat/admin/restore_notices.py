"""Tells chats of a lost or restored database. The database itself may not know those chats."""

from operator import methodcaller

from bot.chat.api.sender import MOST_DELETIONS
from bot.chat.outbound.rate_limits import Priority
from bot.chat.outbound.scheduler import Scheduler
from bot.i18n import owners_language
from bot.i18n.translator import translator_for
from bot.screens.admin.incidents import alert
from bot.screens.chat.pages.events import went_back
from bot.screens.chat.screen import Screen
from bot.service.admin.recovery import Leftovers
from bot.service.events import EarlierDatabaseFound
from bot.service.service import Service


class RestoreNotices:
    def __init__(self, service: Service, scheduler: Scheduler, language: str) -> None:
        self._service, self._scheduler, self._language = service, scheduler, language
        service.events.subscribe(EarlierDatabaseFound, self._tell_owners)

    async def clear_away(self, leftovers: list[Leftovers]) -> None:
        for chat_id, messages, told in leftovers:
            delete = methodcaller("delete", chat_id, *messages[-MOST_DELETIONS:])
            self._scheduler.try_once(delete, Priority.BULK)
            if not (told or self._service.door.is_blocked(chat_id)):
                chat = await self._service.profiles.find(chat_id)
                _ = translator_for((chat and chat.reads) or self._language)
                self._send(chat_id, Screen(went_back(False, _), loud=True))

    def _tell_owners(self, event: EarlierDatabaseFound) -> None:
        languages = dict.fromkeys(self._service.owners.configured, self._language)
        languages |= {owner.chat_id: owner.reads or self._language for owner in event.owners}
        told = {owner.chat_id for owner in self._service.owners.last_known}
        for chat_id in languages.keys() - told:
            screen = alert(event.incident, translator_for(owners_language(languages[chat_id])))
            self._send(chat_id, screen._replace(keyboard=()))

    def _send(self, chat_id: int, screen: Screen) -> None:
        self._scheduler.try_once(methodcaller("send", chat_id, None, screen), Priority.BULK)
