"""Links that start the bot or its main Mini App, and links that share a text."""

import re
from urllib.parse import parse_qs, urlsplit

_LINK = re.compile(
    r"(?:(?:https?://)?t\.me/(\w+)\??|tg://resolve\?domain=(\w+)&?)"
    r"(?:(start|startgroup)(?:=([A-Za-z0-9_-]{0,64}))?"
    r"|(startapp)(?:=([A-Za-z0-9_-]{0,512}))?(?:&mode=(?:compact|fullscreen))?)?"
)


def read_link(url: str, username: str) -> tuple[str, str] | None:
    """("start", "startgroup" or "startapp", parameter) of a well-formed link to this bot."""
    link = _LINK.fullmatch(url)
    if link is None or (link[1] or link[2]).lower() != username.lower():
        return None
    return link[3] or link[5] or "start", link[4] or link[6] or ""


def shared_text(url: str) -> str | None:
    """The draft that a `t.me/share/url` link puts into the chosen chat."""
    parts = urlsplit(url)
    query = parse_qs(parts.query)
    if (parts.hostname, parts.path) != ("t.me", "/share/url") or "url" not in query:
        return None
    return "\n".join([query["url"][0], *query.get("text", [])[:1]])
