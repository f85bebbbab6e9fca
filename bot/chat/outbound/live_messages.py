"""Makes one live message match its table: by an edit, by a new message, or by removing it."""

from collections import deque
from collections.abc import Hashable
from contextlib import suppress

from cachetools import LRUCache
from msgspec import Struct

from bot.chat.api.errors import ErrorKind, TelegramError, kind_of
from bot.chat.api.sender import Sender
from bot.chat.outbound.chat_queue import ChatQueue
from bot.chat.outbound.fingerprints import Fingerprint, fingerprint
from bot.chat.outbound.launchers import Launchers
from bot.chat.rendering.renderer import Renderer
from bot.screens.chat.screen import Screen
from bot.service.clock import Clock
from bot.service.delivery.messages import LiveMessage
from bot.service.service import Service, StorageError
from bot.structs import replace
from bot.table.people import Key, Profile
from bot.table.state import Table

SCROLLED_AWAY = 10  # messages
# Privacy mode hides people's chat, so a message counts as scrolled away after this long.
UNSEEN_TURNS, UNSEEN_SECONDS = 4, 60


def is_supergroup(chat_id: int) -> bool:
    return chat_id < -(10**12)


class ScrollTracker:
    """Whether a group's live message has scrolled away, judged by the ids of later messages.

    A supergroup numbers its own messages. All other chats share one sequence.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._first_edited: LRUCache[tuple[int, int], tuple[int, float]] = LRUCache(8000)
        self._latest: LRUCache[int, int] = LRUCache(8000)
        self._shared: deque[tuple[int, int]] = deque(maxlen=2000)

    def latest(self, chat_id: int) -> int:
        """The id of a chat's newest message, or 0 if none has been seen."""
        return self._latest.get(chat_id, 0)

    def saw(self, chat_id: int, message_id: int) -> None:
        self._latest[chat_id] = max(message_id, self.latest(chat_id))
        if not is_supergroup(chat_id):
            self._shared.append((chat_id, message_id))

    def buried(self, chat_id: int, message_id: int, turn: int) -> bool:
        if chat_id > 0:
            return False
        now = self._clock.now()
        first_turn, since = self._first_edited.setdefault((chat_id, message_id), (turn, now))
        if turn - first_turn >= UNSEEN_TURNS - 1 and now - since >= UNSEEN_SECONDS:
            return True
        later = range(message_id + 1, self.latest(chat_id) + 1)
        if len(later) < SCROLLED_AWAY or is_supergroup(chat_id):
            return len(later) >= SCROLLED_AWAY
        elsewhere = {other for chat, other in self._shared if chat != chat_id and other in later}
        return len(later) - len(elsewhere) >= SCROLLED_AWAY


class Shown(Struct, frozen=True):
    """What a chat is showing. Only `message` is stored, so a restart draws it again."""

    message: LiveMessage | None
    fingerprint: Fingerprint | None = None
    picture: Hashable = None

    def same_edition(self, wanted: Fingerprint | None) -> bool:
        return bool(wanted and self.message and self.message.edition == wanted.edition)

    def matches(self, wanted: Fingerprint | None) -> bool:
        return self.message is None if wanted is None else self.fingerprint == wanted


