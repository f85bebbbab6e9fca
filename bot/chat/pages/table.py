"""/table and /hand, and the commands that act on a table: deal, pause, resume, end and leave."""

from functools import partial

from bot.chat import routes
from bot.chat.context import MOST_TABLES, Context
from bot.chat.outbound.fingerprints import fingerprint
from bot.chat.pages import seating
from bot.chat.pages.which_circle import circles_that, enter_a_circle
from bot.chat.rendering.replies import FixedPage, Reader, Repost, TableChoice, TablePage
from bot.screens.chat.callback_data import CommandTap, MyHandTap, StopAllWaitingTap, TableCommand
from bot.screens.chat.live import live_screen
from bot.screens.chat.pages.questions import which_for
from bot.screens.chat.screen import Screen
from bot.service.delivery.inbox import Origin
from bot.service.events import Envelope
from bot.service.tables.tables import Outcome
from bot.table import actions
from bot.table.commands import ANY_LOBBY, Command, action_for
from bot.table.events import Notice, PauseChanged, Said, SaidAt
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import Key
from bot.table.state import Table
from bot.table.views import view_for


class Snapshot(TablePage, frozen=True, tag="Snapshot"):
    """The table as a group sees it, for someone in private who has no live message of it."""

    async def draw(self, reader: Reader, table: Table) -> Screen | None:
        if table.phase == "over":
            return None
        screen = live_screen(view_for(table, None), "suit", await reader.at(table))
        return screen._replace(keyboard=[])  # it is never edited, so its buttons would go stale


class WhichTableFor(TableChoice, frozen=True, tag="WhichTableFor"):
    command: TableCommand
    word: str = ""  # the name by which it was typed

    async def draw(self, reader: Reader) -> Screen:
        places = await reader.audiences.places(reader.chat, self.tables)
        waits = self.command == "leave" and await reader.service.store.awaited_by(reader.chat.key)
        return which_for(self.command, self.word, places, reader.audience, bool(waits))

    def offers(self, table: Table, chat: Key) -> bool:
        return table.has(chat) or (table.kind.chatless and self.command != "leave")


async def own_screens(context: Context, table_id: str | None = None) -> list[Notice]:
    """The sender's live messages, to be sent again."""
    tables = [t for t in await context.service.tables.of(context.by) if fingerprint(t, context.by)]
    # The table that is waiting for the sender goes last, at the bottom of the chat.
    tables.sort(key=lambda table: table.playing and table.who[table.to_act] == context.by)
    return [Repost(table.id) for table in tables if table_id in (None, table.id)]


@routes.command("hand")
async def _hand(context: Context, _: str) -> None:
    if not context.person.reachable:
        await context.reply(FixedPage("start_first"))
        return
    table = None if context.private else await context.service.tables.current(context.chat.key)
    table = table and await context.service.tables.own_table(table, context.by)
    reposts = await own_screens(context, table.id if table else None)
    in_lobby = any(t.phase == "lobby" for t in await context.service.tables.of(context.by))
    nothing = Said((Feedback.of(Say.NOT_DEALT if in_lobby else Say.NO_HAND),))
    await context.reply_in_private(*(reposts or [nothing]))


@routes.table_tap(MyHandTap)
async def _my_hand(context: Context, _: MyHandTap, table: Table) -> None:
    table = await context.service.tables.own_table(table, context.by)
    if table.evening and table.under_way:
        raise Refused(Say.FROM_NEXT_ROUND if context.by in table.queue else Say.NOT_SIGNED_UP)
    if not table.playing:
        raise Refused(Say.ROUND_PLAYED if table.round else Say.OUT_OF_DATE)
    if context.by not in table.people:
        raise Refused(Say.NOT_SEATED)
    context.url = context.link(f"hand-{table.id}")


@routes.command("table")
async def _table(context: Context, words: str) -> None:
    if not context.private:
        await context.reply(Repost((await context.table()).id))
        return
    own = await own_screens(context)
    watched = [t for t in await context.service.tables.of(context.by) if context.by in t.queue]
    watched = [table for table in watched if not fingerprint(table, context.by)]
    if watched := watched or ([] if own else await _in_circles(context)):
        await context.reply(*(Snapshot(table.id) for table in watched[:MOST_TABLES]), *own)
    else:
        await _hand(context, words)


async def _games(context: Context, tables: list[Table]) -> list[Table]:
    """The tables, with each of a round replaced by its evening: commands are about that."""
    games = [await context.service.tables.game_of(table) for table in tables]
    return list({game.id: game for game in games}.values())


async def _in_circles(context: Context, as_admin: bool = False) -> list[Table]:
    service = context.service
    own = (c for c in await service.circles.of(context.by) if c.admin == context.by or not as_admin)
    return list(filter(None, [await service.tables.current(circle.key) for circle in list(own)]))


