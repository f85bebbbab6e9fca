"""The live table as Telegram's Mini App: where it is now, and how it can be opened."""

from typing import TypedDict, Unpack

from msgspec import Struct

from bot.service.events import Events, MiniAppChanged
from bot.structs import replace


class Launch(Struct, frozen=True):
    url: str | None = None  # of the page. None while the live table is off, or its tunnel is down
    lasting: bool = False  # the address outlives a restart, as a quick tunnel's does not
    has_main_app: bool = False  # by getMe: the host has given BotFather an address

    @property
    def from_groups(self) -> bool:
        """Whether a `startapp` link opens the page. Only the host can change where it leads."""
        return bool(self.url and self.lasting and self.has_main_app)


class _Changes(TypedDict, total=False):
    url: str | None
    lasting: bool
    has_main_app: bool


class MiniApp:
    def __init__(self, events: Events) -> None:
        self._events = events
        self.launch = Launch()

    def set(self, **changes: Unpack[_Changes]) -> None:
        before, self.launch = self.launch, replace(self.launch, **changes)
        if self.launch != before:
            self._events.publish(MiniAppChanged())
