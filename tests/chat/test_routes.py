"""Every button, command and notice leads somewhere."""

import bot.chat.inbound.dispatch  # noqa: F401 - it imports every handler
from bot.chat import routes
from bot.i18n import LANGUAGES
from bot.screens.chat.callback_data import tap_kinds
from bot.screens.chat.pages.help import COMMANDS


def test_every_kind_of_button_has_a_handler():
    assert set(routes.TAPS) == set(tap_kinds().values())


def test_the_menu_has_every_command_but_the_owners_and_start():
    assert set(routes.COMMANDS) == {*COMMANDS, "start", "admin", "announce"}


def test_every_alias_is_of_a_command():
    for language in LANGUAGES.values():
        assert set(language.commands.values()) <= set(routes.COMMANDS)
