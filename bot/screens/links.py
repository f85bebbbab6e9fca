"""Links that open the bot in Telegram."""

import re
from urllib.parse import quote

from bot.table.people import Key

_INVITATION, _GUEST = "(?:circle|join|watch)-[-a-z0-9]{1,56}", "guest-[a-z0-9]{32}"


def start_link(username: str, start: str) -> str:
    """Opens the private chat, and sends `/start` with this parameter."""
    return f"https://t.me/{username}?start={start}"


def app_link(username: str, start: str) -> str:
    """Opens the main Mini App over the chat that it is tapped in, with this `start_param`."""
    return f"https://t.me/{username}?startapp={start}"


def join_start(table_id: str, invite: str, seat: int | None = None) -> str:
    """The parameter of the start link that seats whoever opens it."""
    return f"join-{table_id}-{invite}" + ("" if seat is None else f"-{seat}")


def watch_start(table_id: str, invite: str) -> str:
    """The parameter of a link that shows a table, and seats nobody."""
    return f"watch-{table_id}-{invite}"


def table_in(start: str) -> tuple[str, str]:
    """The table and invitation in a `join` or `watch` parameter. Any other gives empty ones."""
    found = re.match("(?:join|watch)-([a-z0-9]{1,20})-([a-z0-9]*)", start)
    return (found[1], found[2]) if found else ("", "")


def is_invitation(start: str) -> bool:
    """Whether a start parameter has the form of one that friends pass on."""
    return bool(re.fullmatch(_INVITATION, start))


def invitation_in(text: str) -> str:
    """The parameter of the first invitation that is linked in a text, if there is one."""
    found = re.search(rf"(?:t\.me/\w+\?|domain=\w+&)start(?:app)?=({_INVITATION}|{_GUEST})", text)
    return found[1] if found else ""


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


def share_link(url: str, text: str = "") -> str:
    """Asks to which chat to send a link, with these words."""
    words = f"&text={quote(text, safe='')}" if text else ""
    return f"https://t.me/share/url?url={quote(url, safe='')}{words}"
