"""What is kept of the stand-in's calls, since a long run makes too many to keep whole."""

import time
from collections import defaultdict

from tests.chaos.evidence import Pictured, Seen
from tests.chaos.players import is_live

IN_FLIGHT = 40  # seconds, after which a call with no answer is taken as lost


class Calls:
    def __init__(self, tg):
        self._tg = tg
        self.seen, self.pictures = [], set()
        self.refused = []  # Telegram's reasons, for calls that met no injected fault
        # These two go by chat and message.
        self.troubled = set()  # a call about it met an injected fault
        self.drawn_at = defaultdict(float)  # its last send or edit, even one that changed nothing

    def drain(self):
        calls, self._tg.calls[:] = list(self._tg.calls), []
        for call in calls:
            for message in _messages_of(call):
                if call.injected:
                    self.troubled.add(message)
                if call.text or "not modified" in call.description:
                    self.drawn_at[message] = max(call.time, self.drawn_at[message])
            if not call.status and time.time() - call.time < IN_FLIGHT:
                self._tg.calls.append(call)
            elif call.status >= 400 and not call.injected:
                self.refused.append(call.description)
            elif call.text:
                text = " | ".join((call.text, *call.labels))
                self.seen.append(Seen(call.time, call.chat_id or call.user_id, text))

    async def note_pictures(self):
        """For ever. A call's log lacks its picture, so each is read off its chat as it appears."""
        versions = {}
        while True:
            for chat in self._tg.state.chats.values():
                if versions.get(chat.id) != chat.version:
                    versions[chat.id] = chat.version
                    self.pictures.update(_pictured(m) for m in chat.bot_messages if m.photo)
            await self._tg.state.notifier.wait()


def _messages_of(call):
    ids = call.params.get("message_ids") or [call.message_id or call.params.get("message_id")]
    return [(call.chat_id, int(message_id)) for message_id in ids if message_id]


def _pictured(message):
    """A player's picture has their hand while they wait, and before their draw."""
    has_hand = (message.text.startswith("Waiting") and is_live(message)) or message.find("Draw two")
    return Pictured(message.chat.id, message.photo, bool(has_hand))
