"""One screen, one call: sending, editing and removing messages."""

import asyncio
import warnings
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import Any, TypedDict

from cachetools import LRUCache
from telegram import Bot, InputFile, LinkPreviewOptions, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import BadRequest

from bot.chat.api.app_button import AppButton
from bot.screens.chat.screen import Button, Picture, Screen
from bot.service.clock import Clock

# How long a chat waits for another that is uploading the same picture.
SHARED_UPLOAD_WAIT = 1.0
# Long, because a send that is tried again may be posted twice.
SEND_TIMEOUT = 30
MOST_DELETIONS = 100  # in one call
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_HTML = ParseMode.HTML.value
_PICTURE_NAME = "rhum.png"

Json = dict[str, Any]
Photo = InputFile | str  # a PNG, or the id of one that Telegram has
PhotoCall = Callable[[Photo], Awaitable[Any]]  # returns the message, as JSON

# Most calls carry a photo, so they go as plain data: the library's objects for the photo and for
# the echo cost as much as the request does.
warnings.filterwarnings("ignore", r"Please use 'Bot\.(sendPhoto|editMessageMedia)'")


class _Sending(TypedDict):
    parse_mode: str
    api_kwargs: Json
    read_timeout: float


def _markup(screen: Screen) -> Json:
    """The keyboard as plain JSON: the library's button objects cost a tenth of a turn's CPU."""
    rows = [list(map(_button, row)) for row in screen.keyboard]
    return {"reply_markup": {"inline_keyboard": rows}} if rows else {}


def _button(button: Button) -> Json:
    fields: Json = {"text": button.text}
    if button.data is not None:
        fields["callback_data"] = button.data
    if button.url is not None:
        fields["url"] = button.url
    if button.style:
        fields["style"] = button.style
    if button.web_app:
        fields["web_app"] = {"url": button.web_app}
    return fields


class Sender:
    def __init__(self, bot: Bot, clock: Clock) -> None:
        self._bot, self.app_button = bot, AppButton(clock)
        self._file_ids: LRUCache[Hashable, str] = LRUCache(500)
        self._uploading: dict[Hashable, asyncio.Future[None]] = {}

    async def send(self, chat_id: int, thread: int | None, screen: Screen) -> int:
        return await self.app_button.with_or_without(
            screen, partial(self.send_as_it_is, chat_id, thread)
        )

    async def edit(self, chat_id: int, message_id: int, screen: Screen, new_picture: bool) -> None:
        edit = partial(self._edit, chat_id, message_id, new_picture)
        await self.app_button.with_or_without(screen, edit)

    async def send_as_it_is(self, chat_id: int, thread: int | None, screen: Screen) -> int:
        fields = _markup(screen) | {"disable_notification": None if screen.loud else True}
        if thread and thread < 0:
            fields["reply_parameters"] = ReplyParameters(-thread, allow_sending_without_reply=True)
        else:
            fields["message_thread_id"] = thread
        bot, text, document = self._bot, screen.text, screen.document
        if screen.picture and not document:
            fields |= {"chat_id": chat_id, "caption": text, "parse_mode": _HTML}
            echo = await self._with_photo(screen.picture, partial(self._send_photo, fields))
            return int(echo["message_id"])
        how = _Sending(parse_mode=_HTML, api_kwargs=fields, read_timeout=SEND_TIMEOUT)
        if document:
            sent = await bot.send_document(
                chat_id, document.content, text, filename=document.name, **how
            )
        else:
            sent = await bot.send_message(chat_id, text, link_preview_options=_NO_PREVIEW, **how)
        return sent.message_id

    async def _send_photo(self, fields: Json, photo: Photo) -> Any:
        fields = fields | {"photo": photo}
        return await self._bot.do_api_request("sendPhoto", fields, read_timeout=SEND_TIMEOUT)

    async def _edit(self, chat_id: int, message_id: int, new_picture: bool, screen: Screen) -> None:
        if screen.picture and new_picture:
            edit = partial(self._edit_photo, chat_id, message_id, screen)
            await self._with_photo(screen.picture, edit)
        else:
            await self.edit_words(chat_id, message_id, screen, bool(screen.picture))

    async def _edit_photo(self, chat_id: int, message_id: int, screen: Screen, photo: Photo) -> Any:
        media = {"type": "photo", "caption": screen.text, "parse_mode": _HTML}
        fields = _markup(screen) | {"chat_id": chat_id, "message_id": message_id, "media": media}
        if isinstance(photo, str):
            media["media"] = photo
        else:
            media["media"], fields["picture"] = "attach://picture", photo
        return await self._bot.do_api_request("editMessageMedia", fields)

    async def edit_words(self, chat_id: int, message_id: int, screen: Screen, photo: bool) -> None:
        """Edit a message's text and buttons. If it has a photo, that stays."""
        markup = _markup(screen)
        if photo:
            await self._bot.edit_message_caption(
                chat_id,
                message_id,
                caption=screen.text,
                parse_mode=_HTML,
                api_kwargs=markup,
            )
        else:
            await self._bot.edit_message_text(
                screen.text,
                chat_id,
                message_id,
                link_preview_options=_NO_PREVIEW,
                parse_mode=_HTML,
                api_kwargs=markup,
            )

    async def delete(self, chat_id: int, *message_ids: int) -> None:
        if len(message_ids) == 1:
            await self._bot.delete_message(chat_id, message_ids[0])
        else:
            await self._bot.delete_messages(chat_id, message_ids)

    async def remove_buttons(self, chat_id: int, message_id: int) -> None:
        await self._bot.edit_message_reply_markup(chat_id, message_id)

    async def _with_photo(self, picture: Picture, call: PhotoCall) -> Any:
        """A picture that several chats show is uploaded by the first; the rest quote its id."""
        if other := self._uploading.get(picture.key):
            await asyncio.wait([other], timeout=SHARED_UPLOAD_WAIT)
        if (file_id := self._file_ids.get(picture.key)) is None:
            return await self._upload(picture, call)
        try:
            return await call(file_id)
        except BadRequest as error:
            if "file" in error.message.lower():
                self._file_ids.pop(picture.key, None)
            raise

    async def _upload(self, picture: Picture, call: PhotoCall) -> Any:
        done = self._uploading[picture.key] = asyncio.get_running_loop().create_future()
        try:
            png = await asyncio.to_thread(picture.draw) if picture.slow else picture.draw()
            sent = await call(InputFile(png, _PICTURE_NAME))
            if isinstance(sent, dict) and "photo" in sent:
                self._file_ids[picture.key] = sent["photo"][-1]["file_id"]
            return sent
        finally:
            done.set_result(None)
            if self._uploading.get(picture.key) is done:
                del self._uploading[picture.key]
