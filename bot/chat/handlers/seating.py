"""Opening tables and taking seats, whether by command, button or link."""

from bot.chat.handlers.context import Context
from bot.chat.replies import Invitation, Page, Repost, Said
from bot.screens.links import join_start
from bot.structs import replace
from bot.table.actions import Join
from bot.table.remarks import Refused, Remark, Say
from bot.table.seats import seats_for
from bot.table.state import Table


async def new_game(context: Context) -> None:
    lobbies, opener = context.service.lobbies, context.sender
    if context.alone:
        await _offer_lesson(context)
        await lobbies.practice(context.actor, context.origin)
        return
    language = context.translator.language if opener else None
    try:
        table = await lobbies.open(context.actor, context.origin, language)
    except Refused as refusal:
        if refusal.say is not Say.LOBBY_OPEN or not context.spoken:
            raise
        await context.reply(Said((refusal.remark,)), Repost((await context.table()).id))
        return
    if opener and opener.reachable:
        await _offer_lesson(context)
    elif opener:
        context.url = context.link(join_start(table.id, table.invite))


async def guided_hand(context: Context) -> None:
    await context.service.lobbies.guided_hand(context.actor, context.origin)


async def _offer_lesson(context: Context) -> None:
    if not context.person.taught:
        offer = [context.private_letter(Page("lesson"))]
        await context.service.profiles.change(
            context.person, lambda p: replace(p, taught=True), offer
        )


async def join(context: Context, table: Table, seat: int | None = None, invite: str = "") -> None:
    if context.sender is None:
        await context.reply(Invitation(table.id, Remark.of(Say.ANONYMOUS_JOIN)))
        return
    newcomer = table.playing and context.by not in table.people
    if newcomer and seat is None and not context.alone and len(seats_for(table, context.by)) > 1:
        await context.reply(Invitation(table.id))
    elif context.sender.reachable or table.phase == "over":
        await context.act(table.id, Join(context.by, seat, invite))
        await _offer_lesson(context)
    elif context.spoken:
        await context.reply(Invitation(table.id))
    else:
        context.url = context.link(join_start(table.id, table.invite, seat))


async def join_by_link(context: Context, words: list[str]) -> None:
    table_id, invite, seat = [*words, "", "", ""][:3]
    table = await context.service.tables.invited_to(table_id, invite)
    await context.enter_circle_of(table)
    await join(context, table, int(seat) if seat in ("0", "1", "2", "3") else None, invite)


async def notify(context: Context) -> None:
    promise = Said((Remark.of(Say.WILL_NOTIFY),))
    answer = context.letter(promise if context.person.reachable else Page("start_first"))
    await context.service.lobbies.tell_of_next(context.by, context.origin, [answer])
