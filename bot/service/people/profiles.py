"""The profiles of people and groups."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypedDict, TypeVar, Unpack

import msgspec
from cachetools import LRUCache

from bot.service.concurrency import Locks
from bot.service.delivery.inbox import Origin
from bot.service.delivery.transactions import Transactions
from bot.service.events import Envelope
from bot.service.formats import as_json
from bot.structs import replace
from bot.table.events import AskAboutNights
from bot.table.people import Circle, Group, Key, Order, Profile
from storage.change import Change

P = TypeVar("P", bound=Profile)

CACHED = 8000
_decoder: msgspec.json.Decoder[Profile] = msgspec.json.Decoder(Profile)


class Facts(TypedDict, total=False):
    """What an update tells of a chat."""

    name: str
    spoken: str | None


class ProfileChanges(Facts, total=False):
    chat_id: int
    language: str | None
    pictures: bool
    reachable: bool
    # Only a person's
    order: Order
    muted: bool
    silent: bool
    large: bool
    calm: bool
    page_only: bool
    taught: bool
    typed: tuple[int, str] | None
    # Only a group's
    greeted: bool
    greeting_owed: bool
    departed: tuple[Key, ...]
    erase_at: float | None


def new_key() -> Key:
    return Key(secrets.randbelow(2**52) + 1)


class Profiles:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions, self._store = transactions, transactions.store
        self._profiles: LRUCache[Key, Profile] = LRUCache(CACHED)
        self._keys: LRUCache[int, Key] = LRUCache(CACHED)
        self._changing: Locks[Key] = Locks()
        self._creating: Locks[int] = Locks()

    async def get(self, key: Key) -> Profile | None:
        if (profile := self._profiles.get(key)) is None:
            async with self._changing.hold(key):
                return await self._load(key)
        return profile

    async def _load(self, key: Key) -> Profile | None:
        profile = self._profiles.get(key)
        if profile is None and (text := await self._store.chat(key)):
            profile = self._profiles[key] = _decoder.decode(text)
        return profile

    async def names(self, keys: Iterable[int]) -> dict[int, str]:
        """The names of those among these who are people, and are not forgotten."""
        return {k: profile.name for k in keys if k > 0 and (profile := await self.get(Key(k)))}

    async def find(self, chat_id: int) -> Profile | None:
        if known := await self._with_id(chat_id, self._keys.get(chat_id)):
            return known
        # A cached key may be outdated: an upgraded group takes its new id over from another.
        self._keys.pop(chat_id, None)
        if profile := await self._with_id(chat_id, await self._store.chat_key(chat_id)):
            self._keys[chat_id] = profile.key
        return profile

    async def _with_id(self, chat_id: int, key: int | None) -> Profile | None:
        profile = await self.get(Key(key)) if key else None
        return profile if profile and profile.chat_id == chat_id else None

    async def meet(self, kind: type[P], chat_id: int, **facts: Unpack[Facts]) -> P:
        """A chat's profile, made if it is new, with these facts brought up to date."""
        profile = await self.find(chat_id)
        if profile is None:
            async with self._creating.hold(chat_id):
                profile = await self.find(chat_id)
                if profile is None:
                    profile = await self.add(kind(key=new_key(), chat_id=chat_id, **facts))
        assert isinstance(profile, kind)
        if all(getattr(profile, name) == value for name, value in facts.items()):
            return profile
        return await self.set(profile, **facts)

    async def add(self, profile: P) -> P:
        await self._save(profile)
        return profile

    async def title(self, home: Profile | None) -> str:
        """A home's name. An unnamed circle uses its admin's, uncopied so that it can be erased."""
        if isinstance(home, Circle) and not home.name and home.admin:
            admin = await self.get(home.admin)
            return f"{admin.name[:24]} & co" if admin else ""
        return home.name if home else ""

    async def set(self, profile: P, **changes: Unpack[ProfileChanges]) -> P:
        fields: dict[str, Any] = {**changes}  # checked at the call, for either kind of profile
        return await self.change(profile, lambda latest: replace(latest, **fields))

    async def change(
        self,
        profile: P,
        edit: Callable[[P], P],
        envelopes: Sequence[Envelope] = (),
        origin: Origin | None = None,
        change: Change | None = None,
    ) -> P:
        """Edit the latest state of a profile. One that was erased meanwhile stays erased."""
        async with self._changing.hold(profile.key):
            latest = await self._load(profile.key)
            if not isinstance(latest, type(profile)):
                return profile
            edited = edit(latest)
            await self._save(edited, envelopes, origin, change)
            return edited

    async def ask_about_nights(self, home: Profile, chooser: Key, thread: int | None) -> None:
        """Ask a home, once, whether its slow clock should stop at night, or turns get missed.

        A circle has no chat, so whoever chose the clock is asked.
        """
        if not isinstance(home, Group) or home.nights != "unasked":
            return
        if home.options.slow and not home.options.sleeps:
            envelope = Envelope(home.key, AskAboutNights(), thread)
            if not home.has_chat:
                envelope = Envelope(chooser, AskAboutNights(), home=home.key)
            await self.change(home, lambda latest: replace(latest, nights="asked"), [envelope])

    async def _save(
        self,
        profile: Profile,
        envelopes: Sequence[Envelope] = (),
        origin: Origin | None = None,
        change: Change | None = None,
    ) -> None:
        change = change or Change()
        erase_at = profile.erase_at if isinstance(profile, Group) else None
        change.save_chat(profile.key, profile.chat_id, as_json(profile), erase_at)
        self._profiles.pop(profile.key, None)
        await self._transactions.commit(change, envelopes, origin)
        self._profiles[profile.key] = profile

    async def erase(self, key: Key, origin: Origin | None, change: Change) -> None:
        async with self._changing.hold(key):
            change.erase_chat(key)
            self._profiles.pop(key, None)
            await self._transactions.commit(change, origin=origin)
