"""Steps that many tests take in a club."""

from msgspec.structs import replace

from bot.chat.rendering.audiences import Audiences
from bot.chat.rendering.renderer import Renderer
from tests.support.games import position
from tests.support.recorded import play_record


async def end(club, group):
    await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")


async def forget(club, user):
    await club.tap(user, await club.send(user, user.chat, "/forgetme"), "Yes")


async def close_to_winning(club, group):
    """Seat 0 is on turn, and wins the match if it lays all that it holds."""
    match = (await club.table(group)).match
    totals = (1990, *[0] * (len(match.totals) - 1))
    hand = position("3H 3H 3D", players=match.players)
    await club.rig(group, phase="play", match=replace(match, totals=totals), hand=hand)


async def win(club, group, user):
    await close_to_winning(club, group)
    await club.look()
    await club.press(user, "Lay all")


# match-of-four, by seat:     Anna  Bruno  Carla  Dario   closer
#                        1     290     50     50    100   Anna, in hand
#                        2     330    200    380    365   Anna
#                        3     265    385    135    165   Anna
#                        4     170    335    225    -40   Bruno
#                        5     175    220    545    290   Carla
# house-target, to 500:         40    545   -175     30   the second seat, in hand
async def two_matches(club):
    group, users = await club.gather(4)
    anna, bruno, carla, dario = users
    await play_record(club, group, users, "match-of-four")
    await play_record(club, group, [bruno, anna, carla, dario], "house-target")
    return group, users


async def all_pages(club, user, message, turn):
    pages = [(message.text, message.labels)]
    while message.find(turn):
        await club.tap(user, message, turn)
        pages.append((message.text, message.labels))
    return pages


async def careers(club, group):
    return await club.service.history.careers_in((await club.table(group)).home)


async def onlooker(club, group, name="Eva"):
    group.join(user := await club.person(name))
    return user


async def picture_for(club, home, user):
    """The picture of the table as it is now, as this player's chat should show it."""
    profile = await club.service.profiles.find(user.id)
    renderer = Renderer(club.service, Audiences(club.service, club.tg.username, "en"))
    screen = await renderer.live(await club.table(home), profile)
    return screen.picture and screen.picture.draw()
