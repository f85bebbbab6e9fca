"""The group's table gives way to other calls, but only while no player needs it."""

import pytest

from bot.chat.outbound.rate_limits import Priority
from tests.support.games import position


@pytest.mark.parametrize(("at_page", "priority"), [(4, Priority.ONLOOKERS), (3, Priority.LASTING)])
async def test_the_groups_table_follows_the_turn_in_its_class(club, at_page, priority):
    group, users = await club.match(4)
    await club.rig(group, hand=position("5S 6S 7S KD 9H"))
    sockets = [await club.sockets.open(user) for user in users[:at_page]]
    for socket in sockets:
        await socket.beat()
    await club.settle()
    spent = club.calls_by_priority()
    await sockets[0].play("discard", "KD")
    await club.settle()
    assert "Bruno" in group.find(button="My hand").text
    assert spent[priority] == 1
    assert spent[Priority.ONLOOKERS] + spent[Priority.LASTING] == 1
