"""/help and /rules, and what a seal's link opens."""

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.rendering.replies import FixedPage, Page, Reader
from bot.screens.chat.callback_data import HelpTap, RulesTap
from bot.screens.chat.pages.help import commands, rules_page, seal_page
from bot.screens.chat.screen import Screen
from bot.table.people import Person


class RulesPage(Page, frozen=True, tag="RulesPage"):
    """The rules as the reader's table plays them."""

    page: int = 0

    async def draw(self, reader: Reader) -> Screen:
        tables, chat, where = reader.service.tables, reader.chat, ""
        if isinstance(chat, Person):
            # Prefer the table that is waiting for the reader, and never one that they have left.
            own = [t for t in await tables.of(chat.key) if t.holds_seat(chat.key)]
            table = max(own, key=lambda t: (t.person_to_play == chat.key, t.playing), default=None)
            where = await reader.audiences.place(chat, table) if table else ""
        else:
            table = await tables.current(chat.key)
        return rules_page(self.page, (table or chat).options.rules, where, reader.audience)


class MoreCommands(Page, frozen=True, tag="MoreCommands"):
    async def draw(self, reader: Reader) -> Screen:
        return commands(True, reader.audience, await reader.service.owners.include(reader.chat.key))


class SealPage(Page, frozen=True, tag="SealPage"):
    seal: str

    async def draw(self, reader: Reader) -> Screen:
        return seal_page(self.seal, reader.audience)


@routes.tap(HelpTap)
async def _turn_help(context: Context, tap: HelpTap) -> None:
    await context.reply(MoreCommands() if tap.rest else FixedPage("help"), replaces=context.panel())


@routes.command("help")
async def _help(context: Context, _: str) -> None:
    await context.reply(FixedPage("help"))


@routes.command("rules")
async def _rules(context: Context, _: str) -> None:
    await context.reply(RulesPage())


@routes.tap(RulesTap)
async def _turn_rules(context: Context, tap: RulesTap) -> None:
    await context.reply(RulesPage(tap.page), replaces=context.panel(tap.in_place))
