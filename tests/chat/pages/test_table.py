"""A table's commands, sent in a private chat."""

import pytest


async def test_a_command_in_private_reaches_the_groups_table_and_names_it(club):
    group, (anna, *_) = await club.match(3)
    assert "Friday cards" in (await club.send(anna, anna.chat, "/pause")).text
    assert anna.chat.find("Friday cards\n⏸ The match is paused")
    await club.send(anna, anna.chat, "/resume")
    assert not (await club.table(group)).paused
    assert (
        await club.send(anna, anna.chat, "/resume")
    ).text == "Friday cards\nThe match is not paused."
    assert "in the group" in (await club.send(anna, anna.chat, "/endgame")).text
    assert group.last.find("Yes, end it")


async def test_with_two_tables_it_asks_which(club):
    group, (anna, *_) = await club.match(3)
    await club.send(anna, anna.chat, "/start lesson")
    question = await club.send(anna, anna.chat, "/pause")
    assert sorted(question.labels) == ["Cancel", "Friday cards", "Guided hand"]
    await club.tap(anna, question, "Friday cards")
    assert [(await club.table(chat)).paused for chat in (group, anna.chat)] == [True, False]
    assert question.deleted
    assert anna.chat.find("Friday cards\n⏸ The match is paused")
    await club.tap(anna, await club.send(anna, anna.chat, "/pause"), "Guided hand")
    assert anna.chat.find("Guided hand\n⏸ The match is paused")


@pytest.mark.parametrize(
    ("language", "typed"), [("it", "termina"), ("it", "endgame"), ("en", "termina")]
)
async def test_at_two_tables_a_command_is_asked_about_as_it_was_typed(club, language, typed):
    anna = await club.person("Anna", language=language)
    for title in ("One", "Two"):
        group, _ = await club.gather([anna], title)
        await club.send(anna, group, "/newgame")
    question = await club.send(anna, anna.chat, f"/{typed}")
    asks = {"it": f"Per quale è /{typed}?", "en": f"Which is /{typed} for?"}
    assert (question.text.endswith(asks[language]), len(question.labels)) == (True, 3)
