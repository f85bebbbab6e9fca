"""Friends in a group on the stand-in, and the web page through which to play them."""

import secrets
from collections.abc import Mapping
from contextlib import AsyncExitStack
from typing import Self

from bot.demo.errors import Json
from bot.demo.server import HOST, LoopbackServer
from bot.demo.standin import StandIn
from bot.demo.web.handler import PageHandler, QuickHand

NAMES = (
    *("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio"),
    *("Giulia", "Ivo", "Lucia", "Marco", "Nadia", "Paolo"),
)


class Demo:
    """`port` is the page's; entering raises OSError if it is taken. The stand-in picks its own.

    `words` has the page's words for each language code, with the group's `title` among them.
    Only the first of the `people` has started the bot. `quick_hand` is offered to her.
    """

    def __init__(
        self,
        words: Mapping[str, Json],
        *,
        port: int = 0,
        language: str = "en",
        limits: bool = True,
        people: int = 4,
        quick_hand: QuickHand | None = None,
    ) -> None:
        self.telegram = StandIn(limits=limits, token=f"8000000001:{secrets.token_urlsafe(26)}")
        self.people = [self.telegram.user(name, language=language) for name in NAMES[:people]]
        self.group = self.telegram.group(words[language]["title"], self.people, self.people[:1])
        self.people[0].start()
        page = PageHandler(self.telegram, self.group, self.people, language, words, quick_hand)
        self._server = LoopbackServer(page.handle, port)
        self._exits = AsyncExitStack()

    @property
    def page_url(self) -> str:
        return f"http://{HOST}:{self._server.port}/"

    @property
    def origins(self) -> str:
        """Those under which its page may be open."""
        return " ".join(f"http://{host}:{self._server.port}" for host in (HOST, "localhost"))

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as exits:
            await exits.enter_async_context(self.telegram)
            await self._server.start()
            exits.push_async_callback(self._server.stop)
            self._exits = exits.pop_all()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._exits.aclose()
