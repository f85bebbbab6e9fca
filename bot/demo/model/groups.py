"""Groups, supergroups and forums: who is in them, and what the bot may see and do there."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from typing import Any

from bot.demo.errors import Impossible, Json, bad_request, forbidden
from bot.demo.model.accounts import Account
from bot.demo.model.chats import Chat
from bot.demo.model.context import ChatContext
from bot.demo.model.members import chat_member
from bot.demo.model.messages import Message

_PLURALS = {"text": "text messages", "photo": "photos", "document": "documents"}


class Group(Chat):
    """Where a method takes `by`, it defaults to the first admin, or else the first member."""

    def __init__(
        self,
        context: ChatContext,
        title: str,
        members: Iterable[Account],
        admins: Iterable[Account],
        *,
        supergroup: bool,
        forum: bool,
        on_upgrade: Callable[[Group], None],
    ) -> None:
        if supergroup or forum:
            super().__init__(context, -1_002_000_000_000 - next(context.serials), "supergroup")
            self._message_ids = itertools.count(1)
        else:
            super().__init__(context, -4_000_000_000 - next(context.serials), "group")
        self.title = title
        self.forum = forum
        self.admins = list(admins)  # the first one is the creator
        self.members = list(dict.fromkeys([*members, *self.admins]))
        self.bot_status = "left"  # or "member", "administrator", "kicked"
        self.upgraded_to: Group | None = None
        self.large = False  # then it posts nothing when someone comes or goes
        self.general_is_open = True
        self._on_upgrade = on_upgrade  # is given the new supergroup
        self._banned: set[int] = set()
        self._muted: frozenset[str] = frozenset()
        self._topic_is_open: dict[int, bool] = {}
        self._bot_posted_last = False

    def __repr__(self) -> str:
        return f"<{self.type} {self.title!r}>"

    @property
    def has_bot(self) -> bool:
        return self.bot_status in ("member", "administrator")

    # The bot's place in the group

    def add_bot(self, by: Account | None = None, *, admin: bool = False) -> None:
        """Add the bot or, if it is here already, promote or demote it."""
        was_here = self.has_bot
        self._set_bot("administrator" if admin else "member", frozenset(), by)
        if not was_here:
            self._announce(by, "{} added the bot", new_chat_members=[self.bot.wire()])

    def remove_bot(self, by: Account | None = None, *, ban: bool = True) -> None:
        self._set_bot("kicked" if ban else "left", frozenset(), by)
        notice = self._announce(by, "{} removed the bot", left_chat_member=self.bot.wire())
        self.tell_bot("message", notice.wire())
        self._bot_posted_last = False

    def mute_bot(
        self, by: Account | None = None, *, text: bool = True, photos: bool = True
    ) -> None:
        """`text=False` forbids photos alone, and `photos=False` text alone."""
        kinds = {"text": text, "photo": photos, "document": text and photos}
        self._set_bot("member", frozenset(kind for kind in kinds if kinds[kind]), by)

    def forbid_files(self, by: Account | None = None) -> None:
        self._set_bot("member", frozenset({"document"}), by)

    def unmute_bot(self, by: Account | None = None) -> None:
        self._set_bot("member", frozenset(), by)

    def other_bot_posts(self, text: str = "Beep.") -> Message:
        """In privacy mode, bare commands now go to that bot until ours posts again."""
        self._bot_posted_last = False
        return self.post(None, text=text, service={})

    def channel_posts(self, text: str = "News.") -> Message:
        """A linked channel's post. Replies to it are its comments."""
        return self.post(None, text=text, service={}, from_channel=True)

    def _set_bot(self, status: str, muted: frozenset[str], by: Account | None) -> None:
        old = self.member(self.bot.id)
        self.bot_status, self._muted = status, muted
        if (new := self.member(self.bot.id)) != old:
            self.tell_status("my_chat_member", self._actor(by), old, new)

    # People

    def join(self, user: Account) -> None:
        if user in self.members:
            raise Impossible(f"{user.name} is in {self!r} already")
        old = self.member(user.id)
        self.members.append(user)
        self._banned.discard(user.id)
        if not self.large:
            self._announce(user, "{} joined the group", new_chat_members=[user.wire()])
        self._tell_admin_bot(user, old, user)

    def leave(self, user: Account, by: Account | None = None) -> None:
        """With `by`, the person is removed by someone else."""
        self.admit(user, None, False)
        old = self.member(user.id)
        self.members.remove(user)
        self.admins = [admin for admin in self.admins if admin is not user]
        if by:
            self._banned.add(user.id)
        words = "{} removed a member" if by else "{} left the group"
        if not self.large:
            self._announce(by or user, words, left_chat_member=user.wire())
        self._tell_admin_bot(user, old, by or user)

    def _tell_admin_bot(self, user: Account, old: Json, by: Account) -> None:
        if self.bot_status == "administrator":
            self.tell_status("chat_member", by, old, self.member(user.id))

    # The group itself

    def rename(self, title: str, by: Account | None = None) -> None:
        self.title = title
        self._announce(by, "{} renamed the group", new_chat_title=title)

    def upgrade(self, by: Account | None = None) -> Group:
        """Return the new supergroup. It has another id, and none of the old messages."""
        if self.type != "group" or self.upgraded_to:
            raise Impossible(f"{self!r} is a supergroup already")
        new = Group(
            self._context,
            self.title,
            self.members,
            self.admins,
            supergroup=True,
            forum=False,
            on_upgrade=self._on_upgrade,
        )
        self._on_upgrade(new)
        new._set_bot(self.bot_status, self._muted, by)  # the bot hears of this first
        self._announce(by, "{} upgraded the group", migrate_to_chat_id=new.id)
        new._announce(by, "{} upgraded the group", migrate_from_chat_id=self.id)
        self.upgraded_to = new
        return new

    def topic(self, name: str, by: Account | None = None) -> int:
        """Open a forum topic and return its thread id."""
        if not self.forum:
            raise Impossible(f"{self!r} is no forum")
        if self.version == 0:
            next(self._message_ids)  # 1 stands for the General topic
        created = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        actor = self._actor(by)
        notice = self.post(actor, text=f"{actor.name} opened a topic", service=created)
        notice.thread = notice.id
        self._topic_is_open[notice.id] = True
        if self.has_bot:
            self.tell_bot("message", notice.wire())
        return notice.id

    def close_topic(self, thread: int, by: Account | None = None) -> None:
        self._topic_is_open[thread] = False
        self._announce(by, "{} closed the topic", thread, forum_topic_closed={})

    def delete_topic(self, thread: int) -> None:
        del self._topic_is_open[thread]
        for message in self.messages:
            if message.thread == thread:
                self.delete(message)

    def _actor(self, by: Account | None) -> Account:
        return by or (self.admins or self.members)[0]

    def _announce(
        self, by: Account | None, words: str, thread: int | None = None, **service: Any
    ) -> Message:
        actor = self._actor(by)
        notice = self.post(actor, text=words.format(actor.name), thread=thread, service=service)
        if self.has_bot:
            self.tell_bot("message", notice.wire())
        return notice

    # Telegram's rules

    def post(self, sender: Account | None, **content: Any) -> Message:
        message = super().post(sender, **content)
        self._bot_posted_last |= message.from_bot
        return message

    def wire(self) -> Json:
        chat: Json = {"id": self.id, "type": self.type, "title": self.title}
        return chat | {"is_forum": True} if self.forum else chat

    def is_admin(self, user: Account) -> bool:
        return user in self.admins

    def member(self, user_id: int) -> Json:
        if user_id == self.bot.id:
            return chat_member(self.bot.wire(), self.bot_status, self._muted)
        user = self._context.users.get(user_id)
        if user is None:
            raise bad_request("user not found")
        if user in self.admins:
            status = "creator" if user is self.admins[0] else "administrator"
        elif user in self.members:
            status = "member"
        else:
            status = "kicked" if user_id in self._banned else "left"
        return chat_member(user.wire(), status)

    def admit(self, user: Account, thread: int | None, anonymous: bool) -> None:
        if self.upgraded_to:
            raise Impossible(f"{self!r} was upgraded: use the group that upgrade() returned")
        if user not in self.members:
            raise Impossible(f"{user.name} is not in {self!r}")
        if anonymous and not self.is_admin(user):
            raise Impossible(f"only an admin can be anonymous, and {user.name} is none")
        if thread is not None:
            is_open = self._topic_is_open.get(thread)
            if is_open is None or not (is_open or self.is_admin(user)):
                raise Impossible(f"topic {thread} is closed or missing")

    def check_access(self) -> None:
        if self.upgraded_to:
            reason = "group chat was upgraded to a supergroup chat"
            raise bad_request(reason, migrate_to_chat_id=self.upgraded_to.id)
        if self.bot_status == "kicked":
            raise forbidden(f"bot was kicked from the {self.type} chat")
        if self.bot_status == "left":
            raise forbidden(f"bot is not a member of the {self.type} chat")

    def check_send(self, kind: str, thread: int | None) -> None:
        if kind in self._muted:
            raise bad_request(f"not enough rights to send {_PLURALS[kind]} to the chat")
        if thread is None and not (self.general_is_open or self.bot_status == "administrator"):
            raise bad_request("TOPIC_CLOSED")
        if thread is not None:
            if thread not in self._topic_is_open:
                raise bad_request("message thread not found")
            if not self._topic_is_open[thread] and self.bot_status != "administrator":
                raise bad_request("TOPIC_CLOSED")

    def bot_sees(self, message: Message) -> bool:
        """In privacy mode, only what Telegram promises to deliver."""
        if not self.has_bot:
            return False
        if self.bot_status == "administrator" or not self.bot.privacy:
            return True
        if message.reply_to and message.reply_to.from_bot:
            return True
        first = message.entities[0] if message.entities else None
        if message.text.lower().startswith(f"@{self.bot.username.lower()}"):
            return True
        if first is None or first.type != "bot_command" or first.offset:
            return False
        _, at, name = message.text[: first.length].partition("@")
        return name.lower() == self.bot.username.lower() if at else self._bot_posted_last

    def bot_may_delete(self, message: Message) -> bool:
        return message.from_bot or self.bot_status == "administrator"
