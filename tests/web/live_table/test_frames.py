"""A page is sent what has changed, which with what it has is its whole frame."""

from random import Random
from unittest.mock import patch

from bot.screens.live_table.frame import public_part
from tests.support.games import position
from tests.support.sockets import Frames, next_choice


async def test_changes_add_up_to_the_frame_that_a_new_page_is_sent(club):
    group, users = await club.match(4)
    sockets, rng = [await club.sockets.open(user) for user in users], Random(2)
    for _ in range(12):
        mover = sockets[(await club.table(group)).to_act]
        await mover.beat()
        await mover.request("move", **mover.move_of(next_choice(mover.frame, rng)))
        await club.settle()
        seat = rng.randrange(4)
        await sockets[seat].beat()
        new = await club.sockets.open(users[seat])
        assert new.frame == sockets[seat].frame
        await new.close()


async def test_a_draw_sends_a_rival_no_melds_cards_or_menu(club):
    _, (anna, bruno, *_) = await club.match(4)
    socket, rival = await club.sockets.open(anna), await club.sockets.open(bruno)
    with patch.object(Frames, "whole", lambda _, message: message):
        await socket.play("draw")
        [changes] = await rival.until(lambda: rival.of_type("changes"))
    assert changes["fields"]["drawn"]
    assert not changes["fields"].keys() & {"melds", "cards", "menu", "sides", "pile"}


async def test_the_public_part_is_made_once_a_move_and_not_for_a_hidden_one(club):
    group, users = await club.match(4)
    await club.rig(group, hand=position("5S 6S 7S KD 9H 9C"))
    sockets = [await club.sockets.open(user) for user in users]
    mover = sockets[0]
    with patch("bot.web.live_table.frames.public_part", wraps=public_part) as made:
        await mover.play("meld", "5S 6S 7S")
        assert made.call_count == 0
        await mover.play("discard", "KD")
        for socket in sockets:
            await socket.until(lambda socket=socket: socket.frame["melds"])
    assert made.call_count == 1
