"""Opening tables and taking seats, whether by command, button or link."""

from collections.abc import Hashable
from typing import ClassVar

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.pages.which_circle import circles_that, enter_a_circle
from bot.chat.rendering.replies import FixedPage, Prompt, Reader, Repost
from bot.screens.chat.callback_data import (
    BackTap,
    JoinTap,
    LessonTap,
    NewGameTap,
    QuickGameTap,
    RematchTap,
)
from bot.screens.chat.pages.questions import invitation
from bot.screens.chat.screen import Screen
from bot.screens.links import join_start
from bot.structs import replace
from bot.table.actions import Join
from bot.table.events import Said
from bot.table.feedback import Feedback, Refused, Say
from bot.table.people import Key
from bot.table.seats import seats_for
from bot.table.state import Table
from bot.table.views import view_for


class Invitation(Prompt, frozen=True, tag="Invitation"):
    """The Join buttons, for someone whose command could not seat them."""

    why: Feedback | None = None
    shows_names: ClassVar[bool] = True

    async def draw(self, reader: Reader, table: Table) -> Screen:
        return invitation(self.why, view_for(table, None), await reader.at(table))

    def content_key(self, table: Table, chat: Key) -> Hashable:
        if chat in table.participants:  # it was sent in private, and its one reader has sat down
            return None
        if table.phase == "lobby" or table.is_full:
            return table.playing, table.is_full
        return tuple(table.seats[index].who for index in table.seats_on_offer) or None


async def new_game(context: Context, _: object = None) -> None:
    lobbies, opener = context.service.lobbies, context.sender
    if context.alone:
        await _offer_lesson(context)
        await lobbies.practice(context.actor, context.origin)
        return
    language = context.translator.language if opener else None
    try:
        table = await lobbies.open(context.actor, context.origin, language)
    except Refused as refusal:
        joinable = (Say.LOBBY_OPEN, Say.EVENING_ON, Say.EVENING_SET)
        if refusal.say not in joinable or not context.spoken:
            raise
        await context.reply(Said((refusal.feedback,)), Repost((await context.table()).id))
        return
    if opener and opener.reachable:
        await _offer_lesson(context)
    elif opener and not context.service.mini_app.launch.from_groups:
        # With a main Mini App, the lobby's own button seats them without leaving the group.
        context.url = context.link(join_start(table.id, table.invite))


@routes.tap(QuickGameTap)
async def _quick_game(context: Context, tap: QuickGameTap) -> None:
    await context.service.lobbies.practice(context.actor, context.origin, tap.quick)


async def _guided_hand(context: Context, _: object) -> None:
    await context.service.lobbies.guided_hand(context.actor, context.origin)


routes.tap(NewGameTap)(new_game)
routes.command("newgame")(new_game)
routes.tap(LessonTap)(_guided_hand)
routes.link("lesson")(_guided_hand)


async def _offer_lesson(context: Context) -> None:
    if not context.person.taught:
        offer = [context.private_envelope(FixedPage("lesson"))]
        await context.service.profiles.change(
            context.person, lambda p: replace(p, taught=True), offer
        )


@routes.table_tap(RematchTap)
async def _rematch(context: Context, _: RematchTap, table: Table) -> None:
    language = context.translator.language
    await context.service.lobbies.rematch(context.by, table.id, context.origin, language)


async def join(context: Context, table: Table, seat: int | None = None, invite: str = "") -> None:
    if context.sender is None:
        await context.reply(Invitation(table.id, Feedback.of(Say.ANONYMOUS_JOIN)))
        return
    newcomer = table.playing and context.by not in table.people and not table.is_full
    if newcomer and seat is None and not context.alone and len(seats_for(table, context.by)) > 1:
        await context.reply(Invitation(table.id))
    elif context.sender.reachable or table.phase == "over":
        await context.act(table.id, Join(context.by, seat, invite))
        await _offer_lesson(context)
    elif context.spoken:
        await context.reply(Invitation(table.id))
    else:
        context.url = context.link(join_start(table.id, table.invite, seat))


@routes.command("join")
async def _join_by_command(context: Context, _: str) -> None:
    likely = await circles_that(context, lambda _, table: table and context.by not in table.present)
    if context.alone and not await context.service.circles.of(context.by):
        await join(context, await context.table())  # back to their practice match, if they have one
    elif await enter_a_circle(context, likely):
        await join(context, await context.table())


@routes.table_tap(JoinTap)
async def _join_by_tap(context: Context, tap: JoinTap, table: Table) -> None:
    await join(context, table, tap.seat)


@routes.table_tap(BackTap)
async def _come_back(context: Context, _: BackTap, table: Table) -> None:
    if context.by not in table.people:
        raise Refused(Say.NOT_SEATED)
    await join(context, table)


@routes.command("notify")
async def _notify(context: Context, _: str) -> None:
    if await enter_a_circle(context):
        promise = Said((Feedback.of(Say.WILL_NOTIFY),))
        answer = context.envelope(promise if context.person.reachable else FixedPage("start_first"))
        await context.service.lobbies.tell_of_next(context.by, context.origin, [answer])
