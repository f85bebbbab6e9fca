"""Command menus, by scope and language, and the menu button of the private chats."""

import re
from typing import Literal

import msgspec

from bot.demo.content.keyboards import WebApp, check_web_app
from bot.demo.errors import bad_request

_NAME = re.compile(r"[a-z0-9_]{1,32}")
_WIDE_SCOPES = ("default", "all_private_chats", "all_group_chats", "all_chat_administrators")
_CHAT_SCOPES = ("chat", "chat_administrators", "chat_member")


class Command(msgspec.Struct, frozen=True):
    command: str
    description: str


class Scope(msgspec.Struct, frozen=True):
    type: str = "default"
    chat_id: int | None = None
    user_id: int | None = None


class MenuButton(msgspec.Struct, frozen=True, omit_defaults=True):
    type: Literal["default", "commands", "web_app"]
    text: str = ""
    web_app: WebApp | None = None


def check_language(code: str) -> None:
    if not re.fullmatch(r"([a-z]{2})?", code):
        raise bad_request("invalid language code specified")


class Menus:
    def __init__(self) -> None:
        self._menus: dict[tuple[Scope, str], list[Command]] = {}
        self.button = MenuButton("commands")

    def set_button(self, button: MenuButton) -> None:
        if button.type == "web_app":
            if not (button.text and button.web_app):
                raise bad_request("can't parse menu button: it needs a text and a Web App")
            check_web_app(button.web_app.url, "menu button")
        self.button = button if button.type == "web_app" else MenuButton("commands")

    def set(self, commands: list[Command], scope: Scope, language: str) -> None:
        if scope.type not in (_WIDE_SCOPES if scope.chat_id is None else _CHAT_SCOPES):
            raise bad_request("can't parse BotCommandScope: Unsupported type specified")
        check_language(language)
        if len(commands) > 100:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        for command in commands:
            if not _NAME.fullmatch(command.command):
                raise bad_request("BOT_COMMAND_INVALID")
            if not 1 <= len(command.description.strip()) <= 256:
                raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        self._menus[scope, language] = commands

    def shown(self, chat_id: int, user_id: int, language: str, *, admin: bool) -> list[Command]:
        """The narrowest scope wins, and within a scope the person's language."""
        if chat_id > 0:
            scopes = [Scope("chat", chat_id), Scope("all_private_chats")]
        else:
            scopes = [
                Scope("chat_member", chat_id, user_id),
                Scope("chat_administrators", chat_id),
                Scope("chat", chat_id),
                Scope("all_chat_administrators"),
                Scope("all_group_chats"),
            ]
        for scope in (*scopes, Scope()):
            if admin or not scope.type.endswith("administrators"):
                for code in (language[:2], ""):
                    if commands := self._menus.get((scope, code)):
                        return commands
        return []
