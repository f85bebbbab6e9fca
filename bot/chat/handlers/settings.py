"""Changing a setting of a group or of a player."""

from typing import Any

from msgspec.structs import replace

from bot.chat.handlers.context import Context
from bot.i18n import LANGUAGES
from bot.rhum.rules import CHOICES
from bot.screens.callback_data import SetTap
from bot.table.actions import Configure
from bot.table.notices import SettingsPage
from bot.table.people import CLOCKS, Group, Options
from bot.table.remarks import Refused, Say

_SWITCH = {"0": False, "1": True}
_VALUES: dict[str, dict[str, Any]] = {
    **{name: {str(value): value for value in values} for name, values in CHOICES.items()},
    "clock": {str(clock): clock for clock in CLOCKS},
    "ideas": _SWITCH,
    "pictures": _SWITCH,
    "language": {code: code for code in LANGUAGES} | {"auto": None},
    "order": {"suit": "suit", "rank": "rank"},
}


def _with(options: Options, name: str, value: Any) -> Options:
    if name in CHOICES:
        return replace(options, rules=replace(options.rules, **{name: value}))
    return replace(options, **{name: value})


async def change_setting(context: Context, tap: SetTap, replaces: int | None) -> None:
    chat, tables = context.chat, context.service.tables
    if tap.value not in _VALUES.get(tap.name, {}) or (tap.name == "order" and not context.private):
        raise Refused(Say.OUT_OF_DATE)
    name, value = tap.name, _VALUES[tap.name][tap.value]
    table = await tables.current(chat.key)
    if isinstance(chat, Group):
        if table and table.playing:
            raise Refused(Say.SETTINGS_LOCKED)
        last = [table] if table else await tables.played_in(chat.key, 1)
        if not any(context.by in seated.people for seated in last) and not await context.is_admin():
            raise Refused(Say.SETTINGS_DENIED)
    is_option = not hasattr(chat, name)
    if is_option and table and table.phase == "lobby":
        await tables.act(table.id, Configure(_with(table.options, name, value)))
    changes = {"options": _with(chat.options, name, value)} if is_option else {name: value}
    page = [] if tap.page is None else [context.origin.reply(SettingsPage(tap.page), replaces)]
    await context.service.profiles.change(
        chat, lambda latest: replace(latest, **changes), page, context.origin
    )
    if not is_option:
        await context.deps.redraw(chat)
