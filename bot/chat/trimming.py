"""Cutting what Telegram sends down to what we use, before the library parses it.

Building objects for an echoed keyboard costs more than all the rest of a tap.
"""

from typing import Any

from telegram import Bot, CallbackQuery, Chat, InaccessibleMessage, Update, User

Json = dict[str, Any]

_PLACE = ("message_id", "date", "chat", "message_thread_id", "is_topic_message")
_CONTENT = (
    *_PLACE,
    *("from", "sender_chat", "text", "entities", "left_chat_member"),
    *("migrate_to_chat_id", "migrate_from_chat_id"),
)


def _only(fields: Json, names: tuple[str, ...]) -> Json:
    return {name: fields[name] for name in names if name in fields}


def read_update(body: Json, bot: Bot) -> Update:
    update = trim_update(body)
    query = update.get("callback_query", {})
    message = query.get("message")
    if not message or message.get("is_topic_message"):
        return Update.de_json(update, bot)
    # All that is left of a tapped message fits the library's small class. Its large one has
    # over a hundred fields to set.
    tap = CallbackQuery(
        query["id"],
        User.de_json(query["from"], bot),
        query["chat_instance"],
        InaccessibleMessage(Chat.de_json(message["chat"], bot), message["message_id"]),
        query.get("data"),
        api_kwargs=_only(query, ("on_keyboard",)),
    )
    return Update(update["update_id"], callback_query=tap)


def trim_update(update: Json) -> Json:
    """Trimming twice changes nothing more."""
    if query := update.get("callback_query"):
        if message := query.get("message"):
            query = query | {"message": _only(message, _PLACE)}
            if markup := message.get("reply_markup"):
                query["on_keyboard"] = any(
                    button.get("callback_data") == query.get("data")
                    for row in markup["inline_keyboard"]
                    for button in row
                )
        return {"update_id": update["update_id"], "callback_query": query}
    if message := update.get("message"):
        # A forwarded command or move is someone else's words.
        trimmed = _only(message, (*_PLACE, "from") if "forward_origin" in message else _CONTENT)
        replied = message.get("reply_to_message")
        if replied and "forum_topic_created" not in replied:
            trimmed["reply_to_message"] = _only(replied, (*_PLACE, "from"))
        return {"update_id": update["update_id"], "message": trimmed}
    return _only(update, ("update_id", "my_chat_member"))


def trim_payload(url: str, payload: bytes) -> bytes:
    """For a call that uploads nothing: all the news of an edit is then its success."""
    if "/editMessage" in url and payload.startswith(b'{"ok":true,'):
        return b'{"ok":true,"result":true}'
    return payload


def trim_result(result: Any) -> Any:
    if isinstance(result, dict) and "message_id" in result:
        return _only(result, _PLACE[:3]) | {"photo": result.get("photo", [])[-1:]}
    if isinstance(result, list) and result and "update_id" in result[0]:
        # Each is parsed later by itself, so that one that cannot be read stops no other.
        return [{"update_id": update["update_id"], "body": update} for update in result]
    return result
