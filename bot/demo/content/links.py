"""Links that start the bot."""

import re

_LINK = re.compile(
    r"(?:(?:https?://)?t\.me/(\w+)\??|tg://resolve\?domain=(\w+)&?)"
    r"(?:(start|startgroup)(?:=([A-Za-z0-9_-]{0,64}))?)?"
)


def read_link(url: str, username: str) -> tuple[str, str] | None:
    """("start" or "startgroup", parameter), if this is a well-formed link to this bot."""
    link = _LINK.fullmatch(url)
    if link is None or (link[1] or link[2]).lower() != username.lower():
        return None
    return link[3] or "start", link[4] or ""
