"""Commands."""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from unicodedata import normalize

from bot.chat import replies
from bot.chat.handlers import admin, circles, coach, seating
from bot.chat.handlers.context import Context
from bot.chat.handlers.text import MOST_TABLES
from bot.chat.hosting.doorkeeper import link_in
from bot.chat.outbound.fingerprints import fingerprint
from bot.i18n import LANGUAGES
from bot.screens.callback_data import TableCommand
from bot.screens.links import topic_link
from bot.screens.pages.help import COMMANDS
from bot.service.outbox import Letter
from bot.service.tables import Outcome
from bot.structs import replace
from bot.table import events
from bot.table.actions import Action, Kick, Leave, Pause, Start
from bot.table.commands import Command, CommandName, action_for
from bot.table.people import Group, Key
from bot.table.remarks import Refused, Remark, Say
from bot.table.seasons import is_period
from bot.table.state import Table

_NAMES = {name: name for name in COMMANDS} | {
    alias: name for language in LANGUAGES.values() for alias, name in language.commands.items()
}
# What these do is seen where the table is, which may be another topic.
_SHOWN_AT_TABLE = ("table", "join", "leave", "startgame", "newgame", "pause", "resume", "endgame")


def is_command(word: str) -> bool:
    return word == "start" or word in _NAMES


def meaning_of(word: str) -> str:
    """A command's English name."""
    return _NAMES.get(word, word)


async def on_command(context: Context, word: str, argument: str) -> None:
    chat = context.chat
    if isinstance(chat, Group) and chat.greeting_owed:
        greeting = [Letter(chat.key, replies.Page("greeting"), context.origin.thread)]
        await context.service.profiles.change(
            chat, lambda g: replace(g, greeting_owed=False), greeting
        )
    if word == "start":
        await _start(context, argument)
    elif word in admin.COMMANDS:
        await admin.on_command(context, word, argument)
    elif word in _NAMES:
        about_table = not context.private and _NAMES[word] in _SHOWN_AT_TABLE
        table = await context.service.tables.current(chat.key) if about_table else None
        if _NAMES[word] in _WITH_WORDS:
            await _WITH_WORDS[_NAMES[word]](context, argument)
        else:
            await _HANDLERS[_NAMES[word]](context)
        if table and table.thread != context.origin.thread:
            link = topic_link(chat.chat_id, table.thread)
            await context.reply(replies.Said((Remark.of(Say.TABLE_ELSEWHERE, link=link),)))
    else:
        raise Refused(Say.UNKNOWN_COMMAND)


async def _start(context: Context, argument: str) -> None:
    if not context.private:
        # With an argument it comes from the link that added the bot, which has greeted already.
        if not argument:
            await context.reply(replies.Page("greeting"))
        return
    kind, *words = argument.encode("ascii", "replace").decode().split("-")
    if kind == "join":
        await seating.join_by_link(context, words)
    elif link := link_in(argument):
        await admin.on_link(context, link)
    elif kind in ("review", "steps"):
        await coach.on_link(context, kind, words)
    elif kind == "circle":
        await circles.on_link(context, argument)
    elif kind == "lesson":
        await seating.guided_hand(context)
    elif reposts := await _own_screens(context, words[0] if words else None):
        await context.reply(*reposts)
    else:
        await context.service.profiles.set(context.person, taught=True)
        await context.reply(replies.Page("welcome"))


async def _own_screens(context: Context, table_id: str | None = None) -> list[events.Notice]:
    tables = [t for t in await context.service.tables.of(context.by) if fingerprint(t, context.by)]
    # The table that is waiting for them goes last, at the bottom of the chat.
    tables.sort(key=lambda table: table.playing and table.who[table.to_act] == context.by)
    return [replies.Repost(table.id) for table in tables if table_id in (None, table.id)]


async def _hand(context: Context) -> None:
    if not context.person.reachable:
        await context.reply(replies.Page("start_first"))
        return
    table = None if context.private else await context.service.tables.current(context.chat.key)
    reposts = await _own_screens(context, table.id if table else None)
    in_lobby = any(t.phase == "lobby" for t in await context.service.tables.of(context.by))
    nothing = replies.Said((Remark.of(Say.NOT_DEALT if in_lobby else Say.NO_HAND),))
    await context.reply_in_private(*(reposts or [nothing]))


async def _table(context: Context) -> None:
    if context.private:
        await _hand(context)
    else:
        await context.reply(replies.Repost((await context.table()).id))


async def _join(context: Context) -> None:
    await seating.join(context, await context.table())


async def _startgame(context: Context) -> None:
    table = await context.service.tables.current(context.chat.key)
    if table and table.phase == "lobby":
        await context.act(table.id, Start(context.by))
    else:
        await seating.new_game(context)


def _action(command: TableCommand, actor: Key, table: Table) -> Action:
    name: CommandName = "end" if command == "endgame" else command
    # A practice match has nobody to leave it to.
    action = action_for(Command("end" if name == "leave" and table.practice else name), actor)
    assert isinstance(action, Action)
    return action


async def _at_table(command: TableCommand, context: Context) -> None:
    if not context.private:
        table = await context.table()
        await context.act(
            table.id, _action(command, context.by if command == "leave" else context.actor, table)
        )
        return
    by, own = context.by, await context.service.tables.of(context.by)
    tables = [t for t in own if t.holds_seat(by) or (command == "leave" and by in t.queue)]
    if len(tables) > 1:
        await context.reply(
            replies.WhichTableFor(command, tuple(t.id for t in tables[:MOST_TABLES]))
        )
    elif tables:
        await in_private(context, tables[0], command)
    else:
        raise Refused(Say.NO_HAND)


