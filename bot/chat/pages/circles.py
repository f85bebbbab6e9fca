"""/friends and /rename, and a circle's own page. For all else it uses a group's commands."""

from typing import assert_never

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.pages import seating
from bot.chat.pages.which_circle import circles_that, enter_a_circle
from bot.chat.rendering.replies import Page, Reader, Repost
from bot.screens.chat.callback_data import CircleActionTap, CirclePageName, CircleTap, FriendsTap
from bot.screens.chat.pages.circles import circle_page, circles
from bot.screens.chat.screen import Screen
from bot.screens.links import circle_in
from bot.table.events import Queued, Said
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import Circle, Key
from bot.table.views import view_for


class Circles(Page, frozen=True, tag="Circles"):
    """A person's circles, to choose one from: to open it, or for its /top of `period`."""

    period: int | None = None

    async def draw(self, reader: Reader) -> Screen:
        own = reversed(await reader.service.circles.of(reader.chat.key))
        listed = [(circle.key, await reader.service.profiles.title(circle)) for circle in own]
        return circles(listed, self.period, reader.audience)


class CirclePage(Page, frozen=True, tag="CirclePage"):
    page: CirclePageName = "home"
    person: int = 0

    async def draw(self, reader: Reader) -> Screen | None:
        if not isinstance(circle := reader.home, Circle):
            return None
        table = await reader.service.tables.current(circle.key)
        careers = await reader.service.history.careers_in(circle.key)
        audience = await reader.audiences.among(reader.chat, circle.key, careers, circle.members)
        view = view_for(table, reader.chat.key) if table else None
        return circle_page(self.page, self.person, circle, view, audience)


@routes.command("friends")
async def _friends(context: Context, _: str) -> None:
    if not context.private:
        raise Refused(Say.PRIVATE_ONLY)
    await context.reply(Circles())


@routes.tap(FriendsTap)
async def _new_circle(context: Context, tap: FriendsTap) -> None:
    if not context.private:
        raise Refused(Say.PRIVATE_ONLY)
    if not tap.another and await context.service.circles.of(context.by):
        await context.reply(Circles())
        return
    await context.enter((await context.service.circles.found(context.person)).key)
    await _play(context)


@routes.link("circle")
async def _by_link(context: Context, start: str) -> None:
    circle = await context.service.circles.admit(context.person, *circle_in(start))
    await context.enter(circle.key)
    await _play(context)


@routes.command("rename")
async def _rename(context: Context, name: str) -> None:
    if not context.private or not await context.service.circles.of(context.by):
        raise Refused(Say.NO_CIRCLE)
    if not await enter_a_circle(
        context, await circles_that(context, lambda c, _: c.admin == context.by)
    ):
        return
    if name:
        await context.service.circles.rename(context.by, context.home.key, name)
        await context.deps.redraw(context.home)
    await context.reply(CirclePage("home" if name else "manage"))


async def _play(context: Context) -> None:
    """Get the sender into the circle's game: a new lobby, a seat, or a place in the queue."""
    table = await context.service.tables.current(context.home.key)
    if table is None:
        await seating.new_game(context)
    elif context.by in table.participants:
        await context.reply(Repost(table.id))
    elif context.by in table.queue:
        await context.reply(Queued(table.id))
    else:
        await seating.join(context, table)


@routes.tap(CircleTap)
async def _open(context: Context, tap: CircleTap) -> None:
    if isinstance(context.home, Circle):
        await context.reply(
            CirclePage(tap.page, tap.person), replaces=context.panel(tap.page != "new")
        )


@routes.tap(CircleActionTap)
async def _act(context: Context, tap: CircleActionTap) -> None:
    service, circle = context.service.circles, context.home
    if not isinstance(circle, Circle):
        raise Refused(Say.OUT_OF_DATE)
    match tap.action:
        case "play":
            await _play(context)
        case "mute" | "unmute":
            await service.mute(context.by, circle.key, tap.action == "mute")
            await context.reply(CirclePage(), replaces=context.panel())
        case "leave":
            await service.leave(context.by, circle.key)
            context.home = context.chat
            await context.reply(Said((Feedback.of(Say.LEFT_CIRCLE),)), replaces=context.panel())
        case "remove":
            await service.remove(context.by, circle.key, Key(tap.person))
            await context.reply(CirclePage(), replaces=context.panel())
        case "relink":
            answer = [context.envelope(CirclePage(), context.panel())]
            await service.replace_link(context.by, circle.key, answer, context.origin)
            context.toast = Feedback.of(Say.LINK_REPLACED)
            await context.deps.redraw(circle)
        case _:
            assert_never(tap.action)
