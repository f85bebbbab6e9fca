"""Typed moves: which table each is for, and where the answer goes."""

from bot.chat.handlers.context import Context
from bot.chat.replies import Repost, Said, WhichTable
from bot.service.outbox import Letter
from bot.service.tables import Outcome
from bot.table.actions import Typed
from bot.table.remarks import Refused, Remark, Say
from bot.table.state import Table
from bot.table.turn.parsing import Intent, read_typed

MOST_TABLES = 20


async def in_private(context: Context, text: str) -> None:
    seated = await context.service.tables.of(context.by)
    if not (tables := [table for table in seated if table.playing]):
        raise Refused(Say.NOT_DEALT if seated else Say.NO_HAND)
    intent = read_typed(text, context.translator.language)
    if replied := await _table_replied_to(context, tables):
        tables = [replied]
    waiting = [table for table in tables if table.person_to_play == context.by]
    if len(waiting) > 1:
        await context.service.profiles.set(context.person, typed=(context.message_id, text))
        await context.reply(
            WhichTable(context.message_id, tuple(t.id for t in waiting[:MOST_TABLES]))
        )
    else:
        await _play(context, (waiting or tables)[0], intent)


async def _table_replied_to(context: Context, tables: list[Table]) -> Table | None:
    if context.replied_to:
        for table in tables:
            live = (await context.deps.scheduler.live.shown(table.id, context.chat)).message
            if live and live.id == context.replied_to[0]:
                return table
    return None


async def at_chosen_table(context: Context, table: Table, message_id: int) -> None:
    typed = context.person.typed
    if not context.private or typed is None or typed[0] != message_id:
        raise Refused(Say.OUT_OF_DATE)
    await context.service.profiles.set(context.person, typed=None)
    context.deps.scheduler.discard(context.by, context.message_id)
    await _play(context, table, read_typed(typed[1], context.translator.language))


async def in_group(context: Context, text: str) -> None:
    """Only a whole move, by the player on turn, is more than chat."""
    table = await context.service.tables.current(context.chat.key)
    if table and context.sender and table.person_to_play == context.by:
        try:
            intent = read_typed(text, context.translator.language)
        except Refused:
            return
        await _play(context, table, intent)


async def _play(context: Context, table: Table, intent: Intent) -> None:
    # The answer can tell of the player's cards, so it always goes to them in private.
    def answer(outcome: Outcome) -> list[Letter]:
        said = [Said((outcome.remark,))] if outcome.remark else []
        # The player's own words have pushed their message up, so it comes again.
        return [context.private_letter(notice) for notice in (*said, Repost(table.id))]

    try:
        await context.service.tables.act(
            table.id, Typed(context.by, intent), context.origin, answer
        )
    except Refused as refusal:
        reading = [Remark.of(Say.READ_CARDS, intent.cards)] if intent.cards else []
        await context.reply_in_private(Said((refusal.remark, *reading)))
