"""Everything that the stand-in's Telegram knows."""

from collections.abc import Callable

from bot.demo.accounts import BotAccount
from bot.demo.chats import Chat
from bot.demo.context import ChatContext
from bot.demo.files import Files
from bot.demo.menus import Menus
from bot.demo.taps import Taps


class World(ChatContext):
    """Adds the chats themselves, and what only people and the Bot API need."""

    def __init__(self, now: Callable[[], float], bot: BotAccount) -> None:
        super().__init__(now, bot)
        self.chats: dict[int, Chat] = {}
        self.taps = Taps(now)
        self.files = Files()
        self.menus = Menus()

    def add_chat(self, chat: Chat) -> None:
        self.chats[chat.id] = chat
