"""Looking back on a hand from the live table."""

import asyncio

import pytest

from bot.i18n.translator import translator_for
from bot.screens.wording.text import as_plain
from bot.table.actions import Typed
from bot.table.replays import states_of
from bot.table.typed.parser import read_typed
from tests.support.axe import serious_faults
from tests.support.lessons import first_lesson, latest_retry
from tests.support.moments import play_on
from tests.web.live_table.test_moments import faults_of


async def test_steps_and_the_review_are_of_finished_hands_only(club):
    group, users = await club.match(4)
    await play_on(club, group, 1)
    table, socket = await club.table(group), await club.sockets.open(users[2])
    states = states_of(table, 1, await club.service.history.hand(table.id, 1))
    for turn, state in ((0, states[0]), (999, states[-1])):
        step = (await socket.request("replay", hand=1, turn=turn))["step"]
        assert [sorted(s["left"]) for s in step["sheet"]["scores"]] == list(map(list, state.held))
        assert (step["pile"], step["cards"]) == (list(state.board.pile), [])
    while not (reply := await socket.request("review", hand=1)).get("pages"):
        assert not reply.get("refused")
        await asyncio.sleep(0.2)
    assert "deal" in as_plain(reply["pages"][0]["note"])
    for kind, more in (("replay", {"turn": 0}), ("review", {}), ("rerun", {})):
        assert (await socket.request(kind, hand=2, **more))["refused"]
    await socket.request("rerun", hand=1)
    assert (socket.frame["place"], socket.frame["seat"]) == ("The same deal", 2)


async def test_ones_turn_comes_before_a_hand_that_is_being_stepped_through(club, phones):
    group, users = await club.match(4)
    await play_on(club, group, 1)
    await club.tap_once(users)  # the cut
    table = await club.table(group)
    watcher = users[(table.to_act + 1) % 4]
    live = await phones.open(watcher)
    await live.tap("#standing")
    await live.choose("Review")
    await live.page.locator("dialog .row", has_text="Step through").wait_for(timeout=60_000)
    await live.choose("Step through")
    await live.page.locator("[data-phase=replay] .player").first.wait_for()
    await club.play_turn(users)
    await live.action("draw").wait_for()
    assert len(await live.hand()) == len((await club.table(group)).hand.held[users.index(watcher)])


async def test_the_page_asks_before_it_gives_up_a_half_played_deal_and_moves_only_when_asked(club):
    group, users = await club.match(4)
    await play_on(club, group, 1)
    anna, table = users[0], await club.table(group)
    await club.tap(anna, await club.send(anna, anna.chat, "/newgame"), "Deal")
    socket = await club.sockets.open(anna, table.id)
    await socket.request("rerun", hand=1)
    await club.settle()
    await socket.until(lambda: socket.frame["role"] == "playing")
    await socket.play("draw")
    half_played = socket.frame["table"]
    await club.tap(anna, await club.send(anna, anna.chat, "/pause"), "Practice")
    await socket.request("read", topic="rules", hand=1)
    assert socket.frame["table"] == half_played

    await socket.request("watch", table=table.id)
    question = await socket.request("rerun", hand=1)
    assert (question["yes"], socket.frame["table"]) == (["Yes, give it up"], table.id)
    await socket.request("rerun", hand=1, sure=True)
    assert socket.frame["table"] not in (table.id, half_played)


@pytest.mark.long
@pytest.mark.parametrize("language", ["en", "it"])
async def test_each_lesson_can_be_read_and_tried_and_leads_back_to_the_review(
    club, phones, language
):
    group, users = await club.match(4)
    user, review, match = await first_lesson(club, group, users)
    await club.service.profiles.set(await club.service.profiles.find(user.id), language=language)
    _, live = translator_for(language), await phones.open(user, size=(360, 640))

    async def check(name):
        await live.at_rest()
        assert (name, await faults_of(live, (360, 640))) == (name, [])
        assert await serious_faults(live.page) == []

    await live.tap("#standing")
    await live.choose(_("🎓 Review"))
    await live.page.locator("dialog .card-row").first.wait_for(timeout=60_000)
    await check("best")
    for page in range(1, len(review.moments) + 1):
        await live.choose(_("Next »"))
        await check(page)
    moment, title = review.moments[-1], await live.page.locator("dialog h3").inner_text()
    await live.choose(_("🎯 Try it"))
    await live.page.locator("[data-role=playing] [data-action=review]").wait_for()
    await check("trying")
    assert len(await live.hand()) == len(moment.view.cards)
    retry = await latest_retry(club, user)
    for text in (*map(str, moment.better), "yes"):  # a red three is discarded only when sure
        if (await latest_retry(club, user)).playing:
            await club.service.tables.act(retry.id, Typed(retry.home, read_typed(text, "en")))
    await live.page.locator("#prompt", has_text="✅").wait_for()
    await check("found")
    assert live.frame["pile"] == list(moment.view.after(*moment.better).board.pile)
    assert not await live.action("again").count()
    await live.press("review")
    await live.page.locator("dialog h3", has_text=title).wait_for()
    assert await club.table(group) == match
