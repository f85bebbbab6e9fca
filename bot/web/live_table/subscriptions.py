"""Which open pages hear of a change that concerns a person, or a home."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

from bot.table.people import Key

S = TypeVar("S", bound=Hashable)


class Subscriptions(Generic[S]):
    def __init__(self) -> None:
        self._subscribers: dict[Key, set[S]] = {}
        self._keys: dict[S, frozenset[Key]] = {}

    def to(self, keys: Iterable[Key]) -> set[S]:
        return {subscriber for key in keys for subscriber in self._subscribers.get(key, ())}

    def renew(self, subscriber: S, keys: Iterable[Key]) -> None:
        """From now on, these keys and no others."""
        if (new := frozenset(keys)) == self._keys.get(subscriber):
            return
        old = self._keys.pop(subscriber, frozenset())
        for key in new - old:
            self._subscribers.setdefault(key, set()).add(subscriber)
        for key in old - new:
            self._subscribers[key].remove(subscriber)
            if not self._subscribers[key]:
                del self._subscribers[key]
        if new:
            self._keys[subscriber] = new
