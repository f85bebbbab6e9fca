"""The live table as Telegram's Mini App: where it is now, and how it can be opened."""

from typing import TypedDict, Unpack

from msgspec import Struct

from bot.owners import LiveTableState
from bot.service.events import Events, MiniAppChanged
from bot.structs import replace
from storage.change import Change
from storage.store import Store


class Launch(Struct, frozen=True):
    url: str | None = None  # of the page. None while the live table is off, or its tunnel is down
    lasting: bool = False  # the address outlives a restart, as a quick tunnel's does not
    has_main_app: bool = False  # by getMe: the host has given BotFather an address
    # Telegram does not say which, so it is taken to be the page's when the app was first seen.
    main_app_url: str | None = None

    @property
    def main_app_is_stale(self) -> bool:
        """Whether the page has moved since. Only the host can tell BotFather."""
        usable = self.url and self.lasting and self.has_main_app
        return bool(usable) and self.main_app_url not in (None, self.url)

    @property
    def from_groups(self) -> bool:
        """Whether a `startapp` link opens the page."""
        return bool(self.url and self.lasting and self.has_main_app) and not self.main_app_is_stale


class _Changes(TypedDict, total=False):
    url: str | None
    lasting: bool
    has_main_app: bool
    main_app_url: str | None


class MiniApp:
    def __init__(self, store: Store, events: Events) -> None:
        self._store, self._events = store, events
        self.launch = Launch()
        self.tunnel = ""  # its maker, if there is one
        self.problem = ""  # why the tunnel is down

    async def load(self) -> None:
        self.set(main_app_url=await self._store.meta("main_app_url") or None)

    @property
    def state(self) -> LiveTableState:
        if self.launch.url:
            return "on"
        return "down" if self.problem else "starting" if self.tunnel else "off"

    def set(self, **changes: Unpack[_Changes]) -> None:
        if (changed := replace(self.launch, **changes)) != self.launch:
            self.launch = changed
            self._events.publish(MiniAppChanged())

    async def remember_main_app(self) -> None:
        """Stores where the main Mini App leads, so that a later start can tell if it is stale."""
        launch = self.launch
        if launch.from_groups or not launch.has_main_app:
            self.set(main_app_url=launch.url if launch.has_main_app else None)
        if (url := self.launch.main_app_url or "") != (
            await self._store.meta("main_app_url") or ""
        ):
            change = Change()
            change.set_meta("main_app_url", url)
            await self._store.commit(change)
