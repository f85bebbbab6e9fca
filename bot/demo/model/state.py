"""Everything that the stand-in's Telegram knows."""

from collections.abc import Callable

from bot.demo.content.files import Files
from bot.demo.model.accounts import BotAccount
from bot.demo.model.chats import Chat
from bot.demo.model.context import ChatContext
from bot.demo.model.descriptions import Descriptions
from bot.demo.model.menus import Menus
from bot.demo.model.taps import Taps


class TelegramState(ChatContext):
    """Adds the chats themselves, and what only people and the Bot API need."""

    def __init__(self, now: Callable[[], float], bot: BotAccount) -> None:
        super().__init__(now, bot)
        self.chats: dict[int, Chat] = {}
        self.taps = Taps(now)
        self.files = Files()
        self.menus = Menus()
        self.main_app: str | None = None  # the main Mini App's address, as given to BotFather
        self.descriptions = Descriptions(512, "BOT_DESC_INVALID")
        self.short_descriptions = Descriptions(120, "BOT_SHARETEXT_INVALID")

    def add_chat(self, chat: Chat) -> None:
        self.chats[chat.id] = chat
