"""Friends with no group, in a club."""

import re

from tests.support.thumb import turn_message


def link_in(message):
    return re.search(r"https://t\.me/\w+\?start=circle-\S+", message.text)[0]


async def follow(club, user, link):
    user.open(link)
    await club.settle()
    return user.chat.last


async def circle(club, people=3, pictures=False):
    """Its people, of whom the first has made it and the others have opened its link; and that."""
    names = ("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio")[:people]
    users = [await club.person(name) for name in names]
    for user in () if pictures else users:
        await club.service.profiles.set(await club.service.profiles.find(user.id), pictures=False)
    await club.tap(users[0], users[0].chat.last, "Play with friends")
    link = link_in(users[0].chat.find(button="Deal"))
    for user in users[1:]:
        await follow(club, user, link)
    return users, link


async def page(club, user, *labels):
    """The page of their first circle, tapped through."""
    message = await club.send(user, user.chat, "/friends")
    for label in ("👥", *labels):
        await club.look()
        await club.tap(user, message, label)
    return message


async def table_of(club, user):
    [*_, home] = await club.service.circles.of((await club.service.profiles.find(user.id)).key)
    return await club.service.tables.latest(home.key)


async def deal(club, users, **settings):
    lobby = users[0].chat.find(button="Deal")
    prefix = f"in:{(await table_of(club, users[0])).home}:"
    for name, value in settings.items():
        await club.forge(users[0], lobby, f"{prefix}set:{name}:{value}:null")
    await club.tap(users[0], lobby, "Deal")
    for user in users:
        if (cut := turn_message(user)) and cut.find("✂️"):
            await club.tap(user, cut, "✂️")
