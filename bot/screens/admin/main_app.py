"""How the host gives the bot a main Mini App, which no call of the Bot API can do."""

from bot.i18n.translator import Translator
from bot.screens.chat.callback_data import OwnerTap
from bot.screens.chat.screen import Screen, as_html, button, compose
from bot.screens.wording.text import Code, Text, fill


def botfather_steps(username: str, address: str, _: Translator) -> Text:
    steps = _(
        "1. In Telegram, send /mybots to @BotFather and choose @{bot}.\n"
        "2. Tap Bot Settings, Configure Mini App, then Enable Mini App.\n"
        "3. Send it this address: {address}"
    )
    return fill(steps, bot=username, address=(Code(address),))


def asking_for_it(username: str, address: str, _: Translator) -> Screen:
    why = _("🔧 A <b>main Mini App</b> opens the table from a group in one tap. To set it up:")
    steps = as_html(botfather_steps(username, address, _))
    return Screen(compose([why], [steps], [_("I notice by myself when it is done.")]))


def noticed(_: Translator) -> Screen:
    text = _("✅ The bot has a main Mini App now. The self-test checks where it leads.")
    return Screen(text, [[button(_("Self-test"), OwnerTap("self_test"))]], loud=True)
