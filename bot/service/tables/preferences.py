"""Changing a setting of a group or of a player."""

from collections.abc import Sequence
from typing import Any

from bot.i18n import ENGLISH, LANGUAGES
from bot.rhum.rules import CHOICES
from bot.service.delivery.inbox import Origin
from bot.service.events import Envelope
from bot.service.people.permissions import Permissions
from bot.service.people.profiles import Profiles
from bot.service.tables.tables import Tables
from bot.structs import replace
from bot.table.actions import Configure
from bot.table.feedback import Refused, Say
from bot.table.people import BOT, CLOCKS, DAWNS, DUSKS, USUAL_NIGHT, Group, Key, Options, Profile
from bot.table.state import Table
from bot.table.zones import zone_named

_SWITCH = {"0": False, "1": True}
# Each setting, with its values by the way that they are asked for.
_VALUES: dict[str, dict[str, Any]] = {
    **{name: {str(value): value for value in values} for name, values in CHOICES.items()},
    "clock": {str(clock): clock for clock in CLOCKS},
    "quiet": {f"{a}.{b}": (a, b) for a in DUSKS for b in DAWNS} | {"off": None},
    "ideas": _SWITCH,
    "pictures": _SWITCH,
    "language": {code: code for code in LANGUAGES} | {"auto": None},
    "order": {"suit": "suit", "rank": "rank"},
}
# The settings that say how a match is played. The others say how a chat sees it.
OPTIONS = (*CHOICES, "clock", "ideas", "zone", "quiet")
_NIGHTS = ("zone", "quiet")  # the options that can change during a match


class Preferences:
    def __init__(self, tables: Tables, profiles: Profiles, permissions: Permissions) -> None:
        self._tables, self._profiles, self._permissions = tables, profiles, permissions

    async def change(
        self, actor: Key, name: str, choice: str, origin: Origin, answers: Sequence[Envelope] = ()
    ) -> None:
        """Change a setting in the chat where it is asked for, and at its table if one is open."""
        chat = await self._profiles.get(origin.chat)
        in_group = isinstance(chat, Group)
        if chat is None or name in (("order",) if in_group else ("quiet",)):
            raise Refused(Say.OUT_OF_DATE)
        table = await self._tables.current(chat.key)
        if in_group and table and table.under_way and name not in _NIGHTS:
            raise Refused(Say.SETTINGS_LOCKED)
        if in_group:
            await self._check_member(actor, table, origin)
        elif actor != chat.key:
            raise Refused(Say.NOT_YOURS)
        asker = await self._profiles.get(actor) if name == "zone" else None
        value = _value(name, choice, (asker or chat).reads or ENGLISH)

        def changed(options: Options) -> Options:
            if name == "zone" and isinstance(chat, Group) and chat.nights == "asked":
                options = replace(options, quiet=USUAL_NIGHT)  # naming a place is saying yes
            return _with(options, name, value) if name in OPTIONS else options

        def edit(latest: Profile) -> Profile:
            if isinstance(latest, Group) and name in _NIGHTS:
                answered = name == "quiet" or latest.nights == "asked"
                latest = replace(latest, nights="answered") if answered else latest
            if name in OPTIONS:
                return replace(latest, options=changed(latest.options))
            return replace(latest, **{name: value})

        if table and (in_group or table.phase == "lobby"):  # any change keeps a lobby from expiring
            await self._tables.act(table.id, Configure(BOT, changed(table.options)))
        home = await self._profiles.change(chat, edit, answers, origin)
        if name == "clock":
            await self._profiles.ask_about_nights(home, actor, origin.thread)

    async def _check_member(self, actor: Key, table: Table | None, origin: Origin) -> None:
        tables = [t for t in (table, await self._tables.last_match(origin.chat)) if t]
        seated = any(actor in (*t.people, *t.participants) for t in tables) and not any(
            actor in t.banned for t in tables[:1]
        )
        if not seated and not await self._permissions.is_admin(actor, origin.chat, origin):
            raise Refused(Say.SETTINGS_DENIED)


def _value(name: str, choice: str, language: str) -> Any:
    if name == "zone":
        if (zone := zone_named(choice, language)) is None:
            raise Refused(Say.UNKNOWN_ZONE)
        return zone
    if choice not in _VALUES.get(name, {}):
        raise Refused(Say.OUT_OF_DATE)
    return _VALUES[name][choice]


def _with(options: Options, name: str, value: Any) -> Options:
    if name in CHOICES:
        return replace(options, rules=replace(options.rules, **{name: value}))
    return replace(options, **{name: value})
