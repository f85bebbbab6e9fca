"""One screen, one call: sending, editing and removing messages."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from functools import partial
from typing import TypedDict, TypeVar

from cachetools import LRUCache
from telegram import (
    Bot,
    InputMediaPhoto,
    LinkPreviewOptions,
    Message,
    ReplyParameters,
)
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
_PICTURE_NAME = "rhum.png"

Sent = TypeVar("Sent", bound=Message | bool)
Photo = bytes | str  # a PNG, or the id of one that Telegram has


class _Sending(TypedDict, total=False):
    parse_mode: str
    api_kwargs: dict[str, object]
    disable_notification: bool | None
    read_timeout: float
    reply_parameters: ReplyParameters
    message_thread_id: int | None


def _markup(screen: Screen) -> dict[str, object]:
    """The keyboard as plain JSON: the library's button objects cost a tenth of a turn's CPU."""

    def fields(button: Button) -> dict[str, object]:
        named = zip(("text", "callback_data", "url", "style"), button, strict=False)
        opens = {"web_app": {"url": button.web_app}} if button.web_app else {}
        return {**{name: value for name, value in named if value is not None}, **opens}

    rows = [list(map(fields, row)) for row in screen.keyboard]
    return {"reply_markup": {"inline_keyboard": rows}} if rows else {}


class Sender:
    def __init__(self, bot: Bot, clock: Clock) -> None:
        self._bot, self.app_button = bot, AppButton(clock)
        self._file_ids: LRUCache[Hashable, str] = LRUCache(1500)
        self._uploading: dict[Hashable, asyncio.Future[None]] = {}

    async def send(self, chat_id: int, thread: int | None, screen: Screen) -> int:
        return await self.app_button.with_or_without(
            screen, partial(self.send_as_it_is, chat_id, thread)
        )

    async def edit(self, chat_id: int, message_id: int, screen: Screen, new_picture: bool) -> None:
        edit = partial(self._edit, chat_id, message_id, new_picture)
        await self.app_button.with_or_without(screen, edit)

    async def send_as_it_is(self, chat_id: int, thread: int | None, screen: Screen) -> int:
        how: _Sending = {
            "parse_mode": ParseMode.HTML,
            "api_kwargs": _markup(screen),
            "disable_notification": None if screen.loud else True,
            "read_timeout": SEND_TIMEOUT,
        }
        if thread and thread < 0:
            how["reply_parameters"] = ReplyParameters(-thread, allow_sending_without_reply=True)
        else:
            how["message_thread_id"] = thread
        bot, text, document = self._bot, screen.text, screen.document
        if document:
            sent = await bot.send_document(
                chat_id, document.content, text, filename=document.name, **how
            )
        elif screen.picture:
            sent = await self._with_photo(
                screen.picture,
                lambda photo: bot.send_photo(chat_id, photo, text, filename=_PICTURE_NAME, **how),
            )
        else:
            sent = await bot.send_message(chat_id, text, link_preview_options=_NO_PREVIEW, **how)
        return sent.message_id

    async def _edit(self, chat_id: int, message_id: int, new_picture: bool, screen: Screen) -> None:
        markup = _markup(screen)
        if screen.picture and new_picture:
            await self._with_photo(
                screen.picture,
                lambda photo: self._bot.edit_message_media(
                    InputMediaPhoto(photo, screen.text, ParseMode.HTML, filename=_PICTURE_NAME),
                    chat_id,
                    message_id,
                    api_kwargs=markup,
                ),
            )
        else:
            await self.edit_words(chat_id, message_id, screen, bool(screen.picture))

    async def edit_words(self, chat_id: int, message_id: int, screen: Screen, photo: bool) -> None:
        """Edit a message's text and buttons. If it has a photo, that stays."""
        markup = _markup(screen)
        if photo:
            await self._bot.edit_message_caption(
                chat_id,
                message_id,
                caption=screen.text,
                parse_mode=ParseMode.HTML,
                api_kwargs=markup,
            )
        else:
            await self._bot.edit_message_text(
                screen.text,
                chat_id,
                message_id,
                link_preview_options=_NO_PREVIEW,
                parse_mode=ParseMode.HTML,
                api_kwargs=markup,
            )

    async def delete(self, chat_id: int, *message_ids: int) -> None:
        if len(message_ids) == 1:
            await self._bot.delete_message(chat_id, message_ids[0])
        else:
            await self._bot.delete_messages(chat_id, message_ids)

    async def remove_buttons(self, chat_id: int, message_id: int) -> None:
        await self._bot.edit_message_reply_markup(chat_id, message_id)

    async def _with_photo(self, picture: Picture, call: Callable[[Photo], Awaitable[Sent]]) -> Sent:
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

    async def _upload(self, picture: Picture, call: Callable[[Photo], Awaitable[Sent]]) -> Sent:
        done = self._uploading[picture.key] = asyncio.get_running_loop().create_future()
        try:
            png = await asyncio.to_thread(picture.draw) if picture.slow else picture.draw()
            sent = await call(png)
            if isinstance(sent, Message) and sent.photo:
                self._file_ids[picture.key] = sent.photo[-1].file_id
            return sent
        finally:
            done.set_result(None)
            if self._uploading.get(picture.key) is done:
                del self._uploading[picture.key]
