"""What the answer to a tap says of the button, when the screen was up to date."""

from bot.i18n import MAIN_LANGUAGES
from bot.i18n.translator import translator_for
from bot.screens.chat import callback_data as taps
from bot.table.feedback import Say

_SAID = {translator_for(code)(say.value): say for code in MAIN_LANGUAGES for say in Say}

# The button's moment had passed, or the bot broke.
DEAD = {
    Say.OUT_OF_DATE,
    Say.BROKEN,
    Say.NOT_SAVED,
    Say.UNREADABLE,
    Say.TOO_FAST,
    Say.NO_TABLE,
    Say.NOT_DEALT,
    Say.NO_PARTNERS,
    Say.NO_OPEN_SEAT,
    Say.SEAT_JUST_TAKEN,
    Say.SEAT_LATER,
    Say.LOBBY_CHANGED,
    Say.PAUSED,
    Say.NOT_PAUSED,
    Say.TIME_UP,
    Say.NOBODY_TO_SKIP,
    Say.NOT_YOUR_TURN,
    Say.CUT_FIRST,
}
# It is for somebody else, who then has to be found.
PERSONAL = {
    Say.NOT_YOURS,
    Say.NOT_SEATED,
    Say.ALREADY_SEATED,
    Say.JOIN_FIRST,
    Say.KICKED,
    Say.NOT_IN_GROUP,
    Say.OTHER_SEAT,
    Say.ADMINS_ONLY,
    Say.AWAY,
    Say.PLAYERS_VOTE,
    Say.END_AFTER_A_DAY,
    Say.END_AFTER_A_WEEK,
    Say.OWN_TURN,
    Say.SETTINGS_DENIED,
    Say.NOT_SIGNED_UP,
    Say.ALREADY_SIGNED_UP,
}


def said(text):
    return _SAID.get(text)


def taps_on(message, kinds=taps.TableTap):
    read = (taps.read_tap(button.data) for button in message.buttons)
    return [tap for tap in read if isinstance(tap, kinds)]


def judge(tap, answer, calls):
    """Any other refusal says what to do or to wait for, as New game does during a match."""
    assert said(answer.text) not in DEAD, f"a button that is shown was answered {answer.text!r}"
    drew = any(call.method.startswith(("send", "edit", "delete")) for call in calls)
    assert answer.text or answer.url or drew, f"{tap} did nothing"
