"""Links that open the bot in Telegram."""

import re
from urllib.parse import quote

from bot.table.people import Key


def start_link(username: str, start: str) -> str:
    """Opens the private chat, and sends `/start` with this parameter."""
    return f"https://t.me/{username}?start={start}"


def app_link(username: str, start: str) -> str:
    """Opens the main Mini App over the chat that it is tapped in, with this `start_param`."""
    return f"https://t.me/{username}?startapp={start}"


def join_start(table_id: str, invite: str, seat: int | None = None) -> str:
    """The parameter of the start link that seats whoever opens it."""
    return f"join-{table_id}-{invite}" + ("" if seat is None else f"-{seat}")


def topic_link(chat_id: int, thread: int | None) -> str:
    """To a supergroup's topic, or the post whose comments hold a table. General is 1."""
    return f"https://t.me/c/{-chat_id - 10**12}/{abs(thread or 1)}"


def group_link(username: str) -> str:
    """Asks which group to add the bot to."""
    return f"https://t.me/{username}?startgroup=play"


def circle_start(circle: int, invite: str) -> str:
    """The parameter of a circle's link."""
    return f"circle-{circle}-{invite}"


def circle_in(start: str) -> tuple[Key, str]:
    """The circle and invitation in a start parameter. Any other parameter gives circle 0."""
    found = re.fullmatch("circle-([0-9]{1,16})-([a-z0-9]*)", start)
    return (Key(int(found[1])), found[2]) if found else (Key(0), "")


def is_seal(start: str) -> bool:
    """Whether a start parameter is a seal. Its 64 digits leave no room for a word before them."""
    return re.fullmatch("[0-9a-f]{64}", start) is not None


def share_link(url: str) -> str:
    """Asks to which chat to send a link."""
    return f"https://t.me/share/url?url={quote(url, safe='')}"
