"""From an update to its handler, and from a refusal or a failure to its answer."""

import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from bot.chat import metrics
from bot.chat.api.updates import CallbackQuery, ChatType, Message, Update, User
from bot.chat.context import Context, Dependencies
from bot.chat.handlers import buttons, commands, membership
from bot.chat.pages import typed_moves
from bot.i18n import known_language
from bot.i18n.translator import Translator, translator_for
from bot.screens.chat.callback_data import TableTap, circle_of, read_tap
from bot.screens.chat.screen import Screen, escape
from bot.screens.wording.phrases import feedback_text
from bot.service.delivery.inbox import Origin
from bot.service.service import StorageError
from bot.table.events import Said
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import STRANGER, Group, Person

TOAST_LIMIT = 200
_COMMAND = re.compile(
    r"(?:@(?P<before>\w+)[\s,:]+)?/(?P<word>\w+)(?:@(?P<after>\w+))?\s*(?P<argument>.*)",
    re.ASCII | re.DOTALL,
)
log = logging.getLogger(__name__)


class Answer(NamedTuple):
    """The answer to a tap."""

    text: str | None = None
    url: str | None = None
    then: Callable[[str | None], None] | None = None  # called with the fault, if sending fails


SILENCE = Answer("")  # no answer is sent at all


def _toast(feedback: Feedback, _: Translator) -> Answer:
    return Answer(feedback_text(feedback, _)[:TOAST_LIMIT])


def _translator(deps: Dependencies, user: User | None) -> Translator:
    return translator_for(
        known_language(user.language_code if user else None) or deps.default_language
    )


def plain_answer(deps: Dependencies, query: CallbackQuery, say: Say) -> Answer:
    """An answer that needs no database."""
    return _toast(Feedback.of(say), _translator(deps, query.from_user))


def refuse_plainly(deps: Dependencies, message: Message, say: Say) -> None:
    """Refuse a message without the database. A chat gets one such reply now and then."""
    chat = message.chat
    for_us = chat.type == ChatType.PRIVATE or _command_in(deps, message)
    if for_us and chat.id not in deps.refused_plainly:
        deps.refused_plainly[chat.id] = True
        screen = Screen(
            escape(feedback_text(Feedback.of(say), _translator(deps, message.from_user)))
        )
        deps.scheduler.try_once(lambda sender: sender.send(chat.id, message.topic, screen))


async def dispatch(deps: Dependencies, update: Update) -> Answer | None:
    """Handle an update: its effect is stored, or it is refused. None if it must be tried again."""
    try:
        if (answer := await _turned_away(deps, update)) is not None:
            return answer
        if update.callback_query:
            return await _on_tap(deps, update.update_id, update.callback_query)
        if update.message:
            await _on_message(deps, update.update_id, update.message)
        elif update.edited_message:
            await _on_edit(deps, update.update_id, update.edited_message)
        elif update.my_chat_member:
            await membership.on_own_status(deps, update.my_chat_member)
        elif update.chat_member:
            await membership.on_status(deps, update.chat_member)
    except Exception as error:
        if isinstance(error, StorageError) and not update.is_request:
            return None
        say = _failure(deps, error, "-")
        if update.callback_query:
            return plain_answer(deps, update.callback_query, say)
        if update.message and update.is_request:
            refuse_plainly(deps, update.message, say)
    return Answer()


async def _turned_away(deps: Dependencies, update: Update) -> Answer | None:
    message, query = update.message or update.edited_message, update.callback_query
    command = _command_in(deps, message) if message else None
    word, argument = (command["word"].lower(), command["argument"].strip()) if command else ("", "")
    if await deps.gate.passes(update, commands.meaning_of(word), argument):
        return None
    metrics.UPDATES.labels("refused").inc()
    toast = deps.gate.toast_for(update.chat, query.from_user) if query else None
    return plain_answer(deps, query, toast) if query and toast else SILENCE


def _failure(deps: Dependencies, error: Exception, table: str) -> Say:
    metrics.UPDATES.labels("failed").inc()
    if isinstance(error, StorageError):
        log.error("table %s: an update was refused: %s", table, error)
        return Say.NOT_SAVED
    log.error("table %s: an update could not be handled", table, exc_info=error)
    deps.monitor.note_failure()
    return Say.BROKEN


async def _outcome(
    context: Context, handling: Awaitable[None], table: str = "-"
) -> Feedback | None:
    """Await a handler. Returns why it was refused or failed, or None if it took effect."""
    try:
        await handling
    except Refused as refusal:
        metrics.UPDATES.labels("refused").inc()
        return refusal.feedback
    except Exception as error:
        say = _failure(context.deps, error, table)
        # If the move itself was stored, only something after it failed.
        return None if context.service.inbox.handled(context.origin.update_id) else Feedback.of(say)
    metrics.UPDATES.labels("done").inc()
    return None


