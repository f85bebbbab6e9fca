"""From an update to its handler, and from a refusal or a failure to its answer."""

import logging
import re
from collections.abc import Awaitable
from typing import NamedTuple

from telegram.constants import ChatType

from bot.chat import metrics
from bot.chat.api.updates import CallbackQuery, Message, Update
from bot.chat.handlers import buttons, commands, membership, text
from bot.chat.handlers.context import Context, Dependencies
from bot.chat.replies import Said
from bot.i18n import known_language
from bot.i18n.translator import Translator, translator_for
from bot.screens.callback_data import ForgetTap, TableTap, read_tap
from bot.screens.text.phrases import remark_text
from bot.service.inbox import Origin
from bot.service.service import StorageError
from bot.table.people import STRANGER, Person
from bot.table.remarks import Refused, Remark, Say

TOAST_LIMIT = 200
_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?\s*(.*)", re.ASCII | re.DOTALL)
log = logging.getLogger(__name__)


class Answer(NamedTuple):
    """To a tap."""

    text: str | None = None
    url: str | None = None


def _toast(remark: Remark, _: Translator) -> Answer:
    return Answer(remark_text(remark, _)[:TOAST_LIMIT])


def plain_answer(deps: Dependencies, query: CallbackQuery, say: Say) -> Answer:
    """An answer that needs no database."""
    language = known_language(query.from_user.language_code) or deps.default_language
    return _toast(Remark.of(say), translator_for(language))


async def dispatch(deps: Dependencies, update: Update) -> Answer:
    """Handle an update. When this returns, its effect is stored, or it has been refused."""
    try:
        if update.callback_query:
            return await _on_tap(deps, update.update_id, update.callback_query)
        if update.message:
            await _on_message(deps, update.update_id, update.message)
        elif update.my_chat_member:
            await membership.on_own_status(deps, update.my_chat_member)
    except Exception as error:
        say = _failure(error, "-")
        if update.callback_query:
            return plain_answer(deps, update.callback_query, say)
    return Answer()


def _failure(error: Exception, table: str) -> Say:
    metrics.UPDATES.labels("failed").inc()
    if isinstance(error, StorageError):
        log.error("table %s: an update was refused: %s", table, error)
        return Say.NOT_SAVED
    log.error("table %s: an update could not be handled", table, exc_info=error)
    return Say.BROKEN


async def _outcome(context: Context, handling: Awaitable[None], table: str = "-") -> Remark | None:
    """The reason for a refusal, or None."""
    try:
        await handling
    except Refused as refusal:
        metrics.UPDATES.labels("refused").inc()
        return refusal.remark
    except Exception as error:
        say = _failure(error, table)
        # If the move itself was stored, only something after it failed.
        return None if context.service.inbox.handled(context.origin.update_id) else Remark.of(say)
    metrics.UPDATES.labels("done").inc()
    return None


async def _on_tap(deps: Dependencies, update_id: int, query: CallbackQuery) -> Answer:
    tap, message, profiles = read_tap(query.data), query.message, deps.service.profiles
    if tap is None or message is None or message.chat.type == ChatType.CHANNEL:
        return plain_answer(deps, query, Say.OUT_OF_DATE)
    if isinstance(tap, ForgetTap) and not await profiles.find(query.from_user.id):
        # A second tap on Yes must not bring the person back.
        return plain_answer(deps, query, Say.OUT_OF_DATE)
    private = message.chat.id == query.from_user.id
    person = await membership.meet_person(deps, query.from_user, private)
    chat = person if private else await profiles.find(message.chat.id)
    if chat is None and message.chat.type != ChatType.PRIVATE and not isinstance(tap, TableTap):
        chat = await membership.meet_group(deps, message.chat, query.from_user)
    if chat is None or (isinstance(chat, Person) and not private):
        return plain_answer(deps, query, Say.OUT_OF_DATE)
    origin = Origin(chat.key, update_id, message.topic)
    context = Context(deps, origin, chat, person, message.message_id, person.key)
    context.on_keyboard = query.on_keyboard
    refusal = await _outcome(context, buttons.on_tap(context, tap), getattr(tap, "table", "-"))
    if remark := refusal or context.toast:
        return _toast(remark, context.translator)
    return Answer(url=context.url)


async def _on_message(deps: Dependencies, update_id: int, message: Message) -> None:
    if message.migrate_to_chat_id or message.migrate_from_chat_id:
        old = message.migrate_from_chat_id or message.chat.id
        await membership.on_upgrade(deps, old, message.migrate_to_chat_id or message.chat.id)
        return
    if message.left_chat_member:
        await membership.on_left(deps, message.chat, message.left_chat_member)
        return
    private, words = message.chat.type == ChatType.PRIVATE, message.text
    command = _COMMAND.match(words)
    if command:
        word, addressee = command[1].lower(), (command[2] or "").lower()
        ours = addressee == deps.bot.username.lower()
        if not (ours or (not addressee and (private or commands.is_command(word)))):
            command, words = None, ""
    deps.scheduler.live.scroll.saw(message.chat.id, message.message_id)
    if not words or message.from_user is None:
        return
    # Chat in a group tells us of nobody new.
    if not (command or private or await deps.service.profiles.find(message.from_user.id)):
        return
    context = await _context(deps, update_id, message, private)
    if command:
        handling = commands.on_command(context, word, command[3].strip())
    else:
        handling = (text.in_private if private else text.in_group)(context, words)
    if (refusal := await _outcome(context, handling)) is None:
        return
    answer = context.letter(Said((refusal,)))
    if refusal.name == Say.NOT_SAVED.name:
        deps.scheduler.deliver(0, answer)
        return
    try:
        await context.post(answer)
    except StorageError:
        deps.scheduler.deliver(0, answer)


async def _context(deps: Dependencies, update_id: int, message: Message, private: bool) -> Context:
    # With sender_chat set, `from_user` is one of Telegram's stand-ins, and nobody to seat.
    user = None if message.sender_chat else message.from_user
    person = await membership.meet_person(deps, user, private) if user else None
    chat = person if private and person else await membership.meet_group(deps, message.chat, user)
    as_group = message.sender_chat is not None and message.sender_chat.id == chat.chat_id
    actor = person.key if person else chat.key if as_group else STRANGER
    origin = Origin(chat.key, update_id, message.topic)
    context = Context(deps, origin, chat, person, message.message_id, actor, spoken=True)
    if replied := message.reply_to_message:
        author = replied.from_user.id if replied.from_user else None
        context.replied_to = (replied.message_id, author)
    return context
