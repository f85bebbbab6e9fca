"""The day's deal, as a player reaches it."""

from bot.screens.chat.callback_data import DailyTap
from tests.support.thumb import turn_message
from tests.support.verdicts import taps_on

TITLE = "The day's deal"


def rankings(chat):
    return [message for message in chat.bot_messages if taps_on(message, DailyTap)]


async def begin(club, user, ranking):
    """Tap Play, and follow its link as Telegram's apps do. Returns the tap's answer."""
    await club.look()
    answer = await club.tap(user, ranking, "Play")
    if answer.url:
        user.open(answer.url)
        await club.settle()
    return answer


async def try_of(club, user):
    """The table of a person's latest try, or rerun."""
    person = await club.service.profiles.find(user.id)
    table_id, _ = await club.service.store.latest_beside(person.key)
    return await club.service.tables.get(table_id)


async def play_out(club, user):
    await club.play_until([user], lambda: not turn_message(user, TITLE), TITLE)
    return await try_of(club, user)


async def take_turn(home, user):
    """Ask for the deal in a group or a circle, and play it to the end."""
    await begin(home.club, user, await home.say(user, "/daily"))
    return await play_out(home.club, user)
