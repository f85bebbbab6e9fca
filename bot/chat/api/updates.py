"""The parts of Telegram's updates that the bot uses, checked as they are read.

The library's own classes check no types, and hold far more than should be stored.
A parked update is stored in this form, so the fields keep the Bot API's names.
"""

from enum import StrEnum
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

from bot.screens.links import invitation_in

ALLOWED = ("message", "edited_message", "callback_query", "my_chat_member", "chat_member")
# Ids are bounded, because they become keys in memory and in the database.
Id = Annotated[int, Meta(gt=-(2**63), le=2**63 - 1)]


class Malformed(ValueError):
    """The JSON is not an update."""


class _Part(Struct, omit_defaults=True, gc=False):
    pass


class User(_Part):
    id: Id
    first_name: str = ""
    language_code: str | None = None


class ChatType(StrEnum):
    PRIVATE = "private"
    SUPERGROUP = "supergroup"
    CHANNEL = "channel"


class Chat(_Part):
    id: Id
    type: str
    title: str = ""


class Replied(_Part):
    message_id: Id
    from_user: User | None = field(default=None, name="from")
    forum_topic_created: _Part | None = None
    is_automatic_forward: bool = False  # a channel's post, in the group that holds its comments


class Posted(_Part):
    """Where a message is."""

    message_id: Id
    chat: Chat
    message_thread_id: Id | None = None
    is_topic_message: bool = False
    reply_to_message: Replied | None = None

    @property
    def topic(self) -> int | None:
        """A forum topic's id; or, below zero, the id of the channel post that is commented on."""
        if self.reply_to_message and self.reply_to_message.is_automatic_forward:
            return -self.reply_to_message.message_id
        # A chain of replies has a thread id too, but it is no topic.
        return self.message_thread_id if self.is_topic_message else None


class Message(Posted):
    from_user: User | None = field(default=None, name="from")
    sender_chat: Chat | None = None
    text: str = ""
    forward_origin: _Part | None = None
    left_chat_member: User | None = None
    new_chat_members: tuple[User, ...] = ()
    migrate_to_chat_id: Id | None = None
    migrate_from_chat_id: Id | None = None
    write_access_allowed: _Part | None = None

    def __post_init__(self) -> None:
        # An invitation that is pasted or forwarded to the bot counts as opened.
        pasted = self.chat.type == ChatType.PRIVATE and not self.text.startswith("/")
        if pasted and (start := invitation_in(self.text)):
            self.text, self.forward_origin = f"/start {start}", None
        if self.forward_origin:
            self.text = ""  # a forwarded command or move is someone else's words
        # In a topic, Telegram marks every plain message as a reply to the one that opened it.
        if self.reply_to_message and self.reply_to_message.forum_topic_created:
            self.reply_to_message = None


class _Button(_Part):
    callback_data: str | None = None
    text: str = ""


class Spot(_Part):
    """Where a tapped button is, and what it says. Worked out here: Telegram has no such type."""

    row: int  # from the bottom
    column: int
    columns: int
    label: str

    def overlaps(self, other: "Spot") -> bool:
        def begins_before_the_end(a: Spot, b: Spot) -> bool:
            return a.column * b.columns < (b.column + 1) * a.columns

        across = begins_before_the_end(self, other) and begins_before_the_end(other, self)
        return self.row == other.row and across


class _Markup(_Part):
    inline_keyboard: list[list[_Button]]


class Tapped(Posted):
    reply_markup: _Markup | None = None


class CallbackQuery(_Part):
    id: str
    from_user: User = field(name="from")
    message: Tapped | None = None
    data: str | None = None
    on_keyboard: bool | None = None  # ours: whether the message has that button, if known
    spot: Spot | None = None

    def __post_init__(self) -> None:
        if self.message and (markup := self.message.reply_markup):
            spots = (
                Spot(height, column, len(row), button.text)
                for height, row in enumerate(reversed(markup.inline_keyboard))
                for column, button in enumerate(row)
                if button.callback_data == self.data
            )
            self.spot = next(spots, None)
            self.on_keyboard = self.spot is not None
            self.message.reply_markup = None


class ChatMember(_Part):
    status: str
    is_member: bool = True  # false only for a restricted user who has left
    user: User | None = None

    @property
    def inside(self) -> bool:
        return self.is_member and self.status not in ("left", "kicked")


class ChatMemberUpdated(_Part):
    chat: Chat
    from_user: User = field(name="from")
    old_chat_member: ChatMember
    new_chat_member: ChatMember


class Update(_Part):
    update_id: Id
    message: Message | None = None
    callback_query: CallbackQuery | None = None
    my_chat_member: ChatMemberUpdated | None = None
    chat_member: ChatMemberUpdated | None = None  # only an admin bot gets this kind
    edited_message: Message | None = None

    @property
    def _posted(self) -> Message | None:
        return self.message or self.edited_message

    @property
    def is_request(self) -> bool:
        """Whether this is a tap or a text, which may be refused. No other update may be dropped."""
        return bool(self.callback_query or (self._posted and self._posted.text))

    @property
    def user(self) -> User | None:
        event = self.callback_query or self._posted or self.my_chat_member or self.chat_member
        return event.from_user if event else None

    @property
    def chat(self) -> Chat | None:
        query = self.callback_query
        place = query.message if query else self._posted or self.my_chat_member or self.chat_member
        return place.chat if place else None


def read_update(body: object) -> Update:
    try:
        return msgspec.convert(body, Update)
    except msgspec.ValidationError as error:
        # The error is safe to log: it names a field and a type, never what anyone wrote.
        raise Malformed(str(error)) from None
