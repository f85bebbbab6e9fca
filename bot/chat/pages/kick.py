"""/kick."""

from collections.abc import Hashable
from typing import ClassVar
from unicodedata import normalize

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.pages.which_circle import circles_that, enter_a_circle
from bot.chat.rendering.replies import Prompt, Reader
from bot.screens.chat.callback_data import KickTap
from bot.screens.chat.pages.questions import kick_whom
from bot.screens.chat.screen import Screen
from bot.table.actions import Kick
from bot.table.feedback import Refused, Say
from bot.table.people import Key
from bot.table.state import Table
from bot.table.views import view_for


class KickWhom(Prompt, frozen=True, tag="KickWhom"):
    shows_names: ClassVar[bool] = True

    async def draw(self, reader: Reader, table: Table) -> Screen:
        return kick_whom(view_for(table, None), await reader.at(table))

    def content_key(self, table: Table, chat: Key) -> Hashable:
        return _kickable(table) or None


def _kickable(table: Table) -> tuple[Key, ...]:
    return tuple(
        person
        for person in (table.queue if table.evening else table.people)
        if person not in table.banned
    )


def _plain(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())


async def _meant(context: Context, table: Table, name: str) -> Key | None:
    """The one player with this first name; or, with no name, the one who is replied to."""
    profiles, seated = context.service.profiles, _kickable(table)
    if name:
        spelt = {_plain(name), _plain(name.removeprefix("@"))}
        named = [p for p, own in (await profiles.names(seated)).items() if _plain(own) in spelt]
        return Key(named[0]) if len(named) == 1 else None
    author = None if context.private else context.replied_to and context.replied_to[1]
    target = await profiles.find(author) if author else None
    return target.key if target and target.key in seated else None


@routes.command("kick")
async def _kick(context: Context, name: str) -> None:
    likely = await circles_that(context, lambda circle, table: table and circle.admin == context.by)
    if not await enter_a_circle(context, likely):
        return
    table = await context.table()
    if target := await _meant(context, table, name):
        await context.act(table.id, Kick(context.actor, target))
        return
    await context.service.permissions.check_admin(context.actor, table.home, context.origin)
    if not _kickable(table):
        raise Refused(Say.NOBODY_TO_KICK)
    await context.reply(KickWhom(table.id))


@routes.table_tap(KickTap)
async def _chosen(context: Context, tap: KickTap, table: Table) -> None:
    question = context.panel()
    await context.act(table.id, Kick(context.by, Key(tap.person)))
    await context.dismiss(question)
