"""/daily: the day's deal, and its buttons."""

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.pages.which_circle import enter_a_circle
from bot.chat.rendering.replies import Repost
from bot.screens.chat.callback_data import DailyTap
from bot.table.events import DayRanked
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import Key, Person


async def ranking(context: Context, in_place: bool = False) -> DayRanked:
    return DayRanked(context.home.key, await context.service.daily.today(context.home), in_place)


@routes.command("daily")
async def _daily(context: Context, _: str) -> None:
    on_their_own = context.alone and not await context.service.circles.of(context.by)
    if on_their_own or await enter_a_circle(context):
        await context.reply(await ranking(context))


@routes.tap(DailyTap)
async def _tap(context: Context, tap: DailyTap) -> None:
    if context.private and tap.action == "own":
        await context.reply(await ranking(context))
        return
    if tap.home != context.chat.key:
        await context.enter(Key(tap.home))
    if tap.action == "play":
        await _play(context)
    elif tap.action != "own":
        on, daily = tap.action == "post", context.service.daily
        answer = [context.envelope(await ranking(context, in_place=True))]
        await daily.post_mornings(context.by, context.home, on, answer, context.origin)
        context.toast = Feedback.of(Say.POSTED_MORNINGS if on else Say.NOT_POSTED)


async def _play(context: Context) -> None:
    service, home = context.service, context.home.key
    if context.private:
        await _begin(context, home)
    elif context.person.reachable:
        table, _ = await service.daily.play(context.by, home, context.origin)
        context.url = context.link(f"hand-{table.id}")
    else:
        context.url = context.link(f"daily-{home}")
    # The button may be an earlier day's, and today's result needs a message to go in.
    today = await ranking(context)
    if context.chat.key not in await service.history.tries.shown_in(home, today.day):
        await service.post(context.envelope(today))


async def _begin(context: Context, home: Key) -> None:
    table, new = await context.service.daily.play(context.by, home, context.origin)
    if not new:
        await context.reply(Repost(table.id))


@routes.link("daily")
async def _by_link(context: Context, start: str) -> None:
    key = start.partition("-")[2]
    if not (isinstance(context.chat, Person) and key.isdecimal() and len(key) <= 16):
        raise Refused(Say.OUT_OF_DATE)
    await _begin(context, Key(int(key)))
