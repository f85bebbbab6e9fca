"""From a table's link, or a group's button, to that table: a seat, and the way to the page."""

from collections.abc import Hashable
from typing import ClassVar

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.pages import seating
from bot.chat.rendering.replies import Prompt, Reader, Repost
from bot.screens.chat.callback_data import OpenTableTap
from bot.screens.chat.live.page_button import start_for, way_in
from bot.screens.chat.screen import Screen
from bot.screens.links import table_in
from bot.table.events import Queued
from bot.table.feedback import Refused, Say
from bot.table.people import Key
from bot.table.state import Table
from bot.table.views import view_for


class WayIn(Prompt, frozen=True, tag="WayIn"):
    """Open table, for someone whose private chat has no live message of that table."""

    opens_page: ClassVar[bool] = True

    async def draw(self, reader: Reader, table: Table) -> Screen | None:
        if self.content_key(table, reader.chat.key) is None:
            return None
        return way_in(view_for(table, None), await reader.at(table))

    def content_key(self, table: Table, chat: Key) -> Hashable:
        return table.phase == "lobby" or (table.playing and not table.has(chat)) or None


@routes.table_tap(OpenTableTap)
async def _by_way_of_the_private_chat(context: Context, _: OpenTableTap, table: Table) -> None:
    if table.phase == "over":
        raise Refused(Say.OUT_OF_DATE)
    context.url = context.link(start_for(view_for(table, None), table.invite))


async def _table_of(context: Context, start: str) -> Table:
    table = await context.service.tables.follow_invitation(context.person, *table_in(start))
    await context.enter_circle_of(table)
    return table


@routes.link("join")
async def _join(context: Context, start: str) -> None:
    table = await _table_of(context, start)
    if context.by in table.present:
        await _show(context, table)
        return
    _, table_id, _, seat = [*start.split("-"), ""][:4]
    chosen = int(seat) if table.id == table_id and seat in ("0", "1", "2", "3") else None
    await seating.join(context, table, chosen, table.invite)
    if table.phase == "lobby" and _needs_way_in(context, table) and not table.is_full:
        await context.reply(WayIn(table.id))


@routes.link("watch")
async def _watch(context: Context, start: str) -> None:
    table = await _table_of(context, start)
    if table.has(context.by):
        await _show(context, table)
    elif await context.service.permissions.belongs(context.person, table):
        await context.reply(WayIn(table.id))
    else:
        raise Refused(Say.NOT_A_MEMBER)


def _needs_way_in(context: Context, table: Table) -> bool:
    return bool(context.service.mini_app.launch.url) and context.alone and not table.kind.solo


async def _show(context: Context, table: Table) -> None:
    """Answer someone who sits or waits there already."""
    if context.by in table.queue:
        await context.reply(Queued(table.id))
    elif table.playing or not context.alone or table.kind.solo:
        await context.reply(Repost(table.id))
    elif _needs_way_in(context, table):
        await context.reply(WayIn(table.id))
    else:
        raise Refused(Say.ALREADY_SEATED)
