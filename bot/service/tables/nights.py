"""The question that a slow clock raises: left running at night, it makes everyone miss turns."""

from bot.service.events import Envelope
from bot.service.people.profiles import Profiles
from bot.structs import replace
from bot.table.events import AskAboutNights
from bot.table.people import Group, Key, Profile


async def ask_about_nights(
    profiles: Profiles, home: Profile, chooser: Key, thread: int | None
) -> None:
    """Ask a home, once, whether its slow clock should stop at night, when all miss their turns.

    A circle has no chat, so whoever chose the clock is asked.
    """
    if not isinstance(home, Group) or home.nights != "unasked":
        return
    if home.options.slow and not home.options.sleeps:
        envelope = Envelope(home.key, AskAboutNights(), thread)
        if not home.has_chat:
            envelope = Envelope(chooser, AskAboutNights(), home=home.key)
        await profiles.change(home, lambda latest: replace(latest, nights="asked"), [envelope])