def _action(typed: TableCommand, actor: Key, table: Table) -> actions.Action:
    match typed:
        case "startgame":
            command = Command("deal", ANY_LOBBY)
        case "endgame":
            command = Command("end")
        case "leave" if table.kind.solo:  # nobody else is there to play on
            command = Command("end")
        case _:
            command = Command(typed)
    action = action_for(command, actor)
    assert isinstance(action, actions.Action)  # no typed command opens a table
    return action


@routes.command("startgame")
async def _startgame(context: Context, _: str) -> None:
    own = await context.service.tables.of(context.by) if context.alone else []
    if lobbies := [t for t in own if t.phase == "lobby" and context.by in t.participants]:
        await _at_one_of(context, lobbies, "startgame")
        return
    in_play = await circles_that(context, lambda _, table: table)
    if in_play and not await enter_a_circle(context, in_play):
        return
    table = await context.service.tables.current(context.home.key)
    if table and table.phase == "lobby":
        await context.act(table.id, actions.Start(context.by))
    else:
        await seating.new_game(context)


@routes.command("leave")
async def _leave(context: Context, _: str) -> None:
    by, service, home = context.by, context.service, None if context.private else context.home.key
    tables = [t for t in await service.tables.of(by) if t.has(by) and home in (None, t.home)]
    tables = await _games(context, tables)
    answer = [context.envelope(Said((Feedback.of(Say.LEFT_QUEUE),)))]
    if not tables and await service.lobbies.stop_waiting(by, home, answer, context.origin):
        return
    if not context.private:
        await context.act((await context.table()).id, actions.Leave(by))
    elif set(await service.store.awaited_by(by)).difference(t.home for t in tables):
        await _ask_which(context, tables, "leave")
    else:
        await _at_one_of(context, tables, "leave")


@routes.tap(StopAllWaitingTap)
async def _stop_all_waiting(context: Context, _: StopAllWaitingTap) -> None:
    by, service, question = context.by, context.service, context.panel()
    for table in await service.tables.of(by):
        if by in table.queue:  # a rematch may have opened since the question was asked
            await service.tables.act(table.id, actions.Leave(by))
    await service.lobbies.stop_waiting(by, None, (), Origin(by))
    await context.reply(Said((Feedback.of(Say.LEFT_QUEUE),)))
    await context.dismiss(question)


async def _at_table(command: TableCommand, context: Context, _: str) -> None:
    if not context.private:
        table = await context.table()
        await context.act(table.id, _action(command, context.actor, table))
        return
    seated = [t for t in await context.service.tables.of(context.by) if t.holds_seat(context.by)]
    seated = await _games(context, seated)
    # As in a group, a circle's member needs no seat to ask.
    tables = {t.id: t for t in (*seated, *await _in_circles(context, as_admin=bool(seated)))}
    await _at_one_of(context, list(tables.values()), command)


routes.command("pause")(partial(_at_table, "pause"))
routes.command("resume")(partial(_at_table, "resume"))
routes.command("endgame")(partial(_at_table, "endgame"))


async def _ask_which(context: Context, tables: list[Table], command: TableCommand) -> None:
    ids = tuple(table.id for table in tables[:MOST_TABLES])
    await context.reply(WhichTableFor(ids, command, context.command_word))


async def _at_one_of(context: Context, tables: list[Table], command: TableCommand) -> None:
    if len(tables) > 1:
        await _ask_which(context, tables, command)
    elif tables:
        await _in_private(context, tables[0], command)
    else:
        raise Refused(Say.NO_HAND)


@routes.table_tap(CommandTap)
async def _chosen(context: Context, tap: CommandTap, table: Table) -> None:
    if not (context.private and (question := context.panel())):
        raise Refused(Say.OUT_OF_DATE)
    await _in_private(context, table, tap.command)
    await context.dismiss(question)


async def _in_private(context: Context, table: Table, command: TableCommand) -> None:
    """Run a command in private. Someone may sit at several tables, so the answer names one."""
    action = _action(command, context.by, table)
    await context.enter_circle_of(table)

    def answer(outcome: Outcome) -> list[Envelope]:
        # These cases need no answer, since the table's own announcement comes to this chat.
        seated = table.kind.chatless and table.holds_seat(context.by) and command != "leave"
        if (
            table.kind.solo
            or seated
            or (command == "startgame" and (outcome.table.match or table.evening))
        ):
            return []
        if command == "pause" and not table.holds_seat(context.by):  # Resume is for the players
            return [context.envelope(SaidAt(table.id, Feedback.of(Say.PAUSED)))]
        if isinstance(action, actions.Pause):
            return [context.envelope(PauseChanged(table.id, action.paused))]
        if table.kind.chatless and command == "endgame":
            return []
        return [
            context.envelope(SaidAt(table.id, outcome.feedback or Feedback.of(Say.VOTE_IN_GROUP)))
        ]

    try:
        await context.service.tables.act(table.id, action, context.origin, answer)
    except Refused as refusal:
        await context.reply(SaidAt(table.id, refusal.feedback))
