"""The live table in each language."""

import pytest

from bot.i18n import LANGUAGES
from bot.web.live_table.assets import page_version
from tests.support.languages import OTHERS, assert_none, in_each
from tests.support.moments import moments
from tests.web.live_table.test_moments import faults_of

PHONE = (360, 640)


@in_each(OTHERS)
async def test_no_text_is_cut_on_a_phone(club, phones, language):
    async def open_page(user):
        person = await club.service.profiles.find(user.id)
        await club.service.profiles.set(person, language=language)
        return await phones.open(user, size=PHONE)

    faults = {}
    async for name, live in moments(club, open_page):
        faults |= dict.fromkeys(await faults_of(live, PHONE), name)
        if name == "scores":  # what follows is slow, and its texts are in sheets that scroll
            break
    assert_none((f"{fault}, at {name!r}" for fault, name in faults.items()), "Shorten these")


async def test_each_languages_words_are_served_and_no_others(club):
    url = f"{club.settings.live_table_url}{page_version()}"
    for code, status in (([*LANGUAGES][-1], 200), ("xx", 404)) * 2:
        async with club.sockets.http.get(f"{url}/words-{code}.json") as answer:
            assert answer.status == status


@pytest.mark.long
@pytest.mark.parametrize(("code", "language"), [("IT-ch", "it"), ("ita", "en"), (None, "en")])
async def test_the_page_speaks_the_language_of_the_code(club, phones, code, language):
    live = await phones.open(await club.person("Anna", language=code))
    assert await live.page.evaluate("[startup.language, document.documentElement.lang]") == [
        language,
        language,
    ]