async def in_private(context: Context, table: Table, command: TableCommand) -> None:
    """Someone may sit at several tables, so every answer names this one."""
    action = _action(command, context.by, table)
    await context.enter_circle_of(table)

    def answer(outcome: Outcome) -> list[Letter]:
        if table.practice or (table.circle and not isinstance(action, Leave)):
            return []  # what it announces comes to this chat
        if isinstance(action, Pause):
            return [context.letter(events.PauseChanged(table.id, action.paused))]
        remark = outcome.remark or Remark.of(Say.VOTE_IN_GROUP)
        return [context.letter(replies.SaidAt(table.id, remark))]

    try:
        await context.service.tables.act(table.id, action, context.origin, answer)
    except Refused as refusal:
        await context.reply(replies.SaidAt(table.id, refusal.remark))


async def _settings(context: Context) -> None:
    table = None if context.private else await context.service.tables.current(context.chat.key)
    await context.reply(
        replies.ClockPanel(table.id) if table and table.playing else replies.SettingsPage()
    )


async def _meant(context: Context, table: Table, name: str) -> Key | None:
    """The one player with this first name; or, with no name, the one who is replied to."""
    profiles, seated = context.service.profiles, [p for p in table.people if p not in table.banned]
    if name:
        spelt = {_plain(name), _plain(name.removeprefix("@"))}
        named = [p for p, own in (await profiles.names(seated)).items() if _plain(own) in spelt]
        return Key(named[0]) if len(named) == 1 else None
    author = context.replied_to and context.replied_to[1]
    target = await profiles.find(author) if author else None
    return target.key if target and target.key in seated else None


def _plain(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())


async def _kick(context: Context, name: str) -> None:
    if context.private:
        raise Refused(Say.GROUP_ONLY)
    table = await context.table()
    if target := await _meant(context, table, name):
        await context.act(table.id, Kick(context.actor, target))
    else:
        await context.service.permissions.check_admin(context.actor, table.home, context.origin)
        if {*table.people} <= {*table.banned}:
            raise Refused(Say.NOBODY_TO_KICK)
        await context.reply(replies.KickWhom(table.id))


async def _score(context: Context) -> None:
    tables = (await context.service.history.matches(context.chat, 2)).tables
    playing = [table for table in tables if table.playing]
    if not tables:
        raise Refused(Say.NO_HAND if context.private else Say.NOTHING_PLAYED)
    if context.private and len(playing or tables) > 1:
        await context.reply(replies.Matches("score"))
    else:
        await context.reply(replies.Score(tables[0].id))


async def _export(context: Context) -> None:
    tables = (await context.service.history.matches(context.chat, 2, recorded=True)).tables
    if not tables:
        raise Refused(Say.NOTHING_PLAYED)
    several = context.private and len(tables) > 1
    await context.reply(replies.Matches("export") if several else replies.Export(tables[0].id))


async def _top(context: Context, words: str) -> None:
    await circles.enter_the_last(context)
    month, named = context.service.history.seasons.this_month(context.home), words.casefold()
    periods = {"": 0, "month": month, "mese": month, "year": month // 100, "anno": month // 100}
    if (date := re.fullmatch(r"([0-9]{4})(?:[-/ ]([0-9]{1,2}))?", named)) is not None:
        periods[named] = int(date[1]) * 100 + int(date[2]) if date[2] else int(date[1])
    if named not in periods or (date and not is_period(periods[named])):
        raise Refused(Say.UNKNOWN_PERIOD)
    if context.private and len(await context.service.circles.of(context.by)) > 1:
        await context.reply_in_private(replies.Circles(periods[named]))
    else:
        await context.reply(replies.Top(context.actor, 0, periods[named]))


async def _timezone(context: Context, city: str) -> None:
    await circles.enter_the_last(context)
    page = context.letter(replies.SettingsPage("nights"))
    if city:
        await context.service.preferences.change(
            context.actor, "zone", city, context.origin, [page]
        )
    else:
        await context.post(page)


_WITH_WORDS: dict[str, Callable[[Context, str], Awaitable[None]]] = {
    "kick": _kick,
    "top": _top,
    "timezone": _timezone,
    "rename": circles.rename,
}
_HANDLERS: dict[str, Callable[[Context], Awaitable[None]]] = {
    "newgame": seating.new_game,
    "friends": circles.friends,
    "join": _join,
    "leave": partial(_at_table, "leave"),
    "startgame": _startgame,
    "table": _table,
    "hand": _hand,
    "score": _score,
    "pause": partial(_at_table, "pause"),
    "resume": partial(_at_table, "resume"),
    "endgame": partial(_at_table, "endgame"),
    "notify": seating.notify,
    "stats": lambda context: context.reply(replies.Stats(context.by)),
    "export": _export,
    "settings": _settings,
    "rules": lambda context: context.reply(replies.RulesPage()),
    "help": lambda context: context.reply(replies.Page("help")),
    "privacy": lambda context: context.reply(replies.Page("privacy")),
    "forgetme": lambda context: context.reply(replies.AskToForget(context.by)),
}
