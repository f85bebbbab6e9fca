"""History: every move of one hand."""

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.rendering.replies import Reader, TablePage
from bot.screens.chat.callback_data import HistoryTap
from bot.screens.chat.pages.sheet import history
from bot.screens.chat.screen import Screen
from bot.table.feedback import Refused, Say
from bot.table.state import Table
from bot.table.views import finished_view, view_for


class History(TablePage, frozen=True, tag="History"):
    hand: int
    page: int | None = None  # None is the last

    async def draw(self, reader: Reader, table: Table) -> Screen:
        finished = None
        if table.has_finished(self.hand):
            stored = await reader.service.history.hand(table.id, self.hand)
            finished = finished_view(table, self.hand, stored)
        return history(
            self.hand, self.page, view_for(table, None), finished, await reader.at(table)
        )


@routes.table_tap(HistoryTap)
async def _show(context: Context, tap: HistoryTap, table: Table) -> None:
    if not table.match or not 0 < tap.hand <= table.hand_number:
        raise Refused(Say.OUT_OF_DATE)
    panel = context.panel(tap.page is not None)
    await context.reply(History(table.id, tap.hand, tap.page), replaces=panel)
