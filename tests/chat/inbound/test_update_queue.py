"""A chat's updates are handled in the order in which they came."""

from tests.support.owners import texts


async def test_a_slow_command_is_overtaken_by_another_chats_and_not_by_its_own(club):
    group, (anna, bruno, _) = await club.match()
    last, slow = group.last, club.tg.hang("getChatAdministrators")
    group.olga.command(group, "/kick")
    await slow.hit()
    anna.command(group, "/privacy")
    bruno.command(bruno.chat, "/privacy")
    await bruno.chat.wait_for("What I keep")
    slow.clear()
    await club.settle()
    first, second = texts(group, last)
    assert "Who leaves the table?" in first
    assert "What I keep" in second
