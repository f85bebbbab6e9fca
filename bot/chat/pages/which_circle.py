"""Which circle a private command is for. A group's commands need no such question."""

from collections.abc import Callable

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.rendering.replies import Page, Reader
from bot.screens.chat.callback_data import CancelTap, WhichCircleTap
from bot.screens.chat.screen import Screen, button, within
from bot.screens.wording.names import tidy
from bot.structs import replace
from bot.table.feedback import Refused, Say
from bot.table.people import Circle, Key
from bot.table.state import Table


class WhichCircle(Page, frozen=True, tag="WhichCircle"):
    message: int  # the id of the message that holds the command
    circles: tuple[Key, ...]

    async def draw(self, reader: Reader) -> Screen:
        _, profiles, rows = reader.translator, reader.service.profiles, []
        for key in self.circles:
            title = tidy(await profiles.title(await profiles.get(key)), 32)
            rows.append([within(key, button(f"👥 {title}", WhichCircleTap(self.message)))])
        return Screen(_("For which circle?"), [*rows, [button(_("Cancel"), CancelTap())]])


async def circles_that(
    context: Context, fit: Callable[[Circle, Table | None], object]
) -> list[Circle]:
    """The sender's circles for which `fit(circle, its open table)` is true."""
    service = context.service
    own = await service.circles.of(context.by) if context.alone else []
    return [circle for circle in own if fit(circle, await service.tables.current(circle.key))]


async def enter_a_circle(context: Context, likely: list[Circle] | None = None) -> bool:
    """False after asking the sender which circle. Their tap then calls the command again."""
    if not context.alone:
        return True
    if not (circles := likely or await context.service.circles.of(context.by)):
        raise Refused(Say.GROUP_ONLY)
    if len(circles) == 1:
        await context.enter(circles[0].key)
        return True
    question = WhichCircle(context.message_id, tuple(circle.key for circle in reversed(circles)))
    asked = (context.message_id, *context.command)
    await context.service.profiles.change(
        context.person,
        lambda p: replace(p, command=asked),
        [context.envelope(question)],
        context.origin,
    )
    return False


@routes.tap(WhichCircleTap)
async def _answer(context: Context, tap: WhichCircleTap) -> None:
    asked, question = context.person.command, context.panel()
    if context.alone or asked is None or asked[0] != tap.message:
        raise Refused(Say.OUT_OF_DATE)
    await routes.COMMANDS[asked[1]](context, asked[2])
    await context.service.profiles.change(context.person, lambda p: replace(p, command=None))
    await context.dismiss(question)
