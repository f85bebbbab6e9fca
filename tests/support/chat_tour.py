"""A walk through the chat's screens in any language: by commands, and by what buttons carry."""

import re

from bot.screens.chat.pages.help import COMMANDS
from bot.table import lesson
from bot.table.actions import Typed
from bot.table.typed.parser import read_typed
from tests.support.moments import play_on

_LAST = ("kick", "pause", "resume", "endgame", "leave", "forgetme")
# Buttons that only turn a page. Any other might end the match that the walk still needs.
_PAGES = (
    "settings", "rules", "help", "score", "sheet", "history", "review", "step", "top", "stats",
    "season", "matches", "circle", "member", "friends", "chart",
)  # fmt: skip


async def guided_hand(club, user):
    """Yields before each of the learner's moves."""
    await club.send(user, user.chat, "/start lesson")
    while (table := await club.table(user.chat)).playing:
        move = lesson.next_moves(table)[0]
        yield move
        await club.service.tables.act(table.id, Typed(table.people[0], read_typed(str(move), "en")))
        await club.settle()


class ChatTour:
    def __init__(self, club, language):
        self._club, self._language = club, language
        self._chats, self._tapped = [], set()
        self.rows = set()  # the labels of each row of buttons that was seen

    def _look(self):
        for message in (message for chat in self._chats for message in chat.bot_messages):
            self.rows.update(tuple(key.text for key in row) for row in message.keyboard)

    async def _explore(self, user, chat, message, tags=_PAGES, depth=4):
        self._look()
        for data in [key.data for key in message.buttons if key.data] if depth else ():
            kind = (chat.id > 0, *(p for p in data.split(":") if re.fullmatch("[a-z_]{,9}|.", p)))
            if kind not in self._tapped and set(tags) & set(data.split(":")[:3]):
                self._tapped.add(kind)
                newest = chat.find()
                await self._club.look()
                await self._club.forge(user, message, data)
                shown = message if chat.find() is newest else chat.find()
                await self._explore(user, chat, shown, tags, depth - 1)

    async def _send(self, user, chat, *commands, tags=_PAGES):
        for command in commands:
            await self._club.wait(2)
            await self._explore(user, chat, await self._club.send(user, chat, f"/{command}"), tags)

    async def walk(self):
        club = self._club
        names = ("Anna", "Bruno", "Carla", "Dario")
        users = [await club.person(name, language=self._language) for name in names]
        anna, bruno, carla, dario = users
        group = club.tg.group("Club", users, [anna])
        await club.wait(10)
        for chat in (group, anna.chat, bruno.chat, carla.chat):  # pictures are slow to draw
            profile = await club.service.profiles.find(chat.id)
            await club.service.profiles.set(profile, language=self._language, pictures=False)
        self._chats = [group, *(user.chat for user in users)]
        others = [name for name in COMMANDS if name not in (*_LAST, "evening", "startgame", "join")]

        async for _ in guided_hand(club, dario):
            self._look()
        await self._explore(dario, dario.chat, dario.chat.find())
        await self._send(dario, dario.chat, "settings", "daily", *others, "evening", *_LAST)

        await self._send(anna, group, "settings", "timezone", "rules", "help", "notify")
        await club.forge(anna, group.last, "set:target:500:null")
        await self._send(anna, group, "newgame", tags=("more",))
        for user in (bruno, carla):
            await self._send(user, group, "join")
        await self._send(anna, group, "startgame", "settings")
        await play_on(club, group, 1)
        await club.wait(5)
        for message in anna.chat.bot_messages[-3:]:
            await self._explore(anna, anna.chat, message)
        await self._send(anna, group, *others[3:], *_LAST[:3])
        await self._send(bruno, group, "endgame")
        await play_on(club, group, 99)
        await club.wait(5)
        await self._send(anna, group, "score", "top", "stats", "evening")
        await self._send(bruno, group, "join", "leave")
