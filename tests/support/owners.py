"""What an owner does in the chat, and what the chat and the database then hold."""

from bot.service.people.links import new_link


async def open_page(club, owner, *labels):
    """Send /admin and tap through it. Returns its message."""
    panel = await club.send(owner, owner.chat, "/admin")
    for label in labels:
        await club.look()
        await club.tap(owner, panel, label)
    return panel


async def owners_link(club):
    return await new_link(club.service.store, "owner", club.clock.date())


async def start(club, user, parameter):
    return await club.send(user, user.chat, f"/start {parameter}")


async def rows(club, *tables):
    fetch = club.service.store.driver.fetch
    return [[tuple(row) for row in await fetch(f"SELECT * FROM {name}")] for name in tables]


def texts(chat, after=None):
    return [m.text for m in chat.bot_messages if after is None or m.id > after.id]
