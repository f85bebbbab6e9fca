"""What only a circle has. For all else, its members use the group's own handlers."""

from bot.chat import replies
from bot.chat.handlers import seating
from bot.chat.handlers.context import Context
from bot.screens.callback_data import CircleDeedTap
from bot.screens.links import circle_in
from bot.screens.text.names import tidy
from bot.service.outbox import Letter
from bot.table.events import Queued
from bot.table.people import Circle, Key
from bot.table.remarks import Refused, Remark, Say


async def found(context: Context) -> None:
    if not context.private:
        raise Refused(Say.PRIVATE_ONLY)
    await context.enter((await context.service.circles.found(context.person)).key)
    await _play(context)


async def on_link(context: Context, start: str) -> None:
    circle = await context.service.circles.admit(context.person, *circle_in(start))
    await context.enter(circle.key)
    await _play(context)


async def friends(context: Context) -> None:
    if not context.private:
        raise Refused(Say.PRIVATE_ONLY)
    await context.reply(replies.Circles())


async def enter_the_last(context: Context) -> None:
    """For a command in private that is about a circle: the one whose page they used last."""
    if context.private:
        if not (own := await context.service.circles.of(context.by)):
            raise Refused(Say.GROUP_ONLY)
        await context.enter(own[-1].key)


async def rename(context: Context, name: str) -> None:
    if not context.private or not await context.service.circles.of(context.by):
        raise Refused(Say.NO_CIRCLE)
    await enter_the_last(context)
    if name:
        await context.service.circles.rename(context.by, context.home.key, name)
        await context.deps.redraw(context.home)
    await context.reply(replies.CirclePage("home" if name else "manage"))


async def _play(context: Context) -> None:
    """Whatever gets them into the game: a new lobby, a seat, or a place in the queue."""
    table = await context.service.tables.current(context.home.key)
    if table is None:
        await seating.new_game(context)
    elif table.holds_seat(context.by):
        await context.reply(replies.Repost(table.id))
    elif context.by in table.queue:
        await context.reply(Queued(table.id))
    else:
        await seating.join(context, table)


async def on_deed(context: Context, tap: CircleDeedTap) -> None:
    circles, circle, page = context.service.circles, context.home, replies.CirclePage()
    if not isinstance(circle, Circle):
        raise Refused(Say.OUT_OF_DATE)
    match tap.deed:
        case "play":
            await _play(context)
        case "mute" | "unmute":
            await circles.mute(context.by, circle.key, tap.deed == "mute")
            await context.reply(page, replaces=context.panel())
        case "leave":
            await circles.leave(context.by, circle.key)
            context.home = context.chat
            if circle.admin == context.by and circle.members[1:]:
                await _tell(context, circle.members[1], Say.NOW_ADMIN, circle)
            await context.reply(
                replies.Said((Remark.of(Say.LEFT_CIRCLE),)), replaces=context.panel()
            )
        case "remove":
            await circles.remove(context.by, circle.key, person := Key(tap.person))
            await _tell(context, person, Say.REMOVED, circle)
            await context.reply(page, replaces=context.panel())
        case "relink":
            answer = [context.letter(page, context.panel())]
            await circles.replace_link(context.by, circle.key, answer, context.origin)
            context.toast = Remark.of(Say.LINK_REPLACED)
            await context.deps.redraw(circle)


async def _tell(context: Context, person: Key, say: Say, circle: Circle) -> None:
    title = tidy(await context.service.profiles.title(circle), 32)
    await context.service.post(Letter(person, replies.Said((Remark.of(say, place=title),))))
