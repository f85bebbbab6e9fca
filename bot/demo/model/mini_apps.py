"""Opening a Mini App: by a button of its own, by the chat's menu button, or by a link."""

from urllib.parse import urlsplit

from msgspec import Struct

from bot.demo.content.init_data import init_data
from bot.demo.content.keyboards import Button
from bot.demo.content.links import read_link
from bot.demo.errors import Impossible
from bot.demo.model.chats import Chat
from bot.demo.model.state import TelegramState
from bot.demo.model.users import User


class Launch(Struct, frozen=True):
    url: str
    init_data: str


class MiniApps:
    def __init__(self, state: TelegramState, token: str) -> None:
        self._state, self._token = state, token

    def init_data(self, user: User, start_param: str | None, chat: Chat | None) -> str:
        signed = user.wire() | ({"allows_write_to_pm": True} if user.chat.open_to_bot else {})
        link = None
        if start_param is not None:
            chat = chat or user.chat
            kind = "sender" if chat is user.chat else chat.type
            link = {"chat_type": kind, "chat_instance": chat.instance}
            link |= {"start_param": start_param} if start_param else {}
        return init_data(signed, self._token, self._state.now(), link)

    def launch(self, user: User, way: Button | str | None, chat: Chat | None) -> Launch:
        button = self._state.menus.button if way is None else way
        if not isinstance(button, str) and button.web_app:
            return Launch(button.web_app.url, self.init_data(user, None, None))
        url = way.url if isinstance(way, Button) else way
        kind, parameter = read_link(url or "", self._state.bot.username) or ("", "")
        if kind != "startapp":
            raise Impossible(f"{button!r} opens no Mini App")
        if (address := self._state.main_app) is None:
            raise Impossible("The bot has no main Mini App.")
        if parameter:
            address += f"{'&' if urlsplit(address).query else '?'}tgWebAppStartParam={parameter}"
        return Launch(address, self.init_data(user, parameter, chat))
