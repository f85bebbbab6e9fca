"""/privacy and /forgetme."""

from operator import methodcaller

from bot.chat import routes
from bot.chat.api.sender import MOST_DELETIONS
from bot.chat.context import Context
from bot.chat.rendering.replies import FixedPage, Page, Reader
from bot.screens.chat.callback_data import ForgetTap
from bot.screens.chat.pages.help import ask_to_forget
from bot.screens.chat.screen import Screen, escape
from bot.table.events import Said
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import Key


class AskToForget(Page, frozen=True, tag="AskToForget"):
    person: Key

    async def draw(self, reader: Reader) -> Screen:
        return ask_to_forget(self.person, reader.audience)


@routes.command("privacy")
async def _privacy(context: Context, _: str) -> None:
    await context.reply(FixedPage("privacy"))


@routes.command("forgetme")
async def _ask(context: Context, _: str) -> None:
    await context.reply(AskToForget(context.by))


@routes.tap(ForgetTap)
async def _answer(context: Context, tap: ForgetTap) -> None:
    question, say = context.panel(), Say.FORGOTTEN if tap.sure else Say.KEPT
    if tap.person != context.by:
        raise Refused(Say.NOT_YOURS)
    if tap.sure:
        await _forget(context)
    if not (tap.sure and context.private):
        await context.reply(Said((Feedback.of(say),)), replaces=question)
    elif question:  # the erased person has no profile now, and so no outbox
        screen = Screen(escape(context.translator(say.value)))
        edit = methodcaller("edit", context.chat.chat_id, question, screen, False)
        context.deps.scheduler.try_once(edit)
    context.toast = Feedback.of(say)


async def _forget(context: Context) -> None:
    service, scheduler = context.service, context.deps.scheduler
    hands = [message.id for message in await service.messages.all_in(context.by)]
    tables = await service.tables.of(context.by, limit=2**31 - 1)
    await service.forget(context.person, context.origin)
    scheduler.redraw_without_name(context.by, tables)
    for start in range(0, len(hands), MOST_DELETIONS):
        batch = hands[start : start + MOST_DELETIONS]
        scheduler.try_once(methodcaller("delete", context.person.chat_id, *batch))