async def _on_tap(deps: Dependencies, update_id: int, query: CallbackQuery) -> Answer:
    tap, message, user = read_tap(query.data), query.message, query.from_user
    if tap is None or message is None or message.chat.type == ChatType.CHANNEL:
        return plain_answer(deps, query, Say.OUT_OF_DATE)
    private, profiles = message.chat.id == user.id, deps.service.profiles
    if await profiles.find(user.id) or buttons.introduces(tap, private):
        person = await membership.meet_person(deps, user, private)
    elif private:
        return plain_answer(deps, query, Say.OUT_OF_DATE)
    else:
        person = membership.stranger(user)
    chat: Person | Group = person
    if not private:
        unknown = isinstance(tap, TableTap) and not await profiles.find(message.chat.id)
        if unknown or message.chat.type == ChatType.PRIVATE:
            return plain_answer(deps, query, Say.OUT_OF_DATE)
        chat = await membership.meet_group(deps, message.chat, user, person)
    origin = Origin(chat.key, update_id, message.topic)
    context = Context(deps, origin, chat, person, message.message_id, person.key)
    context.on_keyboard = query.on_keyboard
    who, newest = (message.chat.id, user.id), deps.scheduler.live.scroll.latest(message.chat.id)
    if deps.double_taps.repeats(who, tap, message.message_id, query.spot):
        metrics.UPDATES.labels("refused").inc()
        return await _refuse(context, update_id, Feedback.of(Say.DOUBLE_TAP))
    refusal = await _outcome(
        context, buttons.on_tap(context, tap, circle_of(query.data)), getattr(tap, "table", "-")
    )
    deps.double_taps.counted(who, tap, message.message_id, query.spot, newest)
    if refusal:
        return await _refuse(context, update_id, refusal)
    answer = _toast(context.toast, context.translator) if context.toast else Answer(url=context.url)
    return answer._replace(then=context.on_answered)


async def _refuse(context: Context, update_id: int, why: Feedback) -> Answer:
    inbox = context.service.inbox
    if why.name != Say.NOT_SAVED.name and not inbox.handled(update_id):
        with suppress(StorageError):
            await inbox.refuse(update_id)
    return _toast(why, context.translator)


def _command_in(deps: Dependencies, message: Message) -> re.Match[str] | None:
    """The message as a command, if it is one and is meant for this bot."""
    if (command := _COMMAND.match(message.text)) is None:
        return None
    if addressee := command["after"] or command["before"]:
        return command if addressee.lower() == deps.bot.username.lower() else None
    private = message.chat.type == ChatType.PRIVATE
    return command if private or commands.is_command(command["word"].lower()) else None


async def _on_edit(deps: Dependencies, update_id: int, message: Message) -> None:
    """In private, an edit can put a refused message right. In a group, edits are ignored."""
    if message.chat.type != ChatType.PRIVATE or not message.text:
        return
    if deps.misunderstood.pop((message.chat.id, message.message_id), False):
        await _on_message(deps, update_id, message)
    elif await deps.service.profiles.find(message.chat.id):
        context = await _context(deps, update_id, message, private=True)
        await context.reply(Said((Feedback.of(Say.EDIT_IGNORED),)))


async def _on_message(deps: Dependencies, update_id: int, message: Message) -> None:
    deps.scheduler.live.scroll.saw(message.chat.id, message.message_id)
    private, command = message.chat.type == ChatType.PRIVATE, _command_in(deps, message)
    if not message.text or message.from_user is None:
        await membership.on_other_message(deps, message)
        return
    deps.double_taps.forget((message.chat.id, message.from_user.id))
    if not command and _COMMAND.match(message.text):
        return  # another bot's command
    # Ordinary chat in a group must not store a profile for its sender.
    if not (command or private or await deps.service.profiles.find(message.from_user.id)):
        await membership.on_other_message(deps, message)
        return
    context = await _context(deps, update_id, message, private)
    if command:
        word, argument = command["word"].lower(), command["argument"].strip()
        handling = commands.on_command(context, word, argument)
    else:
        handling = (typed_moves.in_private if private else typed_moves.in_group)(
            context, message.text
        )
    if (refusal := await _outcome(context, handling)) is None:
        return
    deps.misunderstood[message.chat.id, message.message_id] = True
    answer = context.envelope(Said((refusal,)))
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
    chat = (
        person
        if private and person
        else await membership.meet_group(deps, message.chat, user, person)
    )
    as_group = message.sender_chat is not None and message.sender_chat.id == chat.chat_id
    actor = person.key if person else chat.key if as_group else STRANGER
    origin = Origin(chat.key, update_id, message.topic)
    context = Context(deps, origin, chat, person, message.message_id, actor, spoken=True)
    if replied := message.reply_to_message:
        author = replied.from_user.id if replied.from_user else None
        context.replied_to = (replied.message_id, author)
    return context
