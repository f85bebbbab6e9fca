"""The demo's chats, as the JSON that its page draws."""

from bot.demo.errors import Json
from bot.demo.model.chats import Chat, PrivateChat
from bot.demo.model.groups import Group
from bot.demo.model.messages import Message
from bot.demo.model.state import TelegramState
from bot.demo.model.users import User

SHOWN_MESSAGES = 100


def snapshot(
    state: TelegramState, group: Group, people: list[User], language: str, quick_hand: bool
) -> Json:
    return {
        "language": language,
        "quick_hand": quick_hand,
        "bot": {
            "name": group.bot.name,
            "username": group.bot.username,
            "has_main_app": state.main_app is not None,
            "menu_button": state.menus.button,
        },
        "people": [{"name": person.name, "language": person.language} for person in people],
        "chats": [
            _chat("group", group, people) | {"title": group.title},
            *(
                _chat(person.name, person.chat, [person]) | {"description": person.bot_description}
                for person in people
            ),
        ],
    }


def _chat(key: str, chat: Chat, people: list[User]) -> Json:
    return {
        "key": key,
        "started": not isinstance(chat, PrivateChat) or chat.started,
        "menus": {person.name: person.menu(chat) for person in people},
        "messages": [_message(message) for message in chat.messages[-SHOWN_MESSAGES:]],
    }


def _message(message: Message) -> Json:
    file = message.file
    # Telegram's apps hide a start link's parameter.
    starts = message.sender is not None and message.text.startswith("/start ")
    return {
        "id": message.id,
        "version": message.version,
        "date": message.date,
        "sender": message.sender.name if message.sender else None,
        "service": message.service is not None,
        "silent": message.silent,
        "text": "/start" if starts else message.text,
        "entities": message.entities[:1] if starts else message.entities,
        "keyboard": message.keyboard,
        "file": file
        and {
            "kind": file.kind,
            "url": f"/files/{file.id}",
            "name": file.name,
            "size": len(file.data),
            "width": file.width,
            "height": file.height,
        },
    }
