"""One screen, one call: sending, editing and removing messages."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import TypeVar

from cachetools import LRUCache
from telegram import (
    Bot,
    InputMediaPhoto,
    LinkPreviewOptions,
    Message,
)
from telegram.constants import ParseMode
from telegram.error import BadRequest

from bot.screens.screen import Button, Picture, Screen

# How long a chat waits for another that is uploading the same picture.
SHARED_UPLOAD_WAIT = 1.0
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_PICTURE_NAME = "rhum.png"

Sent = TypeVar("Sent", bound=Message | bool)
Photo = bytes | str  # a PNG, or the id of one that Telegram has


def _markup(screen: Screen) -> dict[str, object]:
    """For `api_kwargs`: the library's objects for each button are a tenth of a turn's CPU."""

    def fields(button: Button) -> dict[str, str]:
        named = zip(("text", "callback_data", "url", "style"), button, strict=True)
        return {name: value for name, value in named if value is not None}

    rows = [list(map(fields, row)) for row in screen.keyboard]
    return {"reply_markup": {"inline_keyboard": rows}} if rows else {}


class Sender:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._file_ids: LRUCache[Hashable, str] = LRUCache(1500)
        self._uploading: dict[Hashable, asyncio.Future[None]] = {}

    async def send(self, chat_id: int, thread: int | None, screen: Screen) -> int:
        markup, quiet = _markup(screen), None if screen.loud else True
        if screen.document:
            sent = await self._bot.send_document(
                chat_id,
                screen.document.content,
                screen.text,
                filename=screen.document.name,
                parse_mode=ParseMode.HTML,
                api_kwargs=markup,
                message_thread_id=thread,
                disable_notification=quiet,
            )
        elif screen.picture:
            sent = await self._with_photo(
                screen.picture,
                lambda photo: self._bot.send_photo(
                    chat_id,
                    photo,
                    screen.text,
                    filename=_PICTURE_NAME,
                    parse_mode=ParseMode.HTML,
                    api_kwargs=markup,
                    message_thread_id=thread,
                    disable_notification=quiet,
                ),
            )
        else:
            sent = await self._bot.send_message(
                chat_id,
                screen.text,
                link_preview_options=_NO_PREVIEW,
                parse_mode=ParseMode.HTML,
                api_kwargs=markup,
                message_thread_id=thread,
                disable_notification=quiet,
            )
        return sent.message_id

    async def edit(self, chat_id: int, message_id: int, screen: Screen, new_picture: bool) -> None:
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
        elif screen.picture:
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

    async def delete(self, chat_id: int, message_id: int) -> None:
        await self._bot.delete_message(chat_id, message_id)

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
