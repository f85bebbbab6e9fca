"""/kick: whom it removes, and who may use it."""

import pytest

from bot.chat.api.members import KEPT


@pytest.mark.parametrize(
    ("name", "left"), [("anna", 3), ("@Anna", 3), ("Marco", 4), ("Ann", 4), ("Olga", 4)]
)
async def test_kick_acts_on_a_name_that_just_one_player_has(club, name, left):
    group, users = await club.gather(["Anna", "Marco", "Marco", "Annalisa"])
    await club.lobby(group, users)
    assert "Only a group admin" in (await club.send(users[1], group, f"/kick {name}")).text
    await club.send(group.olga, group, f"/kick {name}")
    assert len((await club.table(group)).people) == left
    assert group.find("Who leaves the table?" if left == 4 else "has removed Anna from")


async def test_kick_offers_no_empty_list(club):
    group, users = await club.gather(1)
    await club.lobby(group, users)
    await club.send(users[0], group, "/leave")
    assert "Nobody is at the table" in (await club.send(group.olga, group, "/kick")).text


async def test_a_channel_that_writes_in_the_group_is_no_admin(club):
    group, _ = await club.match(3, supergroup=True)
    command = group.post(group.olga, text="/kick", anonymous=True).wire()
    group.tell_bot("message", command | {"sender_chat": {"id": -1001, "type": "channel"}})
    await club.settle()
    assert "Only a group admin" in group.last.text


async def test_an_admin_who_is_demoted_soon_loses_their_powers(club):
    group, users = await club.match(3)
    question = await club.send(group.olga, group, "/kick")
    group.admins = [users[0]]
    await club.wait(KEPT + 1)
    assert "Only a group admin" in (await club.tap(group.olga, question, "Bruno")).text
