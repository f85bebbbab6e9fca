"""What all chats share: the clock, the accounts, the ids and the bot's queue of updates."""

import itertools
from collections.abc import Callable

from bot.demo.errors import Json
from bot.demo.model.accounts import Account, BotAccount
from bot.demo.model.updates import UpdateQueue
from bot.demo.waiting import Notifier


class ChatContext:
    def __init__(self, now: Callable[[], float], bot: BotAccount) -> None:
        self.now = now
        self.bot = bot
        self.users: dict[int, Account] = {}
        self.notifier = Notifier()  # of any change anywhere
        self.updates = UpdateQueue(now, self.notifier)
        self.serials = itertools.count(1)  # for the ids of people and groups
        self.message_ids = itertools.count(1)  # shared by private chats and basic groups

    def find_user(self, user_id: int) -> Json | None:
        user = self.users.get(user_id)
        return user.wire() if user else None
