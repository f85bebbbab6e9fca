"""A person with a Telegram app."""

from bot.demo.content.formatting import Entity, parse, utf16_length
from bot.demo.content.keyboards import Button
from bot.demo.content.links import read_link, shared_text
from bot.demo.errors import Impossible
from bot.demo.model.accounts import Account
from bot.demo.model.chats import Chat, PrivateChat
from bot.demo.model.groups import Group
from bot.demo.model.menus import Command
from bot.demo.model.messages import Label, Message
from bot.demo.model.state import TelegramState
from bot.demo.model.taps import Answer, Tap


class User(Account):
    """Actions take effect at once; the bot learns of them through its updates."""

    def __init__(
        self,
        state: TelegramState,
        name: str,
        language: str | None,
        username: str | None,
        last_name: str | None,
    ) -> None:
        user_id = 7_000_000_000 + next(state.serials)  # past 32 bits, as real ids are
        super().__init__(user_id, name, last_name, username, language)
        self._state = state
        self.chat = PrivateChat(state, self)
        state.users[self.id] = self
        state.add_chat(self.chat)

    # Writing

    def say(
        self,
        chat: Chat,
        text: str,
        *,
        thread: int | None = None,
        reply_to: Message | None = None,
        anonymous: bool = False,
    ) -> Message:
        if reply_to and thread is None:
            thread = reply_to.thread
        text, entities = self._typed(text)
        chat.admit(self, thread, anonymous)
        message = chat.post(
            self,
            text=text,
            entities=entities,
            thread=thread,
            reply_to=reply_to,
            anonymous=anonymous,
        )
        if chat.bot_sees(message):
            chat.tell_bot("message", message.wire())
        return message

    def command(self, chat: Chat, text: str, *, thread: int | None = None) -> Message:
        """Send a command as the menu does: in a group it names the bot, so it always arrives."""
        name, space, rest = text.partition(" ")
        suffix = "" if chat.type == "private" else f"@{self._state.bot.username}"
        return self.say(chat, f"/{name.removeprefix('/')}{suffix}{space}{rest}", thread=thread)

    def edit(self, message: Message, text: str) -> None:
        if message.sender is not self or message.deleted:
            raise Impossible(f"{self.name} cannot edit {message!r}")
        message.text, message.entities = self._typed(text)
        chat = self._state.chats[message.chat.id]
        chat.touch(message)
        if chat.bot_sees(message):
            chat.tell_bot("edited_message", message.wire())

    def delete(self, message: Message) -> None:
        self._state.chats[message.chat.id].delete(message)

    def _typed(self, text: str) -> tuple[str, tuple[Entity, ...]]:
        if self.deactivated:
            raise Impossible(f"{self.name}'s account is deleted")
        text, entities = parse(text, None, self._state.find_user)
        if not 0 < utf16_length(text) <= 4096:
            raise Impossible("a message holds 1 to 4096 characters")
        return text, entities

    # Tapping

    def tap(self, message: Message, button: Button | Label) -> Tap:
        """Tap by label, or tap a Button kept from before, as on a screen that is out of date.

        A link button does not reach the bot: its Tap is answered at once, with the URL.
        """
        if not isinstance(button, Button):
            button = message.button(button)
        if button.url or button.data is None:
            return Tap("", self, None, self._state.now(), Answer(url=button.url))
        return self.forge(message, button.data)

    def forge(self, message: Message, data: str, *, inaccessible: bool = False) -> Tap:
        """Send any data as a tap on any message, as a modified app could."""
        chat = message.chat
        tap = self._state.taps.open(self, data)
        if inaccessible or message.deleted:
            shown = {"message_id": message.id, "chat": chat.wire(), "date": 0}
        else:
            shown = message.wire()
        query = {
            "id": tap.id,
            "from": self.wire(),
            "message": shown,
            "chat_instance": self._state.chats[chat.id].instance,
            "data": data,
        }
        tap.update = self._state.updates.add("callback_query", query, f"taps {self.id}")
        return tap

    # The bot and the account

    def start(self, parameter: str = "") -> Message:
        """Press START, or RESTART after blocking the bot."""
        self.unblock()
        return self.say(self.chat, f"/start {parameter}")

    def open(self, url: str | None, group: Group | None = None) -> Message:
        """Follow a `?start=` link and press START, or a `?startgroup=` link and pick `group`."""
        link = read_link(url or "", self._state.bot.username)
        if link is None or link[0] == "startapp":
            raise Impossible(f"{url!r} does not start this bot")
        kind, parameter = link
        if kind == "start":
            return self.start(parameter)
        if group is None:
            raise Impossible("this link asks for a group")
        if not group.has_bot:
            group.add_bot(self)
        return self.command(group, f"/start {parameter}")

    def share(self, url: str | None, chat: Chat) -> Message:
        """Follow a `t.me/share/url` link, pick a chat, and send the draft as it is."""
        if (text := shared_text(url or "")) is None:
            raise Impossible(f"{url!r} shares nothing")
        return self.say(chat, text)

    def allow_writing(self) -> None:
        """Say yes when a Mini App asks whether the bot may write. Nobody is asked twice."""
        if not self.chat.open_to_bot:
            self.unblock()
            self.chat.started = True
            allowed = {"write_access_allowed": {"from_request": True}}
            notice = self.chat.post(self, text="You allowed this bot to write", service=allowed)
            self.chat.tell_bot("message", notice.wire())

    def block(self) -> None:
        self.chat.set_blocked(True)

    def unblock(self) -> None:
        self.chat.set_blocked(False)

    def deactivate(self) -> None:
        """Delete the account. The bot finds out only when it next writes."""
        self.deactivated = True

    @property
    def bot_description(self) -> str:
        """What this person's app shows in an empty chat with the bot."""
        return self._state.descriptions.shown(self.language)

    def menu(self, chat: Chat) -> list[Command]:
        """The commands that this person's app offers in a chat."""
        language = self.language or ""
        return self._state.menus.shown(chat.id, self.id, language, admin=chat.is_admin(self))
