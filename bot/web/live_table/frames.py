"""Making a page's frames: the public part once for all readers, and only what has changed."""

from cachetools import LRUCache
from msgspec.structs import asdict

from bot.screens.audience import Audience
from bot.screens.live_table.frame import Public, frame, public_part
from bot.service.live_table import Snapshot
from bot.web.live_table.messages import Changes, Preferences, Table

CACHED = 2500


class PublicParts:
    """Each table's latest, by language. It is drawn from a view that has no seat's secrets."""

    def __init__(self) -> None:
        self._latest: LRUCache[tuple[str, str], tuple[object, Public]] = LRUCache(CACHED)

    def of(self, snapshot: Snapshot, audience: Audience) -> Public:
        view, last_hand, hands = snapshot.public, snapshot.last_hand, snapshot.hands
        key = (view.id, audience.translator.language)
        sources = (view, last_hand, hands, audience.title, audience.names, audience.regulars)
        latest = self._latest.get(key)
        if latest is None or latest[0] != sources:
            latest = self._latest[key] = (sources, public_part(view, last_hand, audience, hands))
        return latest[1]


class Frames:
    """What one page has been sent."""

    def __init__(self, public_parts: PublicParts) -> None:
        self._public_parts = public_parts
        self._sources: object = None
        self._sent: Table | None = None

    def forget(self) -> None:
        self._sources = self._sent = None

    def next(
        self,
        snapshot: Snapshot,
        audience: Audience,
        preferences: Preferences,
        chat_link: str,
        now: float,
    ) -> Table | Changes | None:
        """None if nothing has changed, since any message would tell of a rival's hidden tap."""
        public, language = self._public_parts.of(snapshot, audience), audience.translator.language
        # The epoch never reads the same twice, and a frame's times are in game time.
        sources = (public, snapshot, audience._replace(epoch=0), preferences, chat_link)
        if sources == self._sources:
            return None
        shown = frame(snapshot.view, snapshot.last_hand, snapshot.order, audience, public)
        old, new = self._sent, Table(now, language, preferences, shown, chat_link)
        self._sources, self._sent = sources, new
        if old is None or _around(old) != _around(new):
            return new
        before = asdict(old.frame)
        fields = {name: value for name, value in asdict(shown).items() if value != before[name]}
        return Changes(now, fields) if fields else None


def _around(message: Table) -> object:
    """All that `Changes` leaves as it is."""
    return (message.frame.table, message.language, message.preferences, message.chat_link)
