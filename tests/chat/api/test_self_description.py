"""The bot's descriptions and command menus, and the host's own texts."""

import re

import pytest

from bot.chat.api import self_description
from bot.chat.api.self_description import DESCRIPTION, OURS, SHORT_DESCRIPTION, fingerprint
from bot.i18n import LANGUAGES
from bot.i18n.translator import translator_for
from bot.screens.chat.pages.help import COMMANDS
from bot.table.people import HOUR
from tests.support.languages import each_language

ITALIAN = translator_for("it")
OUR_LONG = [DESCRIPTION, ITALIAN(DESCRIPTION), DESCRIPTION]
OUR_SHORT = [SHORT_DESCRIPTION, ITALIAN(SHORT_DESCRIPTION), SHORT_DESCRIPTION]


def seen(descriptions):
    """On an English, an Italian phone, and one in a language that the bot lacks."""
    return [descriptions.shown(language) for language in ("en", "it", "xx")]


def writes(club):
    return club.tg.counts["setMyDescription"] + club.tg.counts["setMyShortDescription"]


async def test_the_bot_describes_itself_once(club):
    state = club.tg.state
    assert (seen(state.descriptions), seen(state.short_descriptions)) == (OUR_LONG, OUR_SHORT)
    assert "ramino" in club.tg.user("Anna", language="it").bot_description
    assert writes(club) == 2 * len(self_description.PUBLISHED)
    await club.restart()
    await club.wait(HOUR)
    assert writes(club) == 2 * len(self_description.PUBLISHED)
    assert not club.tg.refused


async def test_a_hosts_default_is_seen_in_every_language_until_it_is_removed(club):
    state = club.tg.state
    state.descriptions.set("Friday's club")
    await club.wait(HOUR)
    assert seen(state.descriptions) == ["Friday's club"] * 3
    assert seen(state.short_descriptions) == OUR_SHORT
    before = writes(club)
    await club.restart()
    assert writes(club) == before
    state.descriptions.set("")
    await club.restart()
    assert seen(state.descriptions) == OUR_LONG


async def test_a_hosts_text_in_one_language_is_kept(club):
    short = club.tg.state.short_descriptions
    short.set("Il circolo", "it")
    await club.restart()
    assert seen(short) == [SHORT_DESCRIPTION, "Il circolo", SHORT_DESCRIPTION]
    short.set("The club")
    await club.restart()
    assert seen(short) == ["The club", "Il circolo", "The club"]


async def test_a_later_release_rewords_its_texts_even_on_a_new_database(club, monkeypatch):
    monkeypatch.setattr(self_description, "DESCRIPTION", "Reworded")
    monkeypatch.setattr(self_description, "OURS", OURS | {fingerprint("Reworded")})
    await club.restart(database_url="sqlite:///another.db")
    assert seen(club.tg.state.descriptions) == ["Reworded"] * 3


@pytest.mark.parametrize("status", [400, 404, 500])
@pytest.mark.parametrize("method", ["getMyDescription", "setMyDescription", "setMyCommands"])
async def test_a_failure_stops_nothing_and_descriptions_follow_later(club, method, status):
    state = club.tg.state
    state.descriptions.set("")
    state.short_descriptions.set("")
    fault = club.tg.fail(method, status=status, times=None)
    await club.restart()
    assert (await club.person("Anna")).chat.bot_messages
    await club.wait(400 * len(self_description.PUBLISHED), step=30)  # each menu is tried in turn
    assert seen(state.short_descriptions) == OUR_SHORT
    fault.clear()
    await club.wait(HOUR)
    assert seen(state.descriptions) == OUR_LONG


async def test_what_the_host_writes_between_two_tries_is_kept(club):
    descriptions = club.tg.state.descriptions
    descriptions.set("")
    club.tg.fail("setMyDescription", retry_after=60)
    await club.restart()
    descriptions.set("Friday's club")
    await club.wait(60)
    assert seen(descriptions) == ["Friday's club"] * 3


@each_language
async def test_menus_and_help_name_the_commands_in_the_readers_language(
    club, language, monkeypatch
):
    monkeypatch.setattr(self_description, "PUBLISHED", (None, language))
    await club.restart()
    anna = await club.person("Anna", language=language)
    group = club.tg.group("Friends", [anna], [anna])
    await club.settle()
    names = set()
    for chat in (group, anna.chat):
        menu = [entry.command for entry in anna.menu(chat)]
        page = await club.send(anna, chat, "/help")
        assert (re.findall(r"^/(\w+)", page.text, re.MULTILINE), len(menu)) == (menu, 6)
        await club.tap(anna, page, page.buttons[0])
        names.update(menu, re.findall(r"^/(\w+)", page.text, re.MULTILINE))
    assert names == set(map(LANGUAGES[language].name_of, COMMANDS))
    assert len(names) == len(COMMANDS)
    assert ("nuova" in names) == (language == "it")


async def test_other_phones_follow_the_default_language(club):
    john, hans = club.tg.user("John", language="en"), club.tg.user("Hans", language="xx")
    assert hans.menu(hans.chat)[0].command == "newgame"
    await club.restart(default_language="it")
    assert [user.menu(user.chat)[0].command for user in (john, hans)] == ["newgame", "nuova"]
    assert (john.bot_description, hans.bot_description) == (DESCRIPTION, ITALIAN(DESCRIPTION))
