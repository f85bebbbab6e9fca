"""The result of a match that has been won: its picture and its story."""

import pytest

from bot.screens.chat.pages import winners
from bot.screens.chat.screen import CAPTION_LIMIT
from tests.support.recorded import play_record
from tests.support.shortcuts import forget, win


@pytest.fixture
def drawn(monkeypatch):
    """What each winners' picture was drawn from."""
    results, draw = [], winners.draw_winners
    monkeypatch.setattr(winners, "draw_winners", lambda r: results.append(r) or draw(r))
    return results


async def test_everyone_gets_one_picture_and_its_buttons_work(club, home, drawn):
    users = await home.match(3, pictures=True)
    await win(club, home, users[0])
    messages = [home.find(users[0], "🏆"), *(user.chat.find("🏆") for user in users)]
    assert all(message.photo.startswith(b"\x89PNG") for message in messages)
    [result] = drawn
    assert "Anna closed in hand!" in result.story
    assert "closed in hand" not in messages[0].text
    await club.tap(users[0], messages[0], "Score")
    assert home.find(users[0], "Match 1, finished")
    await club.tap(users[0], messages[0], "Rematch")
    assert home.find(users[0], button="Deal")
    assert not club.tg.refused


async def test_with_pictures_off_the_text_has_the_story(club, home):
    users = await home.match(["<b>Anna", "Bruno", "Carla"])
    await win(club, home, users[0])
    message = home.find(users[0], "🏆")
    assert not message.photo
    assert "\n<b>Anna closed in hand!\n" in message.text


async def test_a_match_that_was_ended_early_has_no_picture(club, home):
    users = await home.match(3, pictures=True)
    await home.end()
    assert not home.find(users[0], "ended early").photo


@pytest.mark.long
async def test_a_name_that_the_font_lacks_is_a_number_which_the_caption_explains(club, drawn):
    group, users = await club.gather(["𠀀" * 64, "𠀁" * 64, "𠀂" * 64, "𠀃" * 64], pictures=True)
    await play_record(club, group, users, "match-of-four")
    caption = group.find("🏆").text
    assert any("#" in line for line in drawn[0].story)
    assert "#1 = 𠀀" in caption
    assert len(caption.encode("utf-16-le")) // 2 <= CAPTION_LIMIT


async def test_someone_forgotten_is_nowhere_in_the_picture(club, drawn):
    group, users = await club.gather(3, pictures=True)
    await club.tap(users[0], await club.lobby(group, users), "Deal")
    await forget(club, users[1])
    await win(club, group, users[0])
    assert "Bruno" not in repr(drawn)
    assert drawn[0].sides[1][0].name == "Former player"
