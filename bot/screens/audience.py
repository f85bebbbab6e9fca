"""Whom a screen is drawn for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.i18n.translator import Translator
from bot.screens.links import start_link


class Audience(NamedTuple):
    """All that a screen needs to know about the chat that it is for."""

    translator: Translator
    bot: str  # its username
    title: str = ""  # of the table's group
    names: Mapping[int, str] = {}  # as Telegram gave them, by key
    private: bool = False
    pictures: bool = False
    regulars: Sequence[int] = ()  # the group's players, in the order that numbers namesakes
    departed: Sequence[int] = ()  # known to have left the group
    epoch: float = 0  # the Unix time of game time 0
    live_table: str = ""  # its address, if it is on
    main_app: bool = False  # a `startapp` link opens the live table, from a group too
    reader: int = 0  # the key of the chat
    circle_start: str = ""  # if the home is a circle, and the reader one of its members
    invite: str = ""  # of the table, for its links

    def link(self, start: str) -> str:
        return start_link(self.bot, start)

    @property
    def circle_link(self) -> str:
        return self.circle_start and self.link(self.circle_start)

    def page(self, table_id: str) -> str:
        """The address that opens a table on the live table, from a private chat."""
        return f"{self.live_table}?t={table_id}"
