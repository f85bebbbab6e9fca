"""Review, Try it, Step through and Play this deal again. All are in the private chat."""

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.rendering.replies import Reader, TablePage
from bot.screens.chat.callback_data import (
    CancelTap,
    RerunAnywayTap,
    RerunTap,
    RetryTap,
    ReviewTap,
    StepTap,
)
from bot.screens.chat.pages.coach import review_page, step_page
from bot.screens.chat.screen import Screen, button
from bot.service.events import Envelope
from bot.table.events import Said
from bot.table.feedback import Feedback, Refused, Say
from bot.table.state import Table
from bot.table.views import finished_view, steps_of, view_for


class Review(TablePage, frozen=True, tag="Review"):
    """The review of a hand, as the reader played it."""

    hand: int
    page: int = 0
    photo: bool = False  # whether the message that this replaces is a photo

    async def draw(self, reader: Reader, table: Table) -> Screen:
        review = await reader.service.coach.review(table, self.hand, reader.chat.key)
        hand = await reader.service.history.hand(table.id, self.hand)
        view, audience = view_for(table, None), await reader.at(table)
        return review_page(view, self.hand, hand.who, review, self.page, audience)


class Steps(TablePage, frozen=True, tag="Steps"):
    hand: int
    turn: int = 0
    photo: bool = False  # whether the message that this replaces is a photo

    async def draw(self, reader: Reader, table: Table) -> Screen:
        hand = await reader.service.history.hand(table.id, self.hand)
        shown, steps = finished_view(table, self.hand, hand), steps_of(table, self.hand, hand)
        view, reviewed = view_for(table, None), reader.chat.key in hand.credited
        return step_page(view, self.hand, shown, steps, self.turn, reviewed, await reader.at(table))


class AskToRerun(TablePage, frozen=True, tag="AskToRerun"):
    """Asks whether to give up a half-played rerun for a new one."""

    hand: int
    page: int = 0  # of the review, if the new one is a retry

    async def draw(self, reader: Reader, table: Table) -> Screen:
        _, which = reader.translator, (table.id, self.hand)
        tap = RetryTap(*which, self.page, sure=True) if self.page else RerunAnywayTap(*which)
        # Translators: a button, up to 16 letters. "It" is a deal that is being played again.
        sure = button(_("Yes, give it up"), tap, "danger")
        # Translators: a button, up to 14 letters. It drops a question. Not the same word as Undo,
        # which takes cards back.
        cancel = button(_("Cancel"), CancelTap())
        return Screen(_(Say.RERUN_HALF_PLAYED.value), [[sure, cancel]])


def _goes_on_here(context: Context, table: Table, hand: int, link: str) -> bool:
    """Whether to answer in this chat. A tap in a group gets a link to the private chat."""
    if not table.has_finished(hand) or table.kind.guided:
        raise Refused(Say.OUT_OF_DATE)
    if context.by not in table.sitters:
        raise Refused(Say.NOT_YOUR_HAND)
    if not context.private:
        context.url = context.link(f"{link}-{table.id}-{hand}")
    return context.private


@routes.table_tap(ReviewTap)
async def _review(context: Context, tap: ReviewTap, table: Table) -> None:
    if not _goes_on_here(context, table, tap.hand, "review"):
        return
    page = Review(table.id, tap.hand, tap.at or 0, tap.photo)
    envelope = context.envelope(page, context.panel(tap.at is not None))
    if await context.service.coach.ask(table, tap.hand, context.by):
        await context.post(envelope)
    else:
        context.toast = Feedback.of(Say.REVIEWING)
        context.deps.tasks.start(_post_when_ready(context, table, tap.hand, envelope))


async def _post_when_ready(context: Context, table: Table, hand: int, envelope: Envelope) -> None:
    """Post a review once it is ready. Posted sooner, it would hold up the chat's queue."""
    try:
        await context.service.coach.review(table, hand, context.by)
    except Refused as refusal:
        envelope = context.envelope(Said((refusal.feedback,)))
    await context.service.post(envelope)


@routes.table_tap(StepTap)
async def _step(context: Context, tap: StepTap, table: Table) -> None:
    if _goes_on_here(context, table, tap.hand, "steps"):
        page = Steps(table.id, tap.hand, tap.at or 0, tap.photo)
        await context.reply(page, replaces=context.panel(tap.at is not None))


async def _rerun(context: Context, tap: RerunTap | RerunAnywayTap | RetryTap, table: Table) -> None:
    if not _goes_on_here(context, table, tap.hand, "review"):
        return
    retry, lobbies = tap if isinstance(tap, RetryTap) else None, context.service.lobbies
    sure = retry.sure if retry else isinstance(tap, RerunAnywayTap)
    own_chat, question = context.origin._replace(chat=context.by), context.panel(sure)
    try:
        if retry:
            await lobbies.retry(context.by, table.id, tap.hand, retry.page, own_chat, sure)
        else:
            await lobbies.rerun(context.by, table.id, tap.hand, own_chat, sure)
    except Refused as refusal:
        if refusal.say is not Say.RERUN_HALF_PLAYED:
            raise
        await context.reply(AskToRerun(table.id, tap.hand, retry.page if retry else 0))
    await context.dismiss(question)


routes.table_tap(RerunTap)(_rerun)
routes.table_tap(RerunAnywayTap)(_rerun)
routes.table_tap(RetryTap)(_rerun)


@routes.link("review")
@routes.link("steps")
async def _by_link(context: Context, start: str) -> None:
    kind, table_id, hand = [*start.split("-"), "", ""][:3]
    table = await context.service.tables.get_for(context.by, table_id, context.origin)
    number = int(hand) if hand.isdecimal() and len(hand) < 6 else 0
    if kind == "steps":
        await _step(context, StepTap(table.id, number), table)
    else:
        await _review(context, ReviewTap(table.id, number), table)
