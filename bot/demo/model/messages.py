"""A message as people see it, and as the Bot API reports it."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass

from bot.demo.content.files import File
from bot.demo.content.formatting import Entity
from bot.demo.content.keyboards import Button, Keyboard
from bot.demo.errors import Json
from bot.demo.model.accounts import Account, BotAccount

ANONYMOUS_ADMIN = {
    "id": 1087968824,
    "is_bot": True,
    "first_name": "Group",
    "username": "GroupAnonymousBot",
}
LINKED_CHANNEL = {"id": 777000, "is_bot": False, "first_name": "Telegram"}

Label = str | re.Pattern[str]


class ChatInfo(ABC):
    """What a message needs of its chat in order to describe itself."""

    def __init__(self, chat_id: int, kind: str, bot: BotAccount) -> None:
        self.id = chat_id
        self.type = kind
        self.bot = bot

    @abstractmethod
    def wire(self) -> Json:
        """The Bot API's Chat."""


@dataclass(slots=True, eq=False, repr=False)
class Message:
    """Edits change a message in place and raise its `version`."""

    chat: ChatInfo
    id: int
    date: float
    sender: Account | None  # None is the bot under test
    text: str = ""  # plain text, or the caption of a file
    entities: tuple[Entity, ...] = ()
    keyboard: Keyboard = ()
    file: File | None = None
    thread: int | None = None  # the forum topic
    topic_opener: Message | None = None
    reply_to: Message | None = None
    silent: bool = False
    anonymous: bool = False
    from_channel: bool = False  # a post, in the group that holds its comments
    service: Json | None = None  # the Bot API's fields for "Anna joined" and the like
    edited: float | None = None
    deleted: bool = False
    version: int = 1

    @property
    def from_bot(self) -> bool:
        return self.sender is None and self.service is None

    @property
    def photo(self) -> bytes | None:
        return self.file.data if self.file and self.file.kind == "photo" else None

    @property
    def document(self) -> File | None:
        return self.file if self.file and self.file.kind == "document" else None

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    @property
    def labels(self) -> list[str]:
        return [button.text for row in self.keyboard for button in row]

    def find(self, label: Label) -> Button | None:
        """The button with just this label, or else the first whose label holds or matches it."""
        buttons = self.buttons
        exact = next((button for button in buttons if button.text == label), None)
        return exact or next((button for button in buttons if holds(button.text, label)), None)

    def button(self, label: Label) -> Button:
        if found := self.find(label):
            return found
        raise LookupError(f"no button {label!r} on {self!r}")

    def __repr__(self) -> str:
        who = self.sender.name if self.sender else "bot"
        file = f" [{self.file.kind}]" if self.file else ""
        buttons = f" {self.labels}" if self.keyboard else ""
        return f"<#{self.id} {who}:{file} {self.text!r}{buttons}>"

    def wire(self, *, nested: bool = False) -> Json:
        chat = self.chat.wire()
        sender = self.sender.wire() if self.sender else self.chat.bot.wire()
        body: Json = {"message_id": self.id, "from": sender, "chat": chat, "date": int(self.date)}
        if self.anonymous:
            body |= {"from": ANONYMOUS_ADMIN, "sender_chat": chat}
        if self.from_channel:
            channel = {"id": self.chat.id - 1, "type": "channel", "title": "News"}
            body |= {"from": LINKED_CHANNEL, "sender_chat": channel, "is_automatic_forward": True}
        if self.edited is not None:
            body["edit_date"] = int(self.edited)
        if self.thread is not None:
            body |= {"message_thread_id": self.thread, "is_topic_message": True}
        elif self.reply_to and self.chat.type == "supergroup":
            # A chain of replies has a thread id too, though nothing can be sent to it.
            root = self.reply_to
            while root.reply_to:
                root = root.reply_to
            body["message_thread_id"] = root.id
        if not nested and (parent := self._parent()):
            body["reply_to_message"] = parent.wire(nested=True)
        if self.service is not None:
            return body | self.service
        if self.file:
            body[self.file.kind] = self.file.wire()
        if self.text:
            body["caption" if self.file else "text"] = self.text
        if self.entities:
            body["caption_entities" if self.file else "entities"] = self.entities
        if self.keyboard:
            body["reply_markup"] = {"inline_keyboard": self.keyboard}
        return body

    def _parent(self) -> Message | None:
        # In a topic, whatever answers nothing else answers the message that opened the topic.
        if self.reply_to is None and self.topic_opener and not self.topic_opener.deleted:
            return self.topic_opener
        return self.reply_to


def holds(text: str, wanted: Label) -> bool:
    return wanted in text if isinstance(wanted, str) else wanted.search(text) is not None
