"""Which updates get past the door, to their handlers."""

from bot.chat.api.updates import Chat, ChatType, Update, User
from bot.chat.context import Dependencies
from bot.chat.handlers.commands import meaning_of
from bot.chat.handlers.membership import UPGRADE_WAIT
from bot.screens.chat.callback_data import ForgetTap, read_tap


async def passes(deps: Dependencies, update: Update, command: str, argument: str) -> bool:
    """Whether an update may go to its handler.

    One that asks nothing, such as someone's leaving, always may: it stores nobody new.
    """
    gate, chat, user, query = deps.gate, update.chat, update.user, update.callback_query
    change = update.my_chat_member
    added = bool(change and change.chat.id < 0 and change.new_chat_member.inside)
    if chat is None or chat.type == ChatType.CHANNEL or not (update.is_request or added):
        return True
    private = chat.type == ChatType.PRIVATE
    start = argument if private and command == "start" else ""
    if await gate.lets_in(chat, user, start):
        return True
    if added and chat.type == ChatType.SUPERGROUP:
        deps.tasks.start(_turn_away_unless_upgraded(deps, chat, user))
        return False
    asked = (
        "forget" if query and isinstance(read_tap(query.data), ForgetTap) else meaning_of(command)
    )
    if user and await gate.lets_ask_about_their_data(user, asked):
        return True
    posted = query.message if query else update.message
    for_us = bool(added or query or command or private)
    return for_us and await gate.turn_away(chat, user, start, posted.topic if posted else None)


async def _turn_away_unless_upgraded(deps: Dependencies, chat: Chat, user: User | None) -> None:
    await deps.service.clock.sleep(UPGRADE_WAIT)
    if not await deps.gate.lets_in(chat, user):
        await deps.gate.turn_away(chat, user, "", None)
