"""From a command, by any of its names, to its handler; and /start, with its links."""

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.pages.help import SealPage
from bot.chat.pages.table import own_screens
from bot.chat.rendering.replies import FixedPage
from bot.i18n import ALIASES
from bot.screens.links import is_seal, topic_link
from bot.service.events import Envelope
from bot.structs import replace
from bot.table.events import Said
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import Group

# These commands show their effect at the table, which may be in another topic.
_SHOWN_AT_TABLE = ("table", "join", "leave", "startgame", "newgame", "pause", "resume", "endgame")


def meaning_of(word: str) -> str:
    """A command's English name."""
    return ALIASES.get(word, word)


def is_command(word: str) -> bool:
    """Whether a group's bare command is ours. Other bots have an /admin too."""
    return meaning_of(word) in routes.COMMANDS.keys() - {"admin", "announce"}


async def on_command(context: Context, word: str, words: str) -> None:
    chat, name = context.chat, meaning_of(word)
    if isinstance(chat, Group) and chat.greeting_owed:
        greeting = [Envelope(chat.key, FixedPage("greeting"), context.origin.thread)]
        await context.service.profiles.change(
            chat, lambda g: replace(g, greeting_owed=False), greeting
        )
    if name not in routes.COMMANDS:
        raise Refused(Say.UNKNOWN_COMMAND)
    about_table = not context.private and name in _SHOWN_AT_TABLE
    table = await context.service.tables.current(chat.key) if about_table else None
    context.command, context.command_word = (name, words), word
    await routes.COMMANDS[name](context, words)
    if table and table.thread != context.origin.thread:
        link = topic_link(chat.chat_id, table.thread)
        await context.reply(Said((Feedback.of(Say.TABLE_ELSEWHERE, link=link),)))


@routes.command("start")
async def _start(context: Context, parameter: str) -> None:
    if not context.private:
        # A /start with a parameter comes from the link that added the bot, which has greeted.
        if not parameter:
            await context.reply(FixedPage("greeting"))
        return
    parameter = parameter.encode("ascii", "replace").decode()
    kind, *words = parameter.split("-")
    if kind in routes.LINKS:
        await routes.LINKS[kind](context, parameter)
    elif is_seal(parameter):
        await context.reply(SealPage(parameter))
    elif reposts := await own_screens(context, words[0] if words else None):
        await context.reply(*reposts)
    else:
        await context.service.profiles.set(context.person, taught=True)
        await context.reply(FixedPage("welcome"))
