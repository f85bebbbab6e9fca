"""Typed moves: which table each is for, and where the answer goes."""

from typing import ClassVar

from bot.chat import routes
from bot.chat.context import MOST_TABLES, Context
from bot.chat.pages.history import History
from bot.chat.rendering.replies import FixedPage, Reader, Repost, TableChoice
from bot.screens.chat.callback_data import AtTableTap
from bot.screens.chat.pages.questions import which_table
from bot.screens.chat.screen import Screen
from bot.service.events import Envelope
from bot.service.tables.tables import Outcome
from bot.structs import replace
from bot.table.actions import Typed
from bot.table.events import Said
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import Key, Order
from bot.table.state import Table
from bot.table.typed.parser import Intent, read_typed
from bot.table.views import role_of


class WhichTable(TableChoice, frozen=True, tag="WhichTable"):
    message: int  # the id of the message that holds the move
    only_one: ClassVar[bool] = True  # only the last move that was typed is kept

    async def draw(self, reader: Reader) -> Screen:
        places = await reader.audiences.places(reader.chat, self.tables)
        return which_table(self.message, places, reader.audience)

    def offers(self, table: Table, chat: Key) -> bool:
        return table.person_to_act == chat


async def in_private(context: Context, text: str) -> None:
    seated = await context.service.tables.of(context.by)
    tables = [table for table in seated if table.playing and context.by not in table.queue]
    waiting = [table for table in tables if role_of(table, context.by) in ("playing", "cutting")]
    if (typed := context.person.typed) and (named := await _table_named(context, waiting, text)):
        await _play_pending(context, named, typed[1])
        return
    in_lobby = any(table.phase == "lobby" for table in seated)
    nowhere = Refused(Say.NOT_DEALT if in_lobby else Say.ALREADY_WAITING if seated else Say.NO_HAND)
    try:
        intent = read_typed(text, context.translator.language)
    except Refused as refusal:
        raise (refusal if tables else nowhere) from None
    if intent.verb == "help":
        await context.reply(FixedPage("help"))
        return
    if not tables:
        raise nowhere
    if replied := await _table_replied_to(context, tables):
        tables = waiting = [replied]
    if intent.verb in ("sort", "refresh"):
        await _show(context, (waiting or tables)[:MOST_TABLES], sort=intent.verb == "sort")
        return
    if intent.verb == "history":
        await context.reply(*(History(t.id, t.hand_on_show) for t in (waiting or tables)[:1]))
        return
    if intent.verb == "next_hand":
        waiting = [t for t in tables if t.awaits_next_hand or context.by in t.unready]
    if intent.verb in ("yes", "no", "answer"):
        waiting = [table for table in waiting if table.draft.menu] or waiting
    if len(waiting) > 1:
        which = WhichTable(tuple(t.id for t in waiting[:MOST_TABLES]), context.message_id)
        await context.service.profiles.change(
            context.person,
            lambda person: replace(person, typed=(context.message_id, text)),
            [context.envelope(which)],
            context.origin,
        )
    else:
        await _play(context, (waiting or tables)[0], intent)


async def _show(context: Context, tables: list[Table], sort: bool) -> None:
    if sort:
        order: Order = "rank" if context.person.order == "suit" else "suit"
        for table in tables:
            await context.service.arrangements.set(table, context.person, order)
    await context.reply(*(Repost(table.id) for table in tables))


async def _table_named(context: Context, tables: list[Table], text: str) -> Table | None:
    """The table whose name was typed in answer to "Which table?", if any."""
    _, profiles = context.translator, context.service.profiles
    titles = {t.home: await profiles.title(await profiles.get(t.home)) for t in tables}

    def title(table: Table) -> str:
        return _(table.kind.title) if table.kind.title else titles.get(table.home, "")

    named = [table for table in tables if title(table).casefold() == text.strip().casefold()]
    return named[0] if len(named) == 1 else None


async def _table_replied_to(context: Context, tables: list[Table]) -> Table | None:
    if context.replied_to:
        for table in tables:
            live = (await context.deps.scheduler.live.shown(table.id, context.chat)).message
            if live and live.id == context.replied_to[0]:
                return table
    return None


@routes.table_tap(AtTableTap)
async def _at_chosen_table(context: Context, tap: AtTableTap, table: Table) -> None:
    typed = context.person.typed
    if not (context.private and context.panel()) or typed is None or typed[0] != tap.message:
        raise Refused(Say.OUT_OF_DATE)
    await _play_pending(context, table, typed[1], question=context.message_id)


async def _play_pending(context: Context, table: Table, text: str, question: int = 0) -> None:
    await _play(context, table, read_typed(text, context.translator.language))
    # Clear up only now: if the move could not be saved, the question stays for another try.
    await context.dismiss(question)
    await context.deps.scheduler.prompts.dismiss_all(context.by, WhichTable)  # a typed answer
    await context.service.profiles.set(context.person, typed=None)


async def in_group(context: Context, text: str) -> None:
    """Play a whole move typed in a group by the player on turn. Any other text is chat."""
    table = await context.service.tables.current(context.chat.key)
    table = table and await context.service.tables.own_table(table, context.actor)
    if table and context.sender and table.person_to_play == context.by:
        try:
            intent = read_typed(text, context.translator.language)
        except Refused:
            return
        if intent.is_whole_move:
            await _play(context, table, intent)


async def _play(context: Context, table: Table, intent: Intent) -> None:
    # The answer can tell of the player's cards, so it always goes to them in private.
    def answer(outcome: Outcome) -> list[Envelope]:
        said = [Said((outcome.feedback,))] if outcome.feedback else []
        # The typed move has pushed the player's live message up, so it is sent again.
        return [context.private_envelope(notice) for notice in (*said, Repost(table.id))]

    try:
        await context.service.tables.act(
            table.id, Typed(context.by, intent), context.origin, answer
        )
    except Refused as refusal:
        reading = [Feedback.of(Say.READ_CARDS, intent.cards)] if intent.cards else []
        await context.reply_in_private(Said((refusal.feedback, *reading)))
