"""One screen, one call: sending, editing and removing messages."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from typing import Any

from telegram import Bot, InputFile, InputMediaPhoto, Message
from telegram.error import BadRequest

from bot.screens.screen import Picture, Screen
from bot.service.tools import Recent

# How long a chat waits for another that is uploading the same picture.
SHARED_UPLOAD_WAIT = 1.0
_NO_PREVIEW = {"link_preview_options": {"is_disabled": True}}


def _markup(screen: Screen) -> dict[str, Any]:
    # As plain data: the library's button objects cost more to build than the rest of an edit.
    return {"reply_markup": {"inline_keyboard": screen.keyboard}} if screen.keyboard else {}


class _Upload:
    def __init__(self, photo: str | bytes) -> None:
        self.photo = photo
        self.sent: Message | bool = False


class Sender:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._file_ids: Recent[Hashable, str] = Recent(1500)
        self._uploading: dict[Hashable, asyncio.Future[None]] = {}

    async def send(self, chat_id: int, thread: int | None, screen: Screen) -> int:
        common: dict[str, Any] = {
            "parse_mode": "HTML",
            "message_thread_id": thread,
            "disable_notification": None if screen.loud else True,
        }
        extra = _markup(screen)
        if screen.document:
            file = InputFile(screen.document.content, screen.document.name)
            sent = await self._bot.send_document(
                chat_id, file, screen.text, **common, api_kwargs=extra
            )
        elif screen.picture:
            async with self._upload(screen.picture) as upload:
                sent = upload.sent = await self._bot.send_photo(
                    chat_id,
                    upload.photo,
                    screen.text,
                    **common,
                    filename="rhum.png",
                    api_kwargs=extra,
                )
        else:
            extra |= _NO_PREVIEW
            sent = await self._bot.send_message(chat_id, screen.text, **common, api_kwargs=extra)
        return sent.message_id

    async def edit(self, chat_id: int, message_id: int, screen: Screen, new_picture: bool) -> None:
        extra = _markup(screen)
        if screen.picture and new_picture:
            async with self._upload(screen.picture) as upload:
                media = InputMediaPhoto(upload.photo, screen.text, "HTML", filename="rhum.png")
                upload.sent = await self._bot.edit_message_media(
                    media, chat_id, message_id, api_kwargs=extra
                )
        elif screen.picture:
            await self._bot.edit_message_caption(
                chat_id, message_id, caption=screen.text, parse_mode="HTML", api_kwargs=extra
            )
        else:
            await self._bot.edit_message_text(
                screen.text, chat_id, message_id, parse_mode="HTML", api_kwargs=extra | _NO_PREVIEW
            )

    async def delete(self, chat_id: int, message_id: int) -> None:
        await self._bot.delete_message(chat_id, message_id)

    async def remove_buttons(self, chat_id: int, message_id: int) -> None:
        await self._bot.edit_message_reply_markup(chat_id, message_id)

    @asynccontextmanager
    async def _upload(self, picture: Picture) -> AsyncIterator[_Upload]:
        """A picture that several chats show is uploaded by the first; the rest quote its id."""
        if other := self._uploading.get(picture.key):
            await asyncio.wait([other], timeout=SHARED_UPLOAD_WAIT)
        if file_id := self._file_ids.get(picture.key):
            try:
                yield _Upload(file_id)
            except BadRequest as error:
                if "file" in error.message.lower():
                    self._file_ids.drop(picture.key)
                raise
            return
        done = self._uploading[picture.key] = asyncio.get_running_loop().create_future()
        try:
            png = await asyncio.to_thread(picture.draw) if picture.slow else picture.draw()
            upload = _Upload(png)
            yield upload
            if isinstance(upload.sent, Message) and upload.sent.photo:
                self._file_ids.put(picture.key, upload.sent.photo[-1].file_id)
        finally:
            done.set_result(None)
            if self._uploading.get(picture.key) is done:
                del self._uploading[picture.key]
