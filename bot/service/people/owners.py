"""Who the bot's owners are: those in the settings, and those who have opened a link."""

from collections.abc import Collection

from bot.owners import ForOwner
from bot.service.delivery.transactions import Transactions
from bot.service.events import Envelope, MessageQueued
from bot.service.people.profiles import Profiles
from bot.service.revocations import Dismissed, revoke
from bot.table.feedback import Refused, Say
from bot.table.people import Key, Person
from storage.change import Change
from storage.errors import StorageError
from storage.ledger import code_of


def dismissal(chat_id: int) -> Change:
    change = revoke(Dismissed(code_of(chat_id)))
    change.drop_owner(chat_id)
    return change


class Owners:
    def __init__(
        self, transactions: Transactions, profiles: Profiles, configured: Collection[int]
    ) -> None:
        self._transactions, self._profiles = transactions, profiles
        self.configured = frozenset(configured)
        self.last_known: list[Person] = []  # for when the database cannot say

    async def ids(self) -> frozenset[int]:
        """The owners' Telegram ids. Uncached: `rhum owner` can remove one while the bot runs."""
        return self.configured.union(await self._transactions.store.owners())

    async def include(self, person: Key) -> bool:
        profile = await self._profiles.get(person)
        return isinstance(profile, Person) and profile.chat_id in await self.ids()

    async def check(self, actor: Key, chat: Key) -> None:
        """An owner's powers count in their own private chat alone."""
        if not await self.include(actor):
            raise Refused(Say.OWNERS_ONLY)
        if chat != actor:
            raise Refused(Say.PRIVATE_ONLY)

    async def people(self) -> list[Key]:
        """The owners who have a profile."""
        found = [await self._profiles.find(chat_id) for chat_id in sorted(await self.ids())]
        self.last_known = [person for person in found if isinstance(person, Person)]
        return [person.key for person in self.last_known]

    async def dismiss(self, chat_id: int) -> None:
        if chat_id in self.configured:
            raise Refused(Say.OWNER_IN_SETTINGS)
        await self._transactions.commit(dismissal(chat_id))
        await self.people()

    async def envelopes(self, notice: ForOwner) -> list[Envelope]:
        return [Envelope(owner, notice) for owner in await self.people()]

    async def tell(self, notice: ForOwner, change: Change) -> None:
        """Tell the owners, even if the database fails: that may be what they must hear."""
        try:
            await self._transactions.commit(change, await self.envelopes(notice))
        except StorageError:
            for owner in self.last_known:
                self._transactions.events.publish(MessageQueued(0, Envelope(owner.key, notice)))

    async def may_read(self, person: Key) -> bool:
        try:
            return await self.include(person)
        except StorageError:
            return any(owner.key == person for owner in self.last_known)
