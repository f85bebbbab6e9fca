"""What all chats share, and the private chat between a person and the bot."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from bot.demo.errors import Impossible, Json, bad_request, forbidden
from bot.demo.messages import Label, Message, holds
from bot.demo.updates import Update
from bot.demo.waiting import PATIENCE, Signal

if TYPE_CHECKING:
    from bot.demo.people import User
    from bot.demo.world import World

Wanted = Label | Callable[[Message], object]


class Chat(ABC):
    def __init__(self, world: World, chat_id: int, kind: str) -> None:
        self.world = world
        self.id = chat_id
        self.type = kind
        self.version = 0  # rises with every new, edited or deleted message
        self._messages: dict[int, Message] = {}
        self._message_ids = world.message_ids
        self._signal = Signal()
        world.chats[chat_id] = self

    # What people see

    @property
    def messages(self) -> list[Message]:
        """The visible messages, oldest first."""
        return list(self._messages.values())

    @property
    def bot_messages(self) -> list[Message]:
        return [message for message in self._messages.values() if message.from_bot]

    @property
    def last(self) -> Message:
        """The bot's newest visible message."""
        if found := self.find():
            return found
        raise LookupError(f"the bot has no message in {self!r}")

    def get(self, message_id: int) -> Message | None:
        return self._messages.get(message_id)

    def find(
        self, wanted: Wanted = "", *, button: Label | None = None, after: Message | None = None
    ) -> Message | None:
        """The bot's newest message with this text, pattern or quality, and with this button."""
        for message in reversed(self._messages.values()):
            if after and message.id <= after.id:
                break
            if (
                message.from_bot
                and (wanted(message) if callable(wanted) else holds(message.text, wanted))
                and (button is None or message.find(button))
            ):
                return message
        return None

    async def wait_for(
        self,
        wanted: Wanted = "",
        *,
        button: Label | None = None,
        after: Message | None = None,
        within: float | None = PATIENCE,
    ) -> Message:
        """Wait until `find` finds a message."""
        return await self._signal.until(
            lambda: self.find(wanted, button=button, after=after),
            within,
            lambda: f"no message {wanted!r} with button {button!r} in {self._tail()}",
        )

    def changed(self, since: int | None = None, within: float | None = PATIENCE) -> Awaitable[bool]:
        """Wait for a version past `since`. It counts from this call, not from the `await`."""
        seen = self.version if since is None else since
        return self._signal.until(
            lambda: self.version > seen, within, lambda: f"nothing changed in {self._tail()}"
        )

    def _tail(self) -> str:
        return "\n".join([f"{self!r}, which ends:", *map(repr, self.messages[-5:])])

    # Changes, by people or by the bot

    def post(self, sender: User | None, **content: Any) -> Message:
        message = Message(self, next(self._message_ids), self.world.now(), sender, **content)
        self._messages[message.id] = message
        self.touch()
        return message

    def delete(self, message: Message) -> None:
        """Telegram tells a bot nothing about this."""
        del self._messages[message.id]
        message.deleted = True
        self.touch()

    def touch(self, edited: Message | None = None) -> None:
        if edited:
            edited.version += 1
            edited.edited = self.world.now()
        self.version += 1
        self._signal.fire()
        self.world.signal.fire()

    def tell_bot(self, kind: str, body: Json) -> Update | None:
        return self.world.updates.add(kind, body, f"chat {self.id}")

    def tell_status(self, kind: str, by: User, old: Json, new: Json) -> None:
        change = {"chat": self.wire(), "from": by.wire(), "date": int(self.world.now())}
        self.tell_bot(kind, change | {"old_chat_member": old, "new_chat_member": new})

    # Rules that differ between private chats and groups

    @abstractmethod
    def wire(self) -> Json: ...

    @abstractmethod
    def member(self, user_id: int) -> Json:
        """The Bot API's ChatMember."""

    @abstractmethod
    def admit(self, user: User, thread: int | None, anonymous: bool) -> None:
        """Raise Impossible unless this person can write here in this way."""

    @abstractmethod
    def check_access(self) -> None:
        """Raise Telegram's error unless the bot can act here at all."""

    @abstractmethod
    def check_send(self, kind: str, thread: int | None) -> None:
        """Raise Telegram's error unless the bot may send a "text", "photo" or "document"."""

    @abstractmethod
    def bot_sees(self, message: Message) -> bool: ...

    @abstractmethod
    def bot_may_delete(self, message: Message) -> bool: ...

    def is_admin(self, user: User) -> bool:
        return False


class PrivateChat(Chat):
    def __init__(self, world: World, user: User) -> None:
        super().__init__(world, user.id, "private")
        self.user = user
        self.started = False
        self.blocked = False

    def __repr__(self) -> str:
        return f"<private chat of {self.user.name}>"

    def set_blocked(self, blocked: bool) -> None:
        if blocked != self.blocked:
            old = self.member(self.world.bot_id)
            self.blocked = blocked
            self.tell_status("my_chat_member", self.user, old, self.member(self.world.bot_id))
            self.touch()

    def wire(self) -> Json:
        return {"id": self.id, "type": "private", **self.user.names()}

    def member(self, user_id: int) -> Json:
        if user_id == self.id:
            return {"status": "member", "user": self.user.wire()}
        if user_id != self.world.bot_id:
            raise bad_request("member not found")
        if self.blocked:
            return {"status": "kicked", "user": self.world.bot, "until_date": 0}
        return {"status": "member", "user": self.world.bot}

    def admit(self, user: User, thread: int | None, anonymous: bool) -> None:
        if user is not self.user or thread is not None or anonymous:
            raise Impossible(f"{user.name} cannot write like that in {self!r}")
        if self.blocked:
            raise Impossible(f"{user.name} has blocked the bot")
        self.started = True

    def check_access(self) -> None:
        if self.user.deactivated:
            raise forbidden("user is deactivated")
        if self.blocked:
            raise forbidden("bot was blocked by the user")
        if not self.started:
            raise forbidden("bot can't initiate conversation with a user")

    def check_send(self, kind: str, thread: int | None) -> None:
        if thread is not None:
            raise bad_request("message thread not found")

    def bot_sees(self, message: Message) -> bool:
        return not self.blocked

    def bot_may_delete(self, message: Message) -> bool:
        return True