class LiveMessages:
    def __init__(
        self, service: Service, renderer: Renderer, sender: Sender, launchers: Launchers
    ) -> None:
        self._service, self._renderer, self._sender = service, renderer, sender
        self._launchers = launchers
        self._shown: LRUCache[tuple[str, Key], Shown] = LRUCache(8000)
        self.scroll = ScrollTracker(service.clock)

    def wanted(self, table: Table, chat: Key) -> Fingerprint | None:
        """What a chat should show. Nothing at the live table, where it would waste calls."""
        on_page = table.playing and self._service.presence.in_view(table.id, chat)
        return None if on_page else fingerprint(table, chat)

    def is_for_onlookers(self, table: Table, chat: Key) -> bool:
        """Whether no player needs this group's table. The first leads them to the page."""
        if chat != table.home or table.kind.solo or not table.playing:
            return False
        shown, at_page = self.known(table.id, chat), self._service.presence.at_page(table.id)
        dealt = bool(shown and shown.message and shown.message.edition != "lobby")
        return dealt and bool(at_page) and at_page.issuperset(table.present)

    def known(self, table_id: str, chat: Key) -> Shown | None:
        return self._shown.get((table_id, chat))

    async def shown(self, table_id: str, chat: Profile) -> Shown:
        shown = self.known(table_id, chat.key)
        if shown is None:
            message = await self._service.messages.get(table_id, chat.key)
            shown = self._shown[table_id, chat.key] = Shown(message)
        if shown.message and shown.message.supergroup != is_supergroup(chat.chat_id):
            shown = self._shown[table_id, chat.key] = Shown(None)
        return shown

    def invalidate(self, table_id: str, chat: Key) -> None:
        """Forget what a live message shows, so that it is drawn again."""
        if shown := self.known(table_id, chat):
            self._shown[table_id, chat] = replace(shown, fingerprint=None)

    async def clear_away(self, table_id: str, chat: Profile, queue: ChatQueue) -> None:
        await self._replace(table_id, chat, queue, Shown(None))

    async def update(
        self, table: Table, chat: Profile, queue: ChatQueue, repost: bool = False
    ) -> None:
        """Edit or send the live message, in one call. If that raises, a retry is safe."""
        wanted, shown = self.wanted(table, chat.key), await self.shown(table.id, chat)
        if wanted is None:
            return
        asked = repost or (table.id in queue.tables and queue.tables[table.id].asked)
        screen = await self._renderer.live(table, chat, asked)
        picture, old = screen.picture and screen.picture.key, shown.message
        same_message = old and (old.edition, old.photo) == (wanted.edition, bool(picture))
        if (
            old
            and same_message
            and not repost
            and not self.scroll.buried(chat.chat_id, old.id, table.turn)
        ):
            # An edit that times out may still have happened, so forget what is shown first.
            self._shown[table.id, chat.key] = Shown(old)
            try:
                await self._sender.edit(chat.chat_id, old.id, screen, picture != shown.picture)
            except TelegramError as error:
                kind = kind_of(error)
                if kind is ErrorKind.NO_MESSAGE:
                    self._shown[table.id, chat.key] = Shown(None)
                elif kind is ErrorKind.REJECTED:
                    # The fault may lie with the old message, so send a new one next.
                    self._shown[table.id, chat.key] = Shown(replace(old, edition=""))
                elif picture == shown.picture:
                    self._shown[table.id, chat.key] = Shown(old, None, picture)
                if kind is not ErrorKind.UNCHANGED:
                    raise
            self._shown[table.id, chat.key] = Shown(old, wanted, picture)
            return
        if old and old.edition in (wanted.edition, ""):
            repost = True
            # Retire the old message first: a restart in mid-send must not go on editing it.
            with suppress(StorageError):
                await self._service.messages.save(table.id, chat.key, replace(old, edition=""))
        if repost:
            screen = screen._replace(loud=False)
        thread = table.thread if chat.key == table.home else None
        sent = await self.send(chat, queue, thread, screen)
        message = LiveMessage(sent, wanted.edition, bool(picture), is_supergroup(chat.chat_id))
        await self._replace(table.id, chat, queue, Shown(message, wanted, picture))

    async def send(
        self, chat: Profile, queue: ChatQueue, thread: int | None, screen: Screen
    ) -> int:
        thread = None if thread in queue.closed_topics else thread
        sent = await self._sender.send(chat.chat_id, thread, screen)
        self.scroll.saw(chat.chat_id, sent)
        self._launchers.sent(chat.key, sent)
        return sent

    async def _replace(self, table_id: str, chat: Profile, queue: ChatQueue, new: Shown) -> None:
        if old := (await self.shown(table_id, chat)).message:
            queue.to_remove[old.id] = self._launchers.removal(chat.key, table_id, old.id, old.photo)
        self._shown[table_id, chat.key] = new
        # If this is not stored, a restart leaves one message too many, and nothing worse.
        with suppress(StorageError):
            on_page = self._service.presence.in_view(table_id, chat.key)
            await self._service.messages.save(table_id, chat.key, new.message, owed=on_page)
