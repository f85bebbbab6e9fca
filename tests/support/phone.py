"""A club's chats on the demo's page, as a phone of some width draws them."""

from contextlib import asynccontextmanager

from bot.cli.demo import page_words
from bot.demo.server import HOST, LoopbackServer
from bot.demo.web.handler import PageHandler
from tests.support.browser import open_page, turn_to


class Phone:
    def __init__(self, page, club):
        self.page, self._club = page, club

    async def showing(self, message, name="Anna"):
        """The message in that person's chat, once it is drawn as it now is."""
        await self.page.clock.set_fixed_time(self._club.clock.date())
        drawn = (await turn_to(self.page, name)).locator(
            f'[data-message="{message.id}"][data-version="{message.version}"]'
        )
        await drawn.wait_for()
        await drawn.evaluate("message => message.querySelector('img')?.decode()")
        return drawn


@asynccontextmanager
async def open_phone(club, group, users, width=390, theme="light", scale=1):
    server = LoopbackServer(PageHandler(club.tg, group, users, "en", page_words()).handle, 0)
    await server.start()
    try:
        url = f"http://{HOST}:{server.port}/?width={width}&theme={theme}"
        async with open_page(url, width=2200, height=900, scale=scale) as page:
            yield Phone(page, club)
    finally:
        await server.stop()
