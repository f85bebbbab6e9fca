"""Plays in `rhum demo` and renews the manual's pictures: `make screenshots`."""

import asyncio
import io
from pathlib import Path

from PIL import Image

from bot.i18n.translator import translator_for
from tests.support.browser import demo, open_page, pane

IMAGES = Path(__file__).parent.parent / "docs" / "images"
STRIPS = {
    "table": ("lobby", "group", "sheet", "score"),
    "turn": ("turn", "take", "ideas", "discard"),
}
SEED, PAUSE = "7", 0.7


class Tour:
    def __init__(self, page, language):
        self._, self.shots = translator_for(language), {}
        self.group, self.anna = pane(page, "group"), pane(page, "Anna")

    def button(self, chat, english):
        label = self._(english).partition("{")[0].rstrip("(")
        return chat.locator(f'[data-button^="{label}"], [data-button^="🏁 {label}"]').last

    async def tap(self, chat, english):
        """False if there is no such button."""
        if found := await self.button(chat, english).count():
            await self.button(chat, english).click()
            await asyncio.sleep(PAUSE)
        return bool(found)

    async def shoot(self, name, chat):
        if name not in self.shots:
            await asyncio.sleep(PAUSE)
            self.shots[name] = Image.open(io.BytesIO(await chat.screenshot())).convert("RGB")

    async def run(self):
        await self.button(self.group, "New game").wait_for()
        await self.tap(self.group, "New game")
        await self.shoot("lobby", self.group)
        await self.tap(self.group, "Play now with computers")
        turns = 0
        while len(self.shots) < 7:
            await self.button(self.anna, "Draw two").or_(self.button(self.anna, "✂️")).wait_for()
            if not await self.tap(self.anna, "✂️"):
                turns += 1
                await self.turn(worth_showing=turns > 1)
            if "sheet" not in self.shots and await self.anna.get_by_text("📋").count():
                await self.anna.get_by_text("📋").first.evaluate("text => text.scrollIntoView()")
                await self.shoot("sheet", self.anna)
        await self.tap(self.group, "Score")
        await self.shoot("score", self.group)

    async def turn(self, worth_showing):
        anna = self.anna

        async def shoot(name, chat=anna):
            if worth_showing:
                await anna.locator("[data-button]").last.scroll_into_view_if_needed()
                await self.shoot(name, chat)

        await shoot("turn")
        await shoot("group", self.group)
        if await self.tap(anna, "Take pile ({n})"):
            await shoot("take")
            await self.tap(anna, "Take with {meld}")
        await self.tap(anna, "Draw two")
        if await self.button(anna, "Lay all").count():
            await self.tap(anna, "Ideas")
            await shoot("ideas")
            await self.tap(anna, "« Back")
            await self.tap(anna, "Lay all")
        if await self.button(anna, "Undo").count():
            await anna.locator('[data-callback^="c:"]').first.click()
            await asyncio.sleep(PAUSE)
            await shoot("discard")
            await self.tap(anna, "Discard {card}")
            await self.tap(anna, "Yes, discard {card}")


def save_strip(shots, path):
    width, height = shots[0].size
    strip = Image.new("RGB", ((width + 12) * len(shots) - 12, height), "white")
    for index, shot in enumerate(shots):
        strip.paste(shot, (index * (width + 12), 0))
    strip.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        path, optimize=True
    )


async def main():
    for language in ("en", "it"):
        async with (
            demo("--seed", SEED, "--language", language) as url,
            open_page(url, height=920) as page,
        ):
            page.set_default_timeout(60_000)
            tour = Tour(page, language)
            await tour.run()
        for name, parts in STRIPS.items():
            save_strip([tour.shots[part] for part in parts], IMAGES / f"{name}-{language}.png")


if __name__ == "__main__":
    asyncio.run(main())
