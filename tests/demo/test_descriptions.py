"""The bot's two descriptions, as the stand-in keeps them."""

import pytest

from tests.support.bot_api import refused


@pytest.mark.parametrize(
    ("field", "limit", "error"),
    [("description", 512, "bot_desc_invalid"), ("short_description", 120, "bot_sharetext_invalid")],
)
async def test_each_language_has_its_own_text_within_the_limit(bot, field, limit, error):
    write = getattr(bot, f"set_my_{field}")

    async def read(language=None):
        return getattr(await getattr(bot, f"get_my_{field}")(language), field)

    assert await read() == ""
    await write("123")
    await write("è" * limit, "it")
    with refused(error):
        await write("è" * (limit + 1), "it")
    for call in (write("a", "ita"), read("IT")):
        with refused("invalid language code"):
            await call
    assert [await read(code) for code in (None, "it", "en")] == ["123", "è" * limit, ""]
    await write(language_code="it")
    assert (await read(), await read("it")) == ("123", "")


async def test_people_see_their_language_or_else_the_default(bot, anna, bruno):
    await bot.set_my_description("Cards")
    await bot.set_my_description("Carte", "it")
    await bot.set_my_short_description("Short", "en")
    assert (anna.bot_description, bruno.bot_description) == ("Carte", "Cards")
    await bot.set_my_description("", "it")
    assert anna.bot_description == "Cards"
