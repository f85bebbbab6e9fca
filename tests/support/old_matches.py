"""Playing on to the end a match that an older release left in its database."""

import re

from bot.table.lobby import digest

# What gets a scene to where tapping at random can go on: an old button of Anna's.
FIRST = {
    "meld menu": ("Meld 5♠", "Meld 5♤"),
    "ideas menu": "Best melds",
    "add menu": ("🃏 → 5)", "🃏=6♡ → 1)", "🃏=6♡ to 3♡"),
    "paused": "Resume",
    "lobby": "Deal",
    "small lobby": "Play now",
}


REST_OF_THE_LESSON = (
    *("meld KH KD JK", "meld 3H 3D 3C", "discard JH", "take 9H 9D 9C", "add 1 8S"),
    *("meld 4D 5D 6D 7D / QS QH QC", "discard JH"),
)


async def finish(club, scene):
    name, anna, users = scene.group.title, scene.people["Anna"], list(scene.people.values())
    if "lobby" in name:
        await club.forge(anna, scene.button(anna, "Deal")[0], "set:target:500:null")
    # Since head to head, a lobby of two has only Deal, which asks.
    asks = name == "small lobby" and not any("Play now" in b.text for _, b in scene.old)
    if name in FIRST:
        message, data = scene.button(anna, "Deal" if asks else FIRST[name])
        if data.startswith("go:"):  # it was for the lobby as it stood before that change
            data = re.sub(r":\d+:", f":{digest(await club.table(scene.group))}:", data)
        await club.forge(anna, message, data)
    if asks:
        await club.tap(anna, scene.group.find(button="Together"), "Together")
    if name == "parked":
        await club.send(anna, scene.group, "/resume")
    for move in REST_OF_THE_LESSON if name == "guided hand" else ():
        await club.send(anna, anna.chat, move)
    for user in users:
        await club.send(user, user.chat, "/hand")  # the kept messages have buttons but no text
    for _ in range(3000):
        if not await club.tap_once(users):
            return
