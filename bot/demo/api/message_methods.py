"""The Bot API's methods that send, edit and delete messages."""

from bot.demo.api.params import Params
from bot.demo.api.rate_limits import RateLimits
from bot.demo.calls import Call
from bot.demo.content.files import File, Upload
from bot.demo.content.formatting import Entity, parse, utf16_length
from bot.demo.content.keyboards import parse_keyboard
from bot.demo.errors import Json, bad_request
from bot.demo.model.chats import Chat
from bot.demo.model.messages import Message
from bot.demo.model.state import TelegramState

MAX_TEXT = 4096
MAX_CAPTION = 1024
MOST_DELETED = 100
DELETE_WITHIN = 48 * 3600

Uploads = dict[str, Upload]
Words = tuple[str, tuple[Entity, ...]]


def resolve_chat(state: TelegramState, params: Params) -> Chat:
    """The chat that a call names, if the bot can act there."""
    if params.chat_id is None:
        raise bad_request("chat_id is empty")
    chat = state.chats.get(params.chat_id) if isinstance(params.chat_id, int) else None
    if chat is None:
        raise bad_request("chat not found")
    chat.check_access()
    return chat


class MessageMethods:
    def __init__(self, state: TelegramState, limits: RateLimits) -> None:
        self._state = state
        self._limits = limits

    def send_message(self, call: Call, params: Params, uploads: Uploads) -> Json:
        return self._send(call, params, self._text(params), None)

    def send_photo(self, call: Call, params: Params, uploads: Uploads) -> Json:
        file = self._state.files.resolve("photo", params.photo, uploads)
        words = self._caption(params.caption, params.parse_mode, params.caption_entities)
        return self._send(call, params, words, file)

    def send_document(self, call: Call, params: Params, uploads: Uploads) -> Json:
        file = self._state.files.resolve("document", params.document, uploads)
        words = self._caption(params.caption, params.parse_mode, params.caption_entities)
        return self._send(call, params, words, file)

    def edit_text(self, call: Call, params: Params, uploads: Uploads) -> Json:
        words = self._text(params)
        chat, message = self._editable(params)
        if message.file:
            raise bad_request("there is no text in the message to edit")
        return self._edit(call, params, chat, message, words, None)

    def edit_caption(self, call: Call, params: Params, uploads: Uploads) -> Json:
        words = self._caption(params.caption, params.parse_mode, params.caption_entities)
        chat, message = self._editable(params)
        if not message.file:
            raise bad_request("there is no caption in the message to edit")
        return self._edit(call, params, chat, message, words, message.file)

    def edit_media(self, call: Call, params: Params, uploads: Uploads) -> Json:
        media = params.media
        if media is None:
            raise bad_request('parameter "media" is required')
        if media.type not in ("photo", "document"):
            raise bad_request(f'can\'t parse InputMedia: type "{media.type}" is unsupported')
        words = self._caption(media.caption, media.parse_mode, media.caption_entities)
        chat, message = self._editable(params)
        chat.check_send(media.type, None)
        file = self._state.files.resolve(media.type, media.media, uploads)
        return self._edit(call, params, chat, message, words, file)

    def edit_markup(self, call: Call, params: Params, uploads: Uploads) -> Json:
        chat, message = self._editable(params)
        return self._edit(
            call, params, chat, message, (message.text, message.entities), message.file
        )

    def delete(self, call: Call, params: Params, uploads: Uploads) -> bool:
        chat = resolve_chat(self._state, params)
        message = chat.get(params.message_id)
        if message is None:
            raise bad_request("message to delete not found")
        self._check_deletable(chat, message)
        chat.delete(message)
        call.message_id = message.id
        return True

    def delete_many(self, call: Call, params: Params, uploads: Uploads) -> bool:
        """Those that are not found are passed over."""
        chat = resolve_chat(self._state, params)
        if not 0 < len(params.message_ids) <= MOST_DELETED:
            raise bad_request("too many message identifiers specified")
        messages = list(filter(None, map(chat.get, params.message_ids)))
        for message in messages:
            self._check_deletable(chat, message)
        for message in messages:
            chat.delete(message)
        return True

    def _check_deletable(self, chat: Chat, message: Message) -> None:
        if not chat.bot_may_delete(message):
            raise bad_request("message can't be deleted")
        if self._state.now() - message.date >= DELETE_WITHIN:
            tail = "" if chat.type == "supergroup" else " for everyone"
            raise bad_request(f"message can't be deleted{tail}")

    def _text(self, params: Params) -> Words:
        words = parse(params.text, params.parse_mode, self._state.find_user, params.entities)
        if not words[0]:
            raise bad_request("message text is empty")
        if utf16_length(words[0]) > MAX_TEXT:
            raise bad_request("message is too long")
        return words

    def _caption(self, caption: str, mode: str | None, entities: list[Entity]) -> Words:
        words = parse(caption, mode, self._state.find_user, entities)
        if utf16_length(words[0]) > MAX_CAPTION:
            raise bad_request("message caption is too long")
        return words

    def _send(self, call: Call, params: Params, words: Words, file: File | None) -> Json:
        keyboard = parse_keyboard(params.reply_markup)
        chat = resolve_chat(self._state, params)
        if chat.type != "private" and any(button.web_app for row in keyboard for button in row):
            raise bad_request("BUTTON_TYPE_INVALID")
        reply_to = _replied(chat, params)
        thread = params.message_thread_id or (reply_to.thread if reply_to else None)
        chat.check_send(file.kind if file else "text", thread)
        self._limits.spend(chat.id)
        message = chat.post(
            None,
            text=words[0],
            entities=words[1],
            keyboard=keyboard,
            file=file,
            thread=thread,
            reply_to=reply_to,
            silent=params.disable_notification,
        )
        return _report(call, message)

    def _editable(self, params: Params) -> tuple[Chat, Message]:
        chat = resolve_chat(self._state, params)
        message = chat.get(params.message_id)
        if message is None:
            raise bad_request("message to edit not found")
        if not message.from_bot:
            raise bad_request("message can't be edited")
        return chat, message

    def _edit(
        self,
        call: Call,
        params: Params,
        chat: Chat,
        message: Message,
        words: Words,
        file: File | None,
    ) -> Json:
        # An edit that names no keyboard removes the one that was there.
        keyboard = parse_keyboard(params.reply_markup)
        self._limits.spend(chat.id)
        same_words = words == (message.text, message.entities)
        if same_words and keyboard == message.keyboard and file is message.file:
            raise bad_request(
                "message is not modified: specified new message content and reply markup are "
                "exactly the same as a current content and reply markup of the message"
            )
        message.text, message.entities = words
        message.keyboard, message.file = keyboard, file
        chat.touch(message)
        return _report(call, message)


def _replied(chat: Chat, params: Params) -> Message | None:
    reply = params.reply_parameters
    message_id = reply.message_id if reply else params.reply_to_message_id
    if not message_id:
        return None
    message = chat.get(message_id)
    if message is None and not (reply and reply.allow_sending_without_reply):
        raise bad_request("message to be replied not found")
    return message


def _report(call: Call, message: Message) -> Json:
    call.message_id, call.text, call.labels = message.id, message.text, message.labels
    return message.wire()
