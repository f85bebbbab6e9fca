"""Everything that the stand-in's Telegram knows."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import TYPE_CHECKING

from bot.demo.errors import Json
from bot.demo.files import Files
from bot.demo.menus import Menus
from bot.demo.taps import Taps
from bot.demo.updates import Updates
from bot.demo.waiting import Signal

if TYPE_CHECKING:
    from bot.demo.chats import Chat
    from bot.demo.people import User


class World:
    def __init__(self, now: Callable[[], float], bot_id: int, username: str, privacy: bool) -> None:
        self.now = now
        self.bot_id = bot_id
        self.username = username
        self.privacy = privacy
        self.bot: Json = {"id": bot_id, "is_bot": True, "first_name": "Rhum", "username": username}
        self.users: dict[int, User] = {}
        self.chats: dict[int, Chat] = {}
        self.signal = Signal()  # fires on any change anywhere
        self.updates = Updates(now, self.signal)
        self.taps = Taps(now)
        self.files = Files()
        self.menus = Menus()
        self.serials = itertools.count(1)  # for the ids of people and groups
        self.message_ids = itertools.count(1)  # shared by private chats and basic groups

    def find_user(self, user_id: int) -> Json | None:
        user = self.users.get(user_id)
        return user.wire() if user else None
