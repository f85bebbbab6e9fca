"""What a page is: an answer that waits in the outbox as data, and draws itself when it is sent."""

from abc import abstractmethod
from collections.abc import Callable, Hashable
from typing import ClassVar, Literal, NamedTuple

from bot.chat.rendering.audiences import Audiences
from bot.i18n import owners_language
from bot.i18n.translator import Translator
from bot.owners import RuntimeStats
from bot.screens.audience import Audience
from bot.screens.chat.pages import help as help_pages
from bot.screens.chat.screen import Screen
from bot.service.service import Service
from bot.structs import replace
from bot.table.events import AtTable, Notice
from bot.table.people import Key, Profile
from bot.table.state import Table


class Reader(NamedTuple):
    """The chat that a page is drawn for, and all that it may fetch from."""

    service: Service
    audiences: Audiences
    runtime_stats: Callable[[], RuntimeStats]
    chat: Profile
    home: Profile  # what the page is about: the chat itself, or a circle that it is in

    @property
    def audience(self) -> Audience:
        """The audience for a screen that names nobody."""
        return self.audiences.plain(self.chat)

    @property
    def translator(self) -> Translator:
        return self.audience.translator

    @property
    def as_owner(self) -> "Reader":
        """The same reader, in a language that the owner's pages have."""
        language = owners_language(self.translator.language)
        return self._replace(chat=replace(self.chat, language=language))

    async def at(self, table: Table) -> Audience:
        return await self.audiences.at(self.chat, table)

    async def in_home(self) -> Audience:
        """The audience for a screen that names its home and nobody else."""
        return self.audience._replace(title=await self.service.profiles.title(self.home))


class Page(Notice, frozen=True):
    @abstractmethod
    async def draw(self, reader: Reader) -> Screen | None:
        """The page's screen, or None if it is no longer worth sending."""


class TablePage(AtTable, frozen=True):
    """A page about one table. It stays in the chat, so it shows only what everyone may know."""

    @abstractmethod
    async def draw(self, reader: Reader, table: Table) -> Screen | None:
        """The page's screen, or None if it is no longer worth sending."""


class Prompt(TablePage, frozen=True):
    """A page that holds only for a while. It is edited as its table changes, and then removed."""

    shows_names: ClassVar[bool] = False
    opens_page: ClassVar[bool] = False

    @abstractmethod
    def content_key(self, table: Table, chat: Key) -> Hashable:
        """What the prompt shows of an open table, or None once its moment has passed."""


class TableChoice(Page, frozen=True):
    """A prompt that asks which table is meant. It holds for as long as each of them is a choice."""

    tables: tuple[str, ...]
    only_one: ClassVar[bool] = False  # a new one takes the place of the last

    @abstractmethod
    def offers(self, table: Table, chat: Key) -> bool: ...


class Repost(AtTable, frozen=True, tag="Repost"):
    """Send the table's live message again."""


class FixedPage(Page, frozen=True, tag="Page"):
    """One of the pages that are the same for everyone."""

    name: Literal["greeting", "welcome", "help", "privacy", "lesson", "start_first"]

    async def draw(self, reader: Reader) -> Screen:
        if self.name == "privacy":
            return help_pages.privacy(reader.service.backups.kept, reader.audience)
        return help_pages.page(self.name, reader.audience)
