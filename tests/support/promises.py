"""What the bot has promised those who wait, as they read it, and whether it keeps its word."""

from bot.screens.chat import callback_data as taps
from bot.table.feedback import Say
from tests.support.verdicts import said, taps_on


def says(message, say):
    return any(said(line) is say for line in message.text.splitlines())


class Promises:
    """`observe` follows each thing that anyone does, so that no lobby comes and goes unseen."""

    def __init__(self, walk):
        self.walk, self.club = walk, walk.club
        self.next_lobby = set()  # people who are to hear of it
        self.sent_notify = set()  # since the last lobby opened, whatever the answer
        self.queue = set()  # people in the queue of the table that is open
        self.stopped = set()  # people who have stopped waiting, and done nothing since
        self.at_the_door = {}  # chats that are to hear when the host agrees, each since a message
        self.have_asked = set()  # the ids of all that ever were
        self._read = {}  # by chat, its newest message
        self._tables = set()  # the ids of those that have been seen

    def release(self, user):
        """They have left, or can no longer be written to, so they are owed nothing."""
        self.next_lobby.discard(user)
        self.queue.discard(user)

    def news(self, chat):
        return [m for m in chat.bot_messages if m.id > self._read.get(chat, 0)]

    async def observe(self, actor=None):
        walk, table = self.walk, await self.walk.table()
        self.stopped.discard(actor)
        members, keys = await walk.members(), await walk.keys()
        for user in walk.people:
            if user.chat.blocked or user not in members or user in walk.barred:
                self.release(user)
        if table and table.id not in self._tables:
            self._tables.add(table.id)
            await self._the_lobby_is_announced(table, keys, actor)
        await self._the_queue_is_served(table, keys, actor)
        for chat in walk.chats:
            self._note_promises(chat, table)
            self._read[chat] = max([self._read.get(chat, 0), *(m.id for m in chat.messages[-1:])])

    def _note_promises(self, chat, table):
        for message in self.news(chat):
            if says(message, Say.HOST_ASKED):
                self.at_the_door[chat] = message
                self.have_asked.add(chat.id)
            if says(message, Say.STILL_WAITING) and message.text.startswith(self.walk.title + "\n"):
                self.next_lobby.add(chat.user)

    async def _the_lobby_is_announced(self, table, keys, actor):
        for user in self.next_lobby - {actor}:
            if await self.walk.may_play(user):
                there = table.has(keys[user]) and self.news(user.chat)
                assert there or self._called(user, table), f"{user.name} was not told of the lobby"
        self.next_lobby.clear()
        self.sent_notify.clear()
        for user in self.stopped:
            assert not table.has(keys.get(user)), f"{user.name} had stopped waiting"
            if table.follows or self.walk.group:  # a circle's new match calls all its members
                assert not self._called(user, table), f"{user.name} had stopped waiting"

    def _called(self, user, table):
        return any(
            table.id in (button.url or button.data or "")
            for message in self.news(user.chat)
            for button in message.buttons
        )

    async def _the_queue_is_served(self, table, keys, actor):
        on = table is not None and table.phase != "over"
        queue = {user for user, key in keys.items() if on and key in table.queue}
        queue = set() if on and table.evening else queue  # they are signed up, and wait for no seat
        for user in self.queue - queue - {actor}:
            if await self.walk.may_play(user):
                news = self.news(user.chat)
                seated = on and keys[user] in table.people and any(not m.silent for m in news)
                waits_on = any(says(message, Say.STILL_WAITING) for message in news)
                assert seated or waits_on, f"{user.name} was taken out of the queue unawares"
        self.queue = queue
        for user in queue if on and not table.is_full else ():
            offers = [
                tap for m in self.walk.messages(user.chat) for tap in taps_on(m, taps.JoinTap)
            ]
            assert table.id in [tap.table for tap in offers], f"{user.name} is offered no free seat"

    async def the_door_is_answered(self):
        """Whoever asked, and may play by now, has been told."""
        door = self.club.service.door
        for chat, promise in list(self.at_the_door.items()):
            if chat not in self.walk.chats or door.entries[chat.id].verdict == "refused":
                del self.at_the_door[chat]
            elif await door.admits(chat.id):
                await self.club.wait(5)
                told = chat.find(lambda message: says(message, Say.LET_IN), after=promise)
                assert told, f"{chat!r} may play, and was not told"
                del self.at_the_door[chat]
