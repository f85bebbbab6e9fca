"""One screen, one call: sending, editing and removing messages."""

import asyncio
from collections.abc import Hashable
from typing import Any

from telegram import Bot, InputFile
from telegram.error import BadRequest

from bot.chat.plain import call
from bot.screens.screen import Picture, Screen
from bot.service.tools import Recent

# How long a chat waits for another that is uploading the same picture.
SHARED_UPLOAD_WAIT = 1.0
_NO_PREVIEW = {"is_disabled": True}

Params = dict[str, Any]


def _markup(screen: Screen) -> Params | None:
    return {"inline_keyboard": screen.keyboard} if screen.keyboard else None


def _caption(screen: Screen) -> Params:
    return {"caption": screen.text, "parse_mode": "HTML"}


def _text(screen: Screen) -> Params:
    return {"text": screen.text, "parse_mode": "HTML", "link_preview_options": _NO_PREVIEW}


class Sender:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._file_ids: Recent[Hashable, str] = Recent(1500)
        self._uploading: dict[Hashable, asyncio.Future[None]] = {}

    async def send(self, chat_id: int, thread: int | None, screen: Screen) -> int:
        params: Params = {
            "chat_id": chat_id,
            "message_thread_id": thread,
            "disable_notification": None if screen.loud else True,
            "reply_markup": _markup(screen),
        }
        if screen.document:
            params["document"] = InputFile(screen.document.content, screen.document.name)
            sent = await call(self._bot, "sendDocument", params | _caption(screen))
        elif screen.picture:
            sent = await self._with_photo("sendPhoto", params | _caption(screen), screen.picture)
        else:
            sent = await call(self._bot, "sendMessage", params | _text(screen))
        return int(sent["message_id"])

    async def edit(self, chat_id: int, message_id: int, screen: Screen, new_picture: bool) -> None:
        params = {"chat_id": chat_id, "message_id": message_id, "reply_markup": _markup(screen)}
        if screen.picture and new_picture:
            params["media"] = {"type": "photo", "media": "attach://photo"} | _caption(screen)
            await self._with_photo("editMessageMedia", params, screen.picture)
        elif screen.picture:
            await call(self._bot, "editMessageCaption", params | _caption(screen))
        else:
            await call(self._bot, "editMessageText", params | _text(screen))

    async def delete(self, chat_id: int, message_id: int) -> None:
        await call(self._bot, "deleteMessage", {"chat_id": chat_id, "message_id": message_id})

    async def remove_buttons(self, chat_id: int, message_id: int) -> None:
        await self._bot.edit_message_reply_markup(chat_id, message_id)

    async def _with_photo(self, method: str, params: Params, picture: Picture) -> Any:
        """A picture that several chats show is uploaded by the first; the rest quote its id."""
        if other := self._uploading.get(picture.key):
            await asyncio.wait([other], timeout=SHARED_UPLOAD_WAIT)
        if (file_id := self._file_ids.get(picture.key)) is None:
            return await self._upload(method, params, picture)
        if "media" in params:
            params["media"]["media"] = file_id
        else:
            params["photo"] = file_id
        try:
            return await call(self._bot, method, params)
        except BadRequest as error:
            if "file" in error.message.lower():
                self._file_ids.drop(picture.key)
            raise

    async def _upload(self, method: str, params: Params, picture: Picture) -> Any:
        done = self._uploading[picture.key] = asyncio.get_running_loop().create_future()
        try:
            png = await asyncio.to_thread(picture.draw) if picture.slow else picture.draw()
            sent = await call(self._bot, method, params | {"photo": InputFile(png, "rhum.png")})
            if sizes := sent.get("photo"):
                self._file_ids.put(picture.key, sizes[-1]["file_id"])
            return sent
        finally:
            done.set_result(None)
            if self._uploading.get(picture.key) is done:
                del self._uploading[picture.key]
