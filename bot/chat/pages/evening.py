"""/evening."""

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.pages.which_circle import enter_a_circle
from bot.chat.rendering.replies import Page, Reader
from bot.screens.chat.callback_data import EveningTap
from bot.screens.chat.pages.evening import which_time
from bot.screens.chat.screen import Screen
from bot.table.evening.times import Doubt, check_ahead, read_time


class WhichTime(Page, frozen=True, tag="WhichTime"):
    moments: tuple[int, ...]
    doubt: Doubt

    async def draw(self, reader: Reader) -> Screen:
        return which_time(self.moments, self.doubt, reader.home.options, reader.audience)


@routes.command("evening")
async def _evening(context: Context, words: str) -> None:
    if not await enter_a_circle(context):
        return
    if not words.strip():
        await _open(context, None)
        return
    now = context.service.clock.date()
    moments, doubt = read_time(words, context.home.options, now, context.translator)
    if doubt:
        await context.reply(WhichTime(moments, doubt))
    else:
        await _open(context, moments[0])


@routes.tap(EveningTap)
async def _chosen(context: Context, tap: EveningTap) -> None:
    question = context.panel()
    if tap.begins:
        check_ahead(tap.begins, context.service.clock.date())
    await _open(context, tap.begins or None)
    await context.dismiss(question)


async def _open(context: Context, begins: int | None) -> None:
    language = context.translator.language if context.sender else None
    await context.service.lobbies.evening(context.actor, context.origin, begins, language)
