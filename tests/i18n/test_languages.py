"""Each folder of bot/i18n is a whole language, and each person and group gets the right one."""

import re

import pytest

from bot.chat.api import self_description
from bot.i18n import ALIASES, ENGLISH, LANGUAGES, MAIN_LANGUAGES, PERIODS, catalogue, known_language
from bot.i18n.translator import translator_for
from bot.screens.chat.pages.help import COMMANDS, menu
from bot.screens.live_table.words import startup_words
from scripts.messages import SOURCE
from tests.support.languages import OTHERS, assert_none, each_translation, in_each
from tests.support.moments import play_on

ALL_COMMANDS = {*COMMANDS, "admin", "announce"}


def test_every_folder_is_a_language_with_a_code_and_a_name_of_its_own():
    files = [*SOURCE.glob("i18n/*/*.py"), *SOURCE.glob("i18n/*/*.po")]
    assert {file.parent.name for file in files} == set(LANGUAGES)
    assert all(re.fullmatch("[a-z]{2}", code) for code in LANGUAGES)
    assert len({language.name for language in LANGUAGES.values()}) == len(LANGUAGES)


@each_translation
def test_the_glossary_has_every_term(language):
    def terms(code):
        text = (SOURCE / "i18n" / code / "glossary.md").read_text("utf-8")
        return set(re.findall(r"^\| ([a-z][^|]*?) \| [^|\s]", text, re.MULTILINE))

    assert len(terms(ENGLISH)) > 20
    assert_none(terms(ENGLISH) - terms(language), "Add a row to glossary.md for each of these")


def test_italian_has_a_name_for_every_command():
    assert set(LANGUAGES["it"].commands.values()) | {"admin"} == ALL_COMMANDS


def test_no_name_of_a_command_or_a_period_means_two_things():
    for code, language in LANGUAGES.items():
        assert bool(language.commands) == bool(language.periods) == (code in MAIN_LANGUAGES), code
        assert language.commands.items() <= ALIASES.items()
        assert all(language.commands.get(name, name) == name for name in (*ALL_COMMANDS, "start"))
        assert all(re.fullmatch("[a-z0-9_]{1,32}", name) for name in language.commands)
        assert language.periods.items() <= PERIODS.items()


@pytest.mark.parametrize(
    ("code", "language"),
    [
        *(("pt-br", "pt"), ("es-419", "es"), ("it-IT", "it"), ("IT", "it"), ("it_IT.UTF-8", "it")),
        *(("fi", "fi"), ("fil", None), ("est", None), ("zh-hans", None), ("", None), (None, None)),
    ],
)
def test_a_code_gets_its_language(monkeypatch, code, language):
    for added in ("pt", "es", "fi"):
        monkeypatch.setitem(LANGUAGES, added, LANGUAGES[ENGLISH])
    assert known_language(code) == language


async def test_every_menu_is_set_at_the_start_and_no_whole_catalogue_is_read(club, monkeypatch):
    read, sizes = catalogue.read_po, []

    def counted(file):
        sizes.append(len(found := read(file)))
        return found

    translator_for.cache_clear()
    monkeypatch.setattr(catalogue, "read_po", counted)
    monkeypatch.setattr(self_description, "PUBLISHED", (None, *LANGUAGES))
    await club.restart()
    assert all(startup_words(code)["to_chat"] for code in LANGUAGES)
    assert max(sizes) < 30
    assert not club.tg.refused
    for code in LANGUAGES:
        user = club.tg.user("Anna", language=code)
        _ = translator_for(code, self_description._TEXTS)
        assert user.bot_description == _(self_description.DESCRIPTION)
        assert [(c.command, c.description) for c in user.menu(user.chat)] == menu(_, private=True)


@each_translation
async def test_a_mixed_table_shows_each_their_own_language(club, language):
    _ = translator_for(language)
    anna = await club.person("Anna", language=f"{language}-419")
    group, (bruno, *others) = await club.gather(
        [await club.person("Bruno", language=None), anna, "Carla"]
    )
    await club.tap(bruno, await club.lobby(group, [bruno, *others]), "Deal")
    await play_on(club, group, 1)
    await club.wait(5)
    for chat, own, other in ((anna.chat, _, str), (bruno.chat, str, _), (group, str, _)):
        labels = {label for message in chat.bot_messages for label in message.labels}
        assert own("⏯ Step through") in labels
        assert other("⏯ Step through") not in labels


async def test_the_picker_names_each_language_in_itself(club):
    group, (anna,) = await club.gather(1)
    names = sorted(language.name for language in LANGUAGES.values())
    for user, chat, more in ((group.olga, group, []), (anna, anna.chat, ["As Telegram"])):
        panel = await club.send(user, chat, "/settings")
        await club.tap(user, panel, "🌐 English")
        assert [label.lstrip("✓ ") for label in panel.labels] == [*names, *more, "« Back"]
        assert max(map(len, panel.keyboard)) == 2
        await club.tap_in_earnest(user, panel, "Italiano")
        assert "🌐 Italiano »" in panel.labels


@in_each(OTHERS, quick=OTHERS[:1])
async def test_an_owner_with_another_language_has_their_pages_in_english(club, language):
    owners = [await club.person("Olga", language=code) for code in (ENGLISH, language)]
    await club.restart(owners=tuple(owner.id for owner in owners))
    shown = []
    for owner in owners:
        page = await club.send(owner, owner.chat, "/announce")
        shown.append((page.text, page.labels))
    assert shown[0] == shown[1]
    assert shown[0][1] == ["« Back"]
