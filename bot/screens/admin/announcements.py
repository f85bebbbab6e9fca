"""Announcements from the host to the tables in play."""

from bot.i18n.translator import Translator
from bot.screens.admin.words import back
from bot.screens.chat.callback_data import OwnerTap
from bot.screens.chat.pages.help import announcement
from bot.screens.chat.screen import Screen, button, compose


def how_to_announce(_: Translator) -> Screen:
    text = _(
        "📣 Send /announce with your words after it. You see a preview before anyone else does. "
        "For example:\n\n<code>/announce I restart the bot at nine. No move is lost.</code>"
    )
    return Screen(text, [back(_)])


def preview(message: int, text: str, tables: int, _: Translator) -> Screen:
    if not tables:
        return Screen(_("No table is in play, so there is nobody to tell."))
    heading = _.ngettext(
        "<b>Preview.</b> This goes to {n} table in play, and to its players:",
        "<b>Preview.</b> This goes to {n} tables in play, and to their players:",
        tables,
    )
    row = [
        button(_("Send"), OwnerTap("announce", message), "primary"),
        button(_("Cancel"), OwnerTap("withdraw", message)),
    ]
    return Screen(
        compose([heading], [f"<blockquote>{announcement(text, _).text}</blockquote>"]), [row]
    )
