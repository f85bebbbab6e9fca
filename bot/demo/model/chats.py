"""What any chat does, and the private chat between a person and the bot."""

from abc import abstractmethod
from collections.abc import Awaitable, Callable
from typing import Any

from bot.demo.errors import Impossible, Json, bad_request, forbidden
from bot.demo.model.accounts import Account
from bot.demo.model.context import ChatContext
from bot.demo.model.messages import ChatInfo, Label, Message, holds
from bot.demo.model.updates import Update
from bot.demo.waiting import PATIENCE, Notifier

Wanted = Label | Callable[[Message], object]


class Chat(ChatInfo):
    def __init__(self, context: ChatContext, chat_id: int, kind: str) -> None:
        super().__init__(chat_id, kind, context.bot)
        self._context = context
        self.version = 0  # rises with every new, edited or deleted message
        self._messages: dict[int, Message] = {}
        self._message_ids = context.message_ids
        self._notifier = Notifier()

    @property
    def instance(self) -> str:
        """What a tap or a Mini App is told of its chat, in place of the id."""
        return str(self.id * 7919)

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
        return await self._notifier.until(
            lambda: self.find(wanted, button=button, after=after),
            within,
            lambda: f"no message {wanted!r} with button {button!r} in {self._tail()}",
        )

    def changed(self, since: int | None = None, within: float | None = PATIENCE) -> Awaitable[bool]:
        """Wait for a version past `since`. It counts from this call, not from the `await`."""
        seen = self.version if since is None else since
        return self._notifier.until(
            lambda: self.version > seen, within, lambda: f"nothing changed in {self._tail()}"
        )

    def _tail(self) -> str:
        return "\n".join([f"{self!r}, which ends:", *map(repr, self.messages[-5:])])

    # Changes, by people or by the bot

    def post(self, sender: Account | None, **content: Any) -> Message:
        message = Message(self, next(self._message_ids), self._context.now(), sender, **content)
        if message.thread is not None:
            message.topic_opener = self.get(message.thread)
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
            edited.edited = self._context.now()
        self.version += 1
        self._notifier.notify()
        self._context.notifier.notify()

    def tell_bot(self, kind: str, body: Json) -> Update | None:
        return self._context.updates.add(kind, body, f"chat {self.id}")

    def tell_status(self, kind: str, by: Account, old: Json, new: Json) -> None:
        change = {"chat": self.wire(), "from": by.wire(), "date": int(self._context.now())}
        self.tell_bot(kind, change | {"old_chat_member": old, "new_chat_member": new})

    # Rules that differ between private chats and groups

    @abstractmethod
    def member(self, user_id: int) -> Json:
        """The Bot API's ChatMember."""

    @abstractmethod
    def admit(self, user: Account, thread: int | None, anonymous: bool) -> None:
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

    def is_admin(self, user: Account) -> bool:
        return False


class PrivateChat(Chat):
    def __init__(self, context: ChatContext, user: Account) -> None:
        super().__init__(context, user.id, "private")
        self.user = user
        self.started = False
        self.blocked = False

    def __repr__(self) -> str:
        return f"<private chat of {self.user.name}>"

    @property
    def open_to_bot(self) -> bool:
        return self.started and not self.blocked

    def set_blocked(self, blocked: bool) -> None:
        if blocked != self.blocked:
            old = self.member(self.bot.id)
            self.blocked = blocked
            self.tell_status("my_chat_member", self.user, old, self.member(self.bot.id))
            self.touch()

    def wire(self) -> Json:
        return {"id": self.id, "type": "private", **self.user.names()}

    def member(self, user_id: int) -> Json:
        if user_id == self.id:
            return {"status": "member", "user": self.user.wire()}
        if user_id != self.bot.id:
            raise bad_request("member not found")
        if self.blocked:
            return {"status": "kicked", "user": self.bot.wire(), "until_date": 0}
        return {"status": "member", "user": self.bot.wire()}

    def admit(self, user: Account, thread: int | None, anonymous: bool) -> None:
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
