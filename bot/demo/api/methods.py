"""The Bot API's methods by name, and those that leave messages alone."""

import inspect
from collections.abc import Callable

import msgspec

from bot.demo.api.message_methods import MessageMethods, Uploads, resolve_chat
from bot.demo.api.params import Params
from bot.demo.api.rate_limits import RateLimits
from bot.demo.api.webhook import Webhook, check_webhook
from bot.demo.calls import Call
from bot.demo.content.formatting import utf16_length
from bot.demo.content.links import read_link
from bot.demo.errors import Json, bad_request
from bot.demo.model.groups import Group
from bot.demo.model.menus import MenuButton
from bot.demo.model.state import TelegramState
from bot.demo.model.taps import MAX_ANSWER, Answer

LONGEST_POLL = 50


class Methods:
    def __init__(self, state: TelegramState, limits: RateLimits, webhook_wait: float) -> None:
        self._state = state
        self._webhook_wait = webhook_wait
        self._webhook: Webhook | None = None
        messages = MessageMethods(state, limits)
        self._methods: dict[str, Callable[[Call, Params, Uploads], object]] = {
            "getMe": self._get_me,
            "getUpdates": self._get_updates,
            "setWebhook": self._set_webhook,
            "deleteWebhook": self._delete_webhook,
            "getWebhookInfo": self._get_webhook_info,
            "sendMessage": messages.send_message,
            "sendPhoto": messages.send_photo,
            "sendDocument": messages.send_document,
            "editMessageText": messages.edit_text,
            "editMessageCaption": messages.edit_caption,
            "editMessageMedia": messages.edit_media,
            "editMessageReplyMarkup": messages.edit_markup,
            "deleteMessage": messages.delete,
            "deleteMessages": messages.delete_many,
            "answerCallbackQuery": self._answer,
            "setMyCommands": self._set_commands,
            "getChatMenuButton": self._get_menu_button,
            "setChatMenuButton": self._set_menu_button,
            "getMyDescription": self._get_description,
            "setMyDescription": self._set_description,
            "getMyShortDescription": self._get_short_description,
            "setMyShortDescription": self._set_short_description,
            "getChatMember": self._get_member,
            "getChatAdministrators": self._get_administrators,
        }
        self._names = {name.lower(): name for name in self._methods}

    def name(self, spelling: str) -> str | None:
        """Method names are not case-sensitive."""
        return self._names.get(spelling.lower())

    async def run(self, call: Call, params: Params, uploads: Uploads) -> object:
        result = self._methods[call.method](call, params, uploads)
        return await result if inspect.iscoroutine(result) else result

    async def close(self) -> None:
        await self._switch(None)

    def _get_me(self, call: Call, params: Params, uploads: Uploads) -> Json:
        return self._state.bot.wire() | {
            "can_join_groups": True,
            "can_read_all_group_messages": not self._state.bot.privacy,
            "supports_inline_queries": False,
            "has_main_web_app": self._state.main_app is not None,
        }

    async def _get_updates(self, call: Call, params: Params, uploads: Uploads) -> list[msgspec.Raw]:
        updates = self._state.updates
        if params.allowed_updates is not None and not self._webhook:
            updates.allowed = params.allowed_updates
        limit, seconds = min(max(params.limit, 1), 100), min(params.timeout, LONGEST_POLL)
        return [msgspec.Raw(u.wire()) for u in await updates.poll(params.offset, limit, seconds)]

    async def _set_webhook(self, call: Call, params: Params, uploads: Uploads) -> bool:
        if not params.url:
            return await self._delete_webhook(call, params, uploads)
        check_webhook(params.url, params.secret_token)
        updates = self._state.updates
        if params.allowed_updates is not None:
            updates.allowed = params.allowed_updates
        if params.drop_pending_updates:
            updates.drop_pending()
        connections = min(max(params.max_connections, 1), 100)
        url, secret, wait = params.url, params.secret_token, self._webhook_wait
        await self._switch(Webhook(updates, self._state.now, url, secret, connections, wait))
        return True

    async def _delete_webhook(self, call: Call, params: Params, uploads: Uploads) -> bool:
        if params.drop_pending_updates:
            self._state.updates.drop_pending()
        await self._switch(None)
        return True

    async def _switch(self, webhook: Webhook | None) -> None:
        old, self._webhook = self._webhook, webhook
        self._state.updates.use_webhook(webhook.deliver if webhook else None)
        if old:
            await old.close()

    def _get_webhook_info(self, call: Call, params: Params, uploads: Uploads) -> Json:
        updates = self._state.updates
        info = {"has_custom_certificate": False, "pending_update_count": len(updates.pending())}
        allowed = {"allowed_updates": updates.allowed} if updates.allowed else {}
        return {**(self._webhook.info if self._webhook else {"url": ""}), **info, **allowed}

    def _answer(self, call: Call, params: Params, uploads: Uploads) -> bool:
        if utf16_length(params.text) > MAX_ANSWER:
            raise bad_request("MESSAGE_TOO_LONG")
        if params.url:
            link = read_link(params.url, self._state.bot.username)
            if link is None or link[0] != "start":
                raise bad_request("URL_INVALID")
        answer = Answer(params.text, params.show_alert, params.url or None)
        tap = self._state.taps.answer(params.callback_query_id, answer)
        call.text, call.user_id = answer.text, tap.user.id
        return True

    def _set_commands(self, call: Call, params: Params, uploads: Uploads) -> bool:
        if params.scope.chat_id is not None and params.scope.chat_id not in self._state.chats:
            raise bad_request("chat not found")
        self._state.menus.set(params.commands, params.scope, params.language_code)
        return True

    def _get_menu_button(self, call: Call, params: Params, uploads: Uploads) -> MenuButton:
        return self._state.menus.button

    def _set_menu_button(self, call: Call, params: Params, uploads: Uploads) -> bool:
        self._state.menus.set_button(params.menu_button)
        return True

    def _get_description(self, call: Call, params: Params, uploads: Uploads) -> Json:
        return {"description": self._state.descriptions.get(params.language_code)}

    def _set_description(self, call: Call, params: Params, uploads: Uploads) -> bool:
        self._state.descriptions.set(params.description, params.language_code)
        return True

    def _get_short_description(self, call: Call, params: Params, uploads: Uploads) -> Json:
        return {"short_description": self._state.short_descriptions.get(params.language_code)}

    def _set_short_description(self, call: Call, params: Params, uploads: Uploads) -> bool:
        self._state.short_descriptions.set(params.short_description, params.language_code)
        return True

    def _get_member(self, call: Call, params: Params, uploads: Uploads) -> Json:
        return resolve_chat(self._state, params).member(params.user_id)

    def _get_administrators(self, call: Call, params: Params, uploads: Uploads) -> list[Json]:
        chat = resolve_chat(self._state, params)
        if not isinstance(chat, Group):
            raise bad_request("there are no administrators in the private chat")
        itself = [self._state.bot.id] if chat.bot_status == "administrator" else []
        return [chat.member(member) for member in [*(user.id for user in chat.admins), *itself]]
