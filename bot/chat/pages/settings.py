"""/settings and /timezone."""

from collections.abc import Hashable

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.pages.which_circle import circles_that, enter_a_circle
from bot.chat.rendering.replies import Page, Prompt, Reader
from bot.screens.chat.callback_data import OwnSettingsTap, SetTap, SettingsTap
from bot.screens.chat.pages.circles import circle_button
from bot.screens.chat.pages.settings import nights, setting_text, settings
from bot.screens.chat.screen import Screen, about_circle, button
from bot.service.tables.preferences import OPTIONS
from bot.table.events import Said
from bot.table.feedback import Feedback, Say
from bot.table.people import Group, Key
from bot.table.state import Table
from bot.table.views import view_for
from bot.table.zones import city


class SettingsPage(Page, frozen=True, tag="SettingsPage"):
    page: str = ""

    async def draw(self, reader: Reader) -> Screen:
        service, home, audience = reader.service, reader.home, await reader.in_home()
        if self.page == "nights" and isinstance(home, Group):
            return nights(home.options, service.clock.date(), audience)
        table = await service.tables.current(home.key)
        view = view_for(table, None) if table and not (table.kind.solo and table.playing) else None
        screen = settings(self.page, home, view, audience)
        return screen if self.page else await _with_other_homes(screen, reader)


class ClockPanel(Prompt, frozen=True, tag="ClockPanel"):
    """The settings during a match."""

    async def draw(self, reader: Reader, table: Table) -> Screen:
        home = await reader.service.profiles.get(table.home) or reader.home
        view = view_for(table, None) if table.playing else None
        screen = settings("", home, view, await reader.at(table))
        if not home.has_chat:
            return about_circle(
                home.key, await _with_other_homes(screen, reader._replace(home=home))
            )
        return screen

    def content_key(self, table: Table, chat: Key) -> Hashable:
        return table.options.clock


async def _with_other_homes(screen: Screen, reader: Reader) -> Screen:
    """In private, a person's own settings and their circles' lead to each other."""
    _, service = reader.translator, reader.service
    # Translators: a button, up to 28 letters.
    rows = [[button(_("My own settings"), OwnSettingsTap())]]
    if reader.home.has_chat:
        tap = SettingsTap("", in_place=False)
        rows = [
            [circle_button(circle.key, await service.profiles.title(circle), tap)]
            for circle in await service.circles.of(reader.chat.key)
        ]
    return screen._replace(keyboard=[*screen.keyboard, *rows])


async def _match_on(context: Context) -> Table | None:
    table = None if context.alone else await context.service.tables.current(context.home.key)
    return table if table and table.playing else None


@routes.command("settings")
async def _settings(context: Context, _: str) -> None:
    at_table = await circles_that(context, lambda _, table: table and table.has(context.by))
    if not at_table or await enter_a_circle(context, at_table):
        table = await _match_on(context)
        await context.reply(ClockPanel(table.id) if table else SettingsPage())


@routes.command("timezone")
async def _timezone(context: Context, place: str) -> None:
    if context.alone and not await context.service.circles.of(context.by):
        # Alone, a time zone only says when the day's deal changes.
        if place:
            await context.service.preferences.change(context.by, "zone", place, context.origin)
        home = await context.service.profiles.get(context.by) or context.home
        zone = city(home.options.zone, context.translator.language)
        await context.reply(Said((Feedback.of(Say.OWN_ZONE, place=zone),)))
        return
    if not await enter_a_circle(context):
        return
    page = context.envelope(SettingsPage("nights"))
    if place:
        await context.service.preferences.change(
            context.actor, "zone", place, context.origin, [page]
        )
    else:
        await context.post(page)


@routes.tap(SettingsTap)
async def _open(context: Context, tap: SettingsTap) -> None:
    if tap.page != "nights" and (table := await _match_on(context)):
        # Sent as a new message, so that it is tracked as a prompt and goes when the match ends.
        await context.reply(ClockPanel(table.id))
    else:
        await context.reply(SettingsPage(tap.page), replaces=context.panel(tap.in_place))


@routes.tap(OwnSettingsTap)
async def _open_own(context: Context, _: OwnSettingsTap) -> None:
    if context.private:
        await context.reply(SettingsPage())


@routes.tap(SetTap)
async def _set(context: Context, tap: SetTap) -> None:
    panel = context.panel(tap.page is not None)
    page = [] if tap.page is None else [context.envelope(SettingsPage(tap.page), panel)]
    await context.service.preferences.change(context.by, tap.name, tap.value, context.origin, page)
    home = await context.service.profiles.get(context.home.key) or context.home
    setting = setting_text(tap.name, home, context.translator)
    context.toast = Feedback.of(Say.SETTING_CHANGED, setting=setting)
    if tap.name not in OPTIONS:
        await context.deps.redraw(context.chat)
