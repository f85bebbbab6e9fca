"""/top and /stats."""

import re

from bot.chat import routes
from bot.chat.context import Context
from bot.chat.pages.circles import Circles
from bot.chat.pages.which_circle import enter_a_circle
from bot.chat.rendering.replies import Page, Reader
from bot.i18n import PERIODS
from bot.screens.chat.callback_data import SeasonTap, StatsTap, TopTap
from bot.screens.chat.names import seat_names
from bot.screens.chat.pages import standings
from bot.screens.chat.screen import Screen, escape
from bot.screens.wording.names import tidy
from bot.table.feedback import Refused, Say
from bot.table.people import Key, Person
from bot.table.stats.seasons import is_period


class Top(Page, frozen=True, tag="Top"):
    person: Key | None = None  # whose place is shown on every page
    page: int = 0
    period: int = 0  # a month or a year; 0 is all time

    async def draw(self, reader: Reader) -> Screen:
        history, home = reader.service.history, reader.home
        careers = await history.careers_in(home.key)
        audience = await reader.audiences.among(reader.chat, home.key, careers)
        asked = (self.person, self.page, history.seasons.this_month(home), audience)
        if self.period:
            return standings.season_top(await history.seasons.season(home, self.period), *asked)
        return standings.top(careers, *asked)


class Stats(Page, frozen=True, tag="Stats"):
    """A person's figures in one home; or, in their private chat, in all their homes."""

    person: Key
    page: int = 0

    async def draw(self, reader: Reader) -> Screen:
        history, person, _ = reader.service.history, self.person, reader.translator
        own = await history.careers_of(person)
        homes = [
            h for h, c in own.items() if reader.home.key in (h, person) and (c.matches or c.hands)
        ]
        homes.sort(key=lambda home: (-own[home].hands, home))
        shown = []
        for home in standings.page_of(homes, standings.GROUPS_A_PAGE, self.page):
            audience = await reader.audiences.among(
                reader.chat, home, await history.careers_in(home)
            )
            if not isinstance(reader.chat, Person):
                title = seat_names([person], audience)[0]
            elif home == person:
                # Translators: a noun: the name of a table against computers. It also fills
                # {place}.
                title = _("Practice")
            else:
                # Translators: stands for a group's title where that is not known. It also fills
                # {place}.
                title = escape(tidy(audience.title, 32)) or _("Your group")
            shown.append((title, own[home], audience))
        feats = await history.feats.of(person)
        return standings.stats(shown, self.page, len(homes), reader.audience, feats)


def _period(words: str, month: int) -> int:
    named = words.casefold()
    periods = {"": 0} | {w: month if of == "month" else month // 100 for w, of in PERIODS.items()}
    if (date := re.fullmatch(r"([0-9]{4})(?:[-/ ]([0-9]{1,2}))?", named)) is not None:
        periods[named] = int(date[1]) * 100 + int(date[2]) if date[2] else int(date[1])
    if named not in periods or (date and not is_period(periods[named])):
        raise Refused(Say.UNKNOWN_PERIOD)
    return periods[named]


@routes.command("top")
async def _top(context: Context, words: str) -> None:
    this_month = context.service.history.seasons.this_month
    if context.alone and len(own := await context.service.circles.of(context.by)) > 1:
        await context.reply(Circles(_period(words, this_month(own[-1]))))
    elif await enter_a_circle(context):
        await context.reply(Top(context.actor, 0, _period(words, this_month(context.home))))


@routes.command("stats")
async def _stats(context: Context, _: str) -> None:
    await context.reply(Stats(context.by))


@routes.tap(StatsTap)
async def _turn_stats(context: Context, tap: StatsTap) -> None:
    if context.private:
        await context.reply(Stats(context.by, tap.page), replaces=context.panel())


@routes.tap(TopTap)
async def _turn_top(context: Context, tap: TopTap) -> None:
    if not context.alone:
        await context.reply(Top(context.actor, tap.page), replaces=context.panel())


@routes.tap(SeasonTap)
async def _turn_season(context: Context, tap: SeasonTap) -> None:
    if not context.alone and is_period(tap.period):
        await context.reply(Top(context.actor, tap.page, tap.period), replaces=context.panel())
