"""Guards that an ordinary match never meets."""

from bot.chat.api.members import KEPT
from tests.support.thumb import turn_message


async def test_someone_who_has_left_the_group_is_not_invited_to_its_lobby(club):
    group, (anna, bruno) = await club.gather(2)
    await club.send(bruno, group, "/notify")
    group.leave(bruno)
    await club.send(anna, group, "/newgame")
    assert not bruno.chat.find("A lobby has opened")


async def test_one_person_has_only_their_last_four_replies_waiting(paced_club):
    club = paced_club
    group, (anna,) = await club.gather(1)
    club.tg.fail(chat=group, retry_after=30)
    for command in ("/help", "/rules", "/privacy", "/settings", "/top", "/stats"):
        await club.send(anna, group, command)
    await club.wait(60, step=5)
    assert len(group.bot_messages) == 1 + 4
    assert not group.find("Commands")


async def test_a_picture_whose_id_telegram_has_forgotten_is_uploaded_again(club):
    _, anna = await club.holding("KD 5S 9H", pictures=True, drawn=False)
    forgotten = club.tg.fail(
        "sendPhoto",
        status=400,
        description="Bad Request: wrong file identifier/HTTP URL specified",
        times=None,
        where=lambda call: not call.uploaded,
    )
    await club.send(anna, anna.chat, "/hand")
    assert (forgotten.hits, bool(turn_message(anna).photo)) == (1, True)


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
