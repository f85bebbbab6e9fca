"""The small pieces that the owners' screens share."""

from datetime import UTC, datetime

from bot.i18n.translator import Translator
from bot.owners import Entry, PageName
from bot.screens.chat.callback_data import AdminTap
from bot.screens.chat.screen import Button, button, escape
from bot.screens.wording.names import tidy
from bot.screens.wording.text import Text, Time


def when(date: float) -> Text:
    """A moment that the reader's app writes itself. An old app, and the terminal, show UTC."""
    return (Time(round(date), f"{datetime.fromtimestamp(date, UTC):%Y-%m-%d %H:%M} UTC"),)


def label(entry: Entry) -> str:
    """A chat's name as plain text, for a button."""
    return tidy(entry.name, 32) or str(entry.chat_id)


def name(entry: Entry) -> str:
    return f"<b>{escape(label(entry))}</b>"


def back(_: Translator, page: PageName = "home", at: int = 0, table: str = "") -> list[Button]:
    return [button(_("« Back"), AdminTap(page, at, table))]


def paging(page: PageName, at: int, more: bool, _: Translator) -> list[list[Button]]:
    row = [button(_("« Previous"), AdminTap(page, at - 1))] if at else []
    row += [button(_("Next »"), AdminTap(page, at + 1))] if more else []
    return [row] if row else []
