"""Links that work once: to become an owner, or to be let in. Only their digests are stored."""

import secrets
from hashlib import sha256
from typing import Literal

from bot.table.lobby import random_name
from bot.table.people import HOUR, WEEK, Key
from storage.change import Change
from storage.store import Store

Kind = Literal["owner", "guest"]
LASTS: dict[Kind, int] = {"owner": HOUR, "guest": WEEK}


def digest(code: str) -> str:
    return sha256(code.encode(errors="replace")).hexdigest()


async def new_link(store: Store, kind: Kind, date: float, maker: Key | None = None) -> str:
    """Make a link, and return its start parameter. An owner link replaces the one before."""
    code, change = random_name(secrets.SystemRandom(), 32), Change()
    change.drop_links(expired_by=date, kind="owner" if kind == "owner" else "")
    change.add_link(digest(code), kind, maker, date + LASTS[kind])
    await store.commit(change)
    return f"{kind}-{code}"
