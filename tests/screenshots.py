"""Plays in `rhum demo` and renews the manual's pictures: `make screenshots`."""

import asyncio
import io
import re
from functools import reduce
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import Locator

from bot.i18n.translator import translator_for
from tests.support.browser import demo, open_page, pane, turn_to
from tests.support.film import Film
from tests.support.live_page import open_phones
from tests.support.moments import CLOSING, deal_a_close_in_hand, moments
from tests.support.sockets import club_with_live_table
from tests.support.thumb import either_way

IMAGES = Path(__file__).parent.parent / "docs" / "images"
STRIPS = {
    "table": ("lobby", "group", "sheet", "score"),
    "turn": ("waiting", "turn", "split", "discard"),
}
LIVE = ("draw", "picked", "sheet")
SEED, PAUSE = "7", 1.1
CARD = re.compile(r"(?<![=\d])(?:10|[2-9JQKA])[♤♥♦♧]|🃏")


class Tour:
    def __init__(self, page, language):
        self._, self.page, self.shots = translator_for(language), page, {}
        self.group, self.anna = pane(page, "Anna", group=True), pane(page, "Anna")

    def button(self, chat, english):
        label = self._(english).partition("{")[0].rstrip("(")
        return chat.locator(f'[data-button^="{label}"], [data-button^="🏁 {label}"]').last

    async def turn_to(self, chat):
        await turn_to(self.page, "Anna", group=chat is self.group)

    async def click(self, chat, button):
        """Waits for the chat to change, however busy the machine is."""
        last = chat.locator("[data-message]").last
        number, version = await last.evaluate("m => [m.dataset.message, m.dataset.version]")
        await button.click()
        same = f'[data-message="{number}"][data-version="{version}"]'
        await last.and_(chat.locator(same)).wait_for(state="detached")
        await asyncio.sleep(PAUSE)

    async def tap(self, chat, english):
        """False if there is no such button."""
        if found := await self.button(chat, english).count():
            await self.turn_to(chat)
            await self.click(chat, self.button(chat, english))
        return bool(found)

    async def shoot(self, name, chat):
        if name not in self.shots:
            await self.turn_to(chat)
            await asyncio.sleep(PAUSE)
            self.shots[name] = Image.open(io.BytesIO(await chat.screenshot())).convert("RGB")

    async def run(self):
        await self.turn_to(self.group)
        await self.button(self.group, "New game").wait_for()
        await self.tap(self.group, "New game")
        await self.shoot("lobby", self.group)
        await self.tap(self.group, "Deal")
        await self.tap(self.group, "Play now with computers")
        anna, asked = self.anna, ("Draw two", "✂️", "Next hand")
        await self.turn_to(anna)
        while len(self.shots) < 7:
            await reduce(
                Locator.or_, (self.button(anna, label) for label in asked)
            ).first.wait_for()
            if await self.button(anna, "Next hand").count():
                await self.shoot("sheet", anna)
            if not (await self.tap(anna, "Next hand") or await self.tap(anna, "✂️")):
                await self.turn()
        await asyncio.sleep(30)  # until the group's rate lets an answer through at once
        await self.tap(self.group, "Score")
        await self.group.get_by_text("📊").wait_for()
        await self.shoot("score", self.group)

    async def turn(self):
        anna, later = self.anna, "split" in self.shots
        if later:
            await self.shoot("turn", anna)
            await self.shoot("group", self.group)
            await self.turn_to(anna)
        await self.tap(anna, "Draw two")
        if not later and await self.button(anna, "Lay all").count():
            await self.pick_the_best_melds()
        await self.tap(anna, "Lay all")
        if await (cards := anna.locator('[data-callback^="c:"]')).count():
            await self.click(anna, cards.first)
            if later:
                await self.shoot("discard", anna)
            await self.tap(anna, "Discard {card}")
            await self.tap(anna, "Yes, discard {card}")
            await asyncio.sleep(4)  # for two computers' turns
            if await self.button(anna, "Sort").count():
                await self.shoot("waiting", anna)

    async def pick_the_best_melds(self):
        anna = self.anna
        await self.tap(anna, "Ideas")
        text = await anna.locator("[data-text]").last.inner_text()
        await self.tap(anna, "« Back")
        for card in CARD.findall(text.partition(self._("Best melds"))[2].partition("\n")[0]):
            button = anna.locator('[data-callback^="c:"]').filter(has_text=either_way(card))
            await self.click(anna, button)
        if await self.button(anna, "Lay these").count():
            await self.shoot("split", anna)
        await self.tap(anna, "Clear")


def save_strip(shots, path):
    width, height = shots[0].size
    strip = Image.new("RGB", ((width + 12) * len(shots) - 12, height), "white")
    for index, shot in enumerate(shots):
        strip.paste(shot, (index * (width + 12), 0))
    strip.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        path, optimize=True
    )


async def live_table(language):
    shots = {}
    with TemporaryDirectory() as folder:
        async with (
            club_with_live_table(Path(folder)) as club,
            open_phones(club.tg, club.settings.public_url) as phones,
        ):

            async def open_table(user):
                await club.forge(user, user.chat.last, f"set:language:{language}:null")
                return await phones.open(user, device_scale_factor=1.5)

            async for name, live in moments(club, open_table, third="Carla"):
                if name in LIVE:
                    await live.page.locator("#toast:empty").wait_for(state="attached")
                    await asyncio.sleep(PAUSE)
                    shots[name] = Image.open(io.BytesIO(await live.page.screenshot()))
    save_strip([shots[name].convert("RGB") for name in LIVE], IMAGES / f"live-{language}.png")


async def animation():
    """A turn that closes in hand, for the README."""
    with TemporaryDirectory() as folder:
        async with (
            club_with_live_table(Path(folder)) as club,
            open_phones(club.tg, club.settings.public_url) as phones,
        ):
            group, (anna,) = await club.match(1, 3, clock=0)
            await deal_a_close_in_hand(club, group)
            live = await phones.open(anna, size=(390, 700), still=False)
            await (film := Film(live)).start()
            await film.roll(hold=600)
            await film.touch(live.place("stock"))
            for card in CLOSING[0].split():
                await film.touch(live.card(card))
            await film.touch(live.card(card), to=live.place("new"))
            await film.touch(live.action("lay_all"))
            await film.touch(live.card("4D"), to=live.place("pile"))
            await film.roll(hold=1500)
    film.save(IMAGES / "turn.webp")


async def main():
    await animation()
    for language in ("en", "it"):
        await live_table(language)
        async with (
            demo("--seed", SEED, "--language", language, "--no-table", fast=False) as url,
            open_page(f"{url}?width=390", height=920) as page,
        ):
            page.set_default_timeout(60_000)
            tour = Tour(page, language)
            await tour.run()
        for name, parts in STRIPS.items():
            save_strip([tour.shots[part] for part in parts], IMAGES / f"{name}-{language}.png")


if __name__ == "__main__":
    asyncio.run(main())
