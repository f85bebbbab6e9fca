"""Commands."""

from collections.abc import Awaitable, Callable

from bot.chat import seating
from bot.chat.scribe import matches_of
from bot.chat.visit import Visit
from bot.screens.live import stages
from bot.screens.pages import COMMANDS
from bot.table import notices
from bot.table.actions import Kick, Leave, Pause, Propose, Start
from bot.table.remarks import Refused, Remark, Say
from bot.table.state import Table

_NAMES = {alias: name for name, (aliases, _, _) in COMMANDS.items() for alias in (name, *aliases)}


def is_command(word: str) -> bool:
    return word == "start" or word in _NAMES


async def on_command(visit: Visit, word: str, argument: str) -> None:
    if word == "start":
        await _start(visit, argument)
    elif word in _NAMES:
        await _HANDLERS[_NAMES[word]](visit)
    else:
        raise Refused(Say.UNKNOWN_COMMAND)


async def _start(visit: Visit, argument: str) -> None:
    if not visit.private:
        # With an argument it comes from the link that added the bot, which has greeted already.
        if not argument:
            await visit.reply(notices.Page("greeting"))
        return
    kind, *words = argument.encode("ascii", "replace").decode().split("-")
    if kind == "join":
        await seating.join_by_link(visit, words)
    elif kind == "lesson":
        await seating.guided_hand(visit)
    elif reposts := await _own_screens(visit, words[0] if words else None):
        await visit.reply(*reposts)
    else:
        await visit.service.chats.set(visit.person, taught=True)
        await visit.reply(notices.Page("welcome"))


async def _own_screens(visit: Visit, table_id: str | None = None) -> list[notices.Notice]:
    tables = [t for t in await visit.service.tables.of(visit.by) if stages(t).get(visit.by)]
    # The table that is waiting for them goes last, at the bottom of the chat.
    tables.sort(key=lambda table: table.playing and table.who[table.to_act] == visit.by)
    return [notices.Repost(table.id) for table in tables if table_id in (None, table.id)]


async def _hand(visit: Visit) -> None:
    if not visit.person.reachable:
        await visit.reply(notices.Page("start_first"))
        return
    table = None if visit.private else await visit.service.tables.current(visit.chat.key)
    reposts = await _own_screens(visit, table.id if table else None)
    in_lobby = any(t.phase == "lobby" for t in await visit.service.tables.of(visit.by))
    nothing = notices.Said((Remark.of(Say.NOT_DEALT if in_lobby else Say.NO_HAND),))
    await visit.reply_in_private(*(reposts or [nothing]))


async def _table(visit: Visit) -> None:
    if visit.private:
        await _hand(visit)
    else:
        await visit.reply(notices.Repost((await visit.table()).id))


async def _join(visit: Visit) -> None:
    await seating.join(visit, await visit.table())


async def _leave(visit: Visit) -> None:
    if visit.private:
        await _endgame(visit)  # a practice match has nobody to leave it to
    else:
        await visit.act((await visit.table()).id, Leave(visit.by))


async def _startgame(visit: Visit) -> None:
    table = await visit.service.tables.current(visit.chat.key)
    if table and table.phase == "lobby":
        await visit.act(table.id, Start(visit.by))
    else:
        await seating.new_game(visit)


async def pause(visit: Visit, table: Table, paused: bool) -> None:
    admin = visit.origin.sender not in table.present and await visit.is_admin()
    await visit.act(table.id, Pause(visit.origin.sender, paused, admin))


async def _pause(visit: Visit) -> None:
    await pause(visit, await visit.table(), True)


async def _resume(visit: Visit) -> None:
    await pause(visit, await visit.table(), False)


async def _endgame(visit: Visit) -> None:
    table = await visit.table()
    await visit.act(table.id, Propose(visit.origin.sender, "end", admin=await visit.is_admin()))


async def _kick(visit: Visit) -> None:
    if visit.private:
        raise Refused(Say.GROUP_ONLY)
    table = await visit.table()
    if not await visit.is_admin():
        raise Refused(Say.ADMINS_ONLY)
    author = visit.replied_to and visit.replied_to[1]
    target = await visit.service.chats.find(author) if author else None
    if target and target.key in table.people:
        await visit.act(table.id, Kick(target.key))
    else:
        await visit.reply(notices.KickWhom(table.id))


async def _score(visit: Visit) -> None:
    tables = await matches_of(visit.service, visit.chat, just_begun=True)
    playing = [table for table in tables if table.playing]
    if not tables:
        raise Refused(Say.NO_HAND if visit.private else Say.NOTHING_PLAYED)
    if visit.private and len(playing or tables) > 1:
        await visit.reply(notices.Matches("score"))
    else:
        await visit.reply(notices.Score(tables[0].id))


async def _export(visit: Visit) -> None:
    tables = await matches_of(visit.service, visit.chat, just_begun=False)
    if not tables:
        raise Refused(Say.NOTHING_PLAYED)
    several = visit.private and len(tables) > 1
    await visit.reply(notices.Matches("export") if several else notices.Export(tables[0].id))


async def _top(visit: Visit) -> None:
    if visit.private:
        raise Refused(Say.GROUP_ONLY)
    await visit.reply(notices.Top())


_HANDLERS: dict[str, Callable[[Visit], Awaitable[None]]] = {
    "newgame": seating.new_game,
    "join": _join,
    "leave": _leave,
    "startgame": _startgame,
    "table": _table,
    "hand": _hand,
    "score": _score,
    "pause": _pause,
    "resume": _resume,
    "endgame": _endgame,
    "kick": _kick,
    "notify": seating.notify,
    "stats": lambda visit: visit.reply(notices.Stats(visit.by)),
    "top": _top,
    "export": _export,
    "settings": lambda visit: visit.reply(notices.SettingsPage()),
    "rules": lambda visit: visit.reply(notices.RulesPage()),
    "help": lambda visit: visit.reply(notices.Page("help")),
    "privacy": lambda visit: visit.reply(notices.Page("privacy")),
    "forgetme": lambda visit: visit.reply(notices.AskToForget(visit.by)),
}
