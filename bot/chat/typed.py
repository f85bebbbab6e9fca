"""Typed moves: which table each is for, and where the answer goes."""

from bot.chat.visit import Visit
from bot.table.actions import Typed
from bot.table.notices import Said, WhichTable
from bot.table.remarks import Refused, Remark, Say
from bot.table.state import Table
from bot.table.typed import Intent, read_typed

MOST_TABLES = 20


async def in_private(visit: Visit, text: str) -> None:
    seated = await visit.service.tables.of(visit.by)
    if not (tables := [table for table in seated if table.playing]):
        raise Refused(Say.NOT_DEALT if seated else Say.NO_HAND)
    intent = read_typed(text, visit.words.language)
    if replied := await _table_replied_to(visit, tables):
        tables = [replied]
    waiting = [table for table in tables if table.person_to_play == visit.by]
    if len(waiting) > 1:
        await visit.service.chats.set(visit.person, typed=(visit.message_id, text))
        await visit.reply(WhichTable(visit.message_id, tuple(t.id for t in waiting[:MOST_TABLES])))
    else:
        await _play(visit, (waiting or tables)[0], intent)


async def _table_replied_to(visit: Visit, tables: list[Table]) -> Table | None:
    if visit.replied_to:
        for table in tables:
            live = (await visit.desk.courier.painter.shown(table.id, visit.chat)).message
            if live and live.id == visit.replied_to[0]:
                return table
    return None


async def at_chosen_table(visit: Visit, table: Table, message_id: int) -> None:
    typed = visit.person.typed
    if not visit.private or typed is None or typed[0] != message_id:
        raise Refused(Say.OUT_OF_DATE)
    await visit.service.chats.set(visit.person, typed=None)
    visit.desk.courier.discard(visit.by, visit.message_id)
    await _play(visit, table, read_typed(typed[1], visit.words.language))


async def in_group(visit: Visit, text: str) -> None:
    """Only a whole move, by the player on turn, is more than chat."""
    table = await visit.service.tables.current(visit.chat.key)
    if table and visit.sender and table.person_to_play == visit.by:
        try:
            intent = read_typed(text, visit.words.language)
        except Refused:
            return
        await _play(visit, table, intent)


async def _play(visit: Visit, table: Table, intent: Intent) -> None:
    # The answer can tell of the player's cards, so it always goes to them in private.
    origin = visit.origin._replace(chat=visit.by, thread=None)
    try:
        await visit.service.tables.act(table.id, Typed(visit.by, intent), origin)
    except Refused as refusal:
        reading = [Remark.of(Say.READ_CARDS, intent.cards)] if intent.cards else []
        await visit.reply_in_private(Said((refusal.remark, *reading)))
