"""Looking back on a finished hand. All of it happens in private, wherever it was asked for."""

from bot.chat import replies
from bot.chat.handlers.context import Context
from bot.screens.callback_data import RerunTap, ReviewTap, StepTap
from bot.service.outbox import Letter
from bot.table.remarks import Refused, Remark, Say
from bot.table.state import Table

CoachTap = ReviewTap | StepTap | RerunTap


async def on_tap(context: Context, tap: CoachTap, table: Table) -> None:
    if not table.match or not 0 < tap.hand <= len(table.match.hands) or table.lesson:
        raise Refused(Say.OUT_OF_DATE)
    if context.by not in table.sitters:
        raise Refused(Say.NOT_YOUR_HAND)
    if not context.private:
        kind = "steps" if isinstance(tap, StepTap) else "review"
        context.url = context.link(f"{kind}-{table.id}-{tap.hand}")
    elif isinstance(tap, RerunTap):
        own_chat = context.origin._replace(chat=context.by)
        await context.service.lobbies.rerun(context.by, table.id, tap.hand, own_chat)
    else:
        await _show(context, tap, table)


async def on_link(context: Context, kind: str, words: list[str]) -> None:
    table_id, hand = [*words, "", ""][:2]
    table = await context.service.tables.get_for(context.by, table_id, context.origin)
    number = int(hand) if hand.isdecimal() and len(hand) < 6 else 0
    await on_tap(context, (StepTap if kind == "steps" else ReviewTap)(table.id, number), table)


async def _show(context: Context, tap: ReviewTap | StepTap, table: Table) -> None:
    panel = context.panel(tap.at is not None)
    if isinstance(tap, StepTap):
        await context.reply(
            replies.Steps(table.id, tap.hand, tap.at or 0, tap.photo), replaces=panel
        )
        return
    review = await context.service.coach.ask(table, tap.hand, context.by)
    letter = context.letter(replies.Review(table.id, tap.hand, tap.at or 0, tap.photo), panel)
    if review:
        await context.post(letter)
    else:
        context.toast = Remark.of(Say.REVIEWING)
        context.deps.tasks.start(_post_when_ready(context, table, tap.hand, letter))


async def _post_when_ready(context: Context, table: Table, hand: int, letter: Letter) -> None:
    """Or the chat's own turn would wait in its queue behind the review."""
    try:
        await context.service.coach.review(table, hand, context.by)
    except Refused as refusal:
        letter = context.letter(replies.Said((refusal.remark,)))
    await context.service.post(letter)
