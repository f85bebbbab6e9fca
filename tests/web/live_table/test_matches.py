"""Whole matches in Chromium, by touch, and what a turn survives."""

import asyncio
import time
from random import Random

import pytest

from bot.rhum import read_cards, replay
from tests.support.hosts import eventually
from tests.support.marks import long_after_first
from tests.support.page_moves import begin, one_move
from tests.support.process import RUNNING, environment, rhum
from tests.support.thumb import turn_message


async def check_result(club, group, user, pages):
    table = await club.table(group)
    assert table.match.winner is not None
    for live in pages:
        await (
            live.page.locator("#winners").get_by_text(str(max(table.match.totals))).first.wait_for()
        )
        assert await live.page.locator("#winners .account p").count() >= 2  # its story
        await live.press("result")
        assert await live.page.locator("#sheet .player:visible").count() == len(table.seats)
    assert replay((await club.send(user, group, "/export")).document.data).match == table.match


@pytest.mark.long
@pytest.mark.parametrize("drags", [0, 1], ids=["tapping", "dragging"])
async def test_a_whole_hand_in_one_way_alone(club, phones, unhurried, drags):
    (group, (anna,)), rng = await begin(club, 1, 3), Random(3)
    live = await phones.open(anna)
    await live.page.evaluate("""() => {
        window.used = new Set();
        addEventListener("pointermove", () => used.add("drag"));
        const tapped = ({ target }) => target.closest("dialog") || used.add("tap");
        addEventListener("click", tapped, true);
    }""")
    async with asyncio.timeout(120):
        while not (table := await club.table(group)).match.hands:
            await one_move(live, table, rng, drags)
            await club.settle()
    assert await live.page.evaluate("[...used]") == ["drag" if drags else "tap"]
    assert (await club.service.history.hand(table.id, 1)).sheet.laid[0] > 0


@pytest.mark.long
async def test_a_whole_match_on_the_page(club, phones, unhurried):
    (group, (anna,)), rng = await begin(club, 1, 2), Random(1)
    live = await phones.open(anna, still=False)
    async with asyncio.timeout(240):
        while (table := await club.table(group)).playing:
            await one_move(live, table, rng)
            await club.settle()
    await check_result(club, group, anna, [live])


@pytest.mark.long
async def test_two_on_the_page_and_two_on_buttons_and_a_turn_across_each_way(
    club, phones, unhurried
):
    (group, users), rng, crossed = await begin(club, 4, 0), Random(2), []
    pages = {user: await phones.open(user) for user in users[:2]}
    async with asyncio.timeout(240):
        while (table := await club.table(group)).playing:
            seat = table.seat_of(table.unready[0]) if table.unready else table.to_act
            user, drawn = users[seat], table.hand and table.hand.board.drawn
            if drawn and table.draft.steps and user in pages and "to chat" not in crossed:
                await pages[user].page.close()
                await eventually(lambda u=user: waited(club, lambda: turn_message(u)))
                await club.play_turn([user])
                pages[user], crossed = await phones.open(user), [*crossed, "to chat"]
            elif drawn and table.draft.steps and user not in pages and "to page" not in crossed:
                live, crossed = await phones.open(user), [*crossed, "to page"]
                assert "draft" in [meld["state"] for meld in live.frame["melds"]]
                while (later := await club.table(group)).turn == table.turn and later.playing:
                    await one_move(live, later, rng)
                await live.page.close()
                await eventually(
                    lambda u=user: waited(club, lambda: u.chat.find(button="Open table"))
                )
            elif user in pages:
                await one_move(pages[user], table, rng)
            else:
                await club.look()
                assert await club.tap_once([user])
            await club.settle()
    assert sorted(crossed) == ["to chat", "to page"]
    await check_result(club, group, users[0], pages.values())


async def waited(club, find):
    await club.wait(1)
    return find()


async def lay_a_run(live):
    await live.pick("5S 6S 7S")
    await live.press("meld")
    await live.until(lambda frame: frame["melds"])


async def finish_the_turn(live):
    await live.page.locator("body[data-state=live]").wait_for()
    await live.page.locator('.meld[data-state="draft"]').wait_for()
    assert await live.hand() == read_cards("9H KD")
    await live.drag(live.card("KD"), live.place("pile"))
    await live.page.locator('.meld[data-state="laid"]').wait_for()


@pytest.mark.parametrize("trouble", long_after_first(["reload", "network", "lock"]))
async def test_a_turn_goes_on_after(club, phones, trouble):
    _, anna = await club.holding("5S 6S 7S KD 9H")
    live = await phones.open(anna)
    await lay_a_run(live)
    await eventually(lambda: not turn_message(anna))
    if trouble == "reload":
        await live.page.reload()
    elif trouble == "network":
        await live.page.context.set_offline(True)
        await live.page.get_by_text("No connection").wait_for()
        await live.drag(live.card("9H"), live.place("pile"))
        await live.page.context.set_offline(False)
    else:
        async with live.frozen():
            await club.wait(4.5, step=0.5)
            assert turn_message(anna)
        await live.tap("#prompt")  # only a touch takes the turn back from the chat
        await eventually(lambda: not turn_message(anna))
    await finish_the_turn(live)


async def test_a_turn_goes_on_after_the_bot_is_killed(club, phones, tmp_path):
    _, anna = await club.holding("5S 6S 7S KD 9H")
    await club.stop()
    club.tg.state.now = time.time  # this bot goes by the real date
    env = environment(club.tg, port=club.settings.port, public_url=club.settings.public_url)
    async with rhum(tmp_path, env, "run") as bot:
        await bot.says(RUNNING)
        live = await phones.open(anna)
        await lay_a_run(live)
    await live.page.get_by_text("No connection").wait_for()
    async with rhum(tmp_path, env, "run"):
        await finish_the_turn(live)
