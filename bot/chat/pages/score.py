"""/score and /export: a match's totals, sheets, chart and record, and the list of matches."""

from typing import Literal

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.rendering.replies import Page, Reader, Repost, TablePage
from bot.screens.chat.callback_data import ChartTap, ExportTap, MatchesTap, ScoreTap, SheetTap
from bot.screens.chat.pages import scores, standings
from bot.screens.chat.screen import Screen
from bot.table.events import HandScored
from bot.table.feedback import Refused, Say
from bot.table.people import Person, Profile
from bot.table.state import Table
from bot.table.views import finished_view, view_for

MATCHES_A_PAGE = 8


class Score(TablePage, frozen=True, tag="Score"):
    page: int | None = None  # of the hands' buttons; None is the last

    async def draw(self, reader: Reader, table: Table) -> Screen:
        audience, footer = await reader.at(table), []
        if reader.home.key == table.home and table.kind.ranked and not table.playing:
            footer = standings.leaders(
                await reader.service.history.careers_in(table.home), audience
            )
        others = await _has_others(reader, reader.home, table, recorded=False)
        return scores.score(view_for(table, None), self.page, audience, footer, others=others)


class Chart(TablePage, frozen=True, tag="Chart"):
    async def draw(self, reader: Reader, table: Table) -> Screen:
        return scores.chart(view_for(table, None), await reader.at(table))


class Export(TablePage, frozen=True, tag="Export"):
    async def draw(self, reader: Reader, table: Table) -> Screen:
        stored = enumerate(await reader.service.history.hands(table.id), 1)
        hands = [finished_view(table, number, hand) for number, hand in stored]
        others = await _has_others(reader, reader.chat, table, recorded=True)
        return scores.export(view_for(table, None), hands, await reader.at(table), others=others)


class Matches(Page, frozen=True, tag="Matches"):
    """A home's matches, or all of a person's, to choose one from."""

    purpose: Literal["score", "export"]
    below: int | None = None

    async def draw(self, reader: Reader) -> Screen:
        tables, earlier = await reader.service.history.matches(
            reader.home, MATCHES_A_PAGE, self.below, recorded=self.purpose == "export"
        )
        named = isinstance(reader.home, Person)
        views = [
            (
                view_for(table, None),
                await reader.audiences.place(reader.chat, table) if named else "",
            )
            for table in tables
        ]
        return scores.matches(views, self.purpose, self.below, earlier, reader.audience)


async def _has_others(reader: Reader, whose: Profile, table: Table, recorded: bool) -> bool:
    first, more = await reader.service.history.matches(whose, 1, recorded=recorded)
    return bool(more) or any(other.id != table.id for other in first)


@routes.command("score")
async def _score(context: Context, _: str) -> None:
    game = await context.service.tables.current(context.chat.key)
    if game and game.evening and game.under_way:
        await context.reply(Repost(game.id))
        return
    tables = (await context.service.history.matches(context.chat, 2)).tables
    playing = [table for table in tables if table.playing]
    if not tables:
        raise Refused(Say.NO_HAND if context.private else Say.NOTHING_PLAYED)
    several = context.private and len(playing or tables) > 1
    await context.reply(Matches("score") if several else Score(tables[0].id))


@routes.command("export")
async def _export(context: Context, _: str) -> None:
    tables = (await context.service.history.matches(context.chat, 2, recorded=True)).tables
    if not tables:
        raise Refused(Say.NOTHING_PLAYED)
    several = context.private and len(tables) > 1
    await context.reply(Matches("export") if several else Export(tables[0].id))


@routes.tap(MatchesTap)
async def _list_matches(context: Context, tap: MatchesTap) -> None:
    in_place = tap.purpose == "score" or tap.below is not None
    await context.reply(Matches(tap.purpose, tap.below), replaces=context.panel(in_place))


@routes.table_tap(ScoreTap)
async def _show_score(context: Context, tap: ScoreTap, table: Table) -> None:
    if not table.match:
        raise Refused(Say.OUT_OF_DATE)
    await context.reply(Score(table.id, tap.page), replaces=context.panel(tap.in_place))


@routes.table_tap(SheetTap)
async def _show_sheet(context: Context, tap: SheetTap, table: Table) -> None:
    if not table.has_finished(tap.hand):
        raise Refused(Say.OUT_OF_DATE)
    await context.reply(HandScored(table.id, tap.hand, browsing=True), replaces=context.panel())


@routes.table_tap(ChartTap)
async def _show_chart(context: Context, _: ChartTap, table: Table) -> None:
    if not table.has_finished(1):
        raise Refused(Say.OUT_OF_DATE)
    await context.reply(Chart(table.id))


@routes.table_tap(ExportTap)
async def _send_record(context: Context, _: ExportTap, table: Table) -> None:
    if not table.has_record:
        raise Refused(Say.OUT_OF_DATE)
    await context.reply(Export(table.id))
