"""An evening on the live table."""

from urllib.parse import parse_qs, urlsplit

import pytest

from bot.screens.links import join_start
from bot.screens.wording.text import as_plain
from bot.table.evening.state import BREAK
from bot.table.feedback import Say
from tests.support.evenings import AnEvening
from tests.support.homes import GroupHome
from tests.web.live_table.test_moments import SIZES, faults_of


async def test_the_groups_one_button_leads_each_player_to_their_own_table(club):
    club.tg.state.main_app = club.settings.live_table_url
    await club.restart()
    evening = await AnEvening.begun(home := GroupHome(club))
    [link] = parse_qs(urlsplit(evening.message().button("My table").url).query)["startapp"]
    for user in evening.users:
        socket, table = await club.sockets.follow(user, link), await evening.table_of(user)
        assert socket.on_show == table.id
        assert socket.frame["seat"] == table.seat_of(await evening.key(user))
        assert [listing["table"] for listing in socket.tables] == [table.id]
        assert (socket.frame["target"], socket.frame["menu"]) == (None, [])
    socket = await club.sockets.follow(await home.newcomer("Zeno"), link)
    assert socket.of_type("start")[0]["note"] == Say.NOT_SIGNED_UP.value


@pytest.mark.long
async def test_a_page_waits_for_the_first_round_and_is_taken_to_each_next_table(club, home):
    evening = await AnEvening.signed_up(home)
    zeno, table = await home.newcomer("Zeno"), await home.table()
    socket = await club.sockets.follow(zeno, join_start(table.id, table.invite))
    assert socket.of_type("start")[0]["note"] == Say.TABLE_TO_COME.value
    await home.tap(evening.users[0], "Begin now")
    first = await evening.table_of(zeno)
    await socket.until(lambda: socket.on_show == first.id)

    await evening.run_out_the_time()
    await socket.until(lambda: socket.frame["phase"] == "over")
    assert "Victory points: " in as_plain(socket.frame["prompt"])
    assert not socket.frame["commands"]
    await club.wait(BREAK)
    second = await evening.table_of(zeno)
    assert second.id != first.id
    assert await socket.until(lambda: socket.on_show == second.id)
    assert (await club.sockets.open(zeno, first.id)).on_show == second.id  # as after a break


@pytest.mark.long
async def test_a_rounds_result_can_be_read_and_gives_way_to_the_next_table(club, phones):
    evening = await AnEvening.begun(GroupHome(club), one_hand=False)
    live = await phones.open(evening.users[0], size=(360, 640))
    await evening.run_out_the_time()
    result = live.page.locator("#winners").get_by_text("Victory points: ")
    await result.wait_for(timeout=60_000)
    assert [await faults_of(live, size) for size in SIZES] == [[]] * len(SIZES)
    await club.wait(BREAK)
    await result.wait_for(state="hidden")
    await live.page.get_by_text("Round 2 of 3").wait_for()
