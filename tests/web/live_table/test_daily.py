"""The day's deal on the live table."""

import pytest
from playwright.async_api import expect

from bot.screens.wording.text import as_plain
from bot.table.stats import feats
from tests.support.axe import serious_faults
from tests.support.daily import begin, rankings, try_of
from tests.support.moments import play_rerun
from tests.web.live_table.test_moments import SIZES, faults_of


async def test_a_try_is_played_on_the_page_and_nobody_else_can_watch_it(home):
    club, (anna, bruno) = home.club, await home.gather(2)
    await home.say(bruno, "/daily")
    await begin(club, anna, await home.say(anna, "/daily"))
    table = await try_of(club, anna)
    await club.tap(bruno, bruno.chat.bot_messages[0], "Play one hand")
    socket, other = await club.sockets.open(anna, table.id), await club.sockets.open(bruno)
    assert socket.frame["place"] == "The day's deal · Friday cards"
    assert socket.frame["cards"] == list(table.hand.held[0])
    assert [command["label"] for command in socket.frame["menu"]] == ["Pause", "Give up this deal"]

    async def others_are_refused():
        assert (await other.request("watch", table=table.id))["refused"]
        for kind, more in (("replay", {"turn": 0}), ("review", {}), ("rerun", {})):
            assert (await other.request(kind, table=table.id, hand=1, **more))["refused"]
        assert (await other.request("playdaily", home=table.home))["refused"]
        assert other.frame["table"] != table.id

    await others_are_refused()
    for kind, more in (("replay", {"turn": 0}), ("review", {}), ("rerun", {})):
        assert (await socket.request(kind, hand=1, **more))["refused"]
    await socket.play("draw")
    await play_rerun(club, anna)
    await socket.until(lambda: socket.frame["phase"] == "over")
    assert "the hard computer" in as_plain(socket.frame["prompt"])
    assert socket.frame["sheet"]["comparison"][0] == ["", "Hard", "You"]
    assert "Anna" in rankings(home.chat(bruno))[-1].text
    await others_are_refused()
    assert not (await socket.request("do", name="again", turn=socket.frame["turn"])).get("refused")
    await socket.until(lambda: socket.frame["place"] == "The same deal")


@pytest.mark.long
async def test_the_start_screen_offers_each_deal_once(home, phones):
    club, (anna, _) = home.club, await home.match(2)
    await home.end()
    live = await phones.open(anna)
    offers = live.page.locator("#start .daily")
    await expect(offers.locator("b")).to_have_text(["Friday cards", "My own deal"])
    assert [await faults_of(live, size) for size in SIZES] == [[]] * len(SIZES)
    await live.tap("#start .daily >> nth=0")
    await live.until(lambda frame: frame["place"] == "The day's deal · Friday cards")
    await play_rerun(club, anna)
    live = await phones.open(anna)
    await expect(live.page.locator("#start .daily b")).to_have_text(["My own deal"])


@pytest.mark.long
@pytest.mark.parametrize("language", ["en", "it"])
async def test_its_end_can_be_read_with_a_feat(club, phones, monkeypatch, language):
    monkeypatch.setattr(feats, "BIG_HAND", -500)
    group, (anna, bruno) = await club.gather(2, "The long evenings of Friday")
    for user in (bruno, anna):
        await begin(club, user, await club.send(user, group, "/daily"))
    await play_rerun(club, bruno)
    await club.forge(anna, anna.chat.last, f"set:language:{language}:null")
    live = await phones.open(anna)
    assert [await faults_of(live, size) for size in SIZES] == [[]] * len(SIZES)
    await play_rerun(club, anna)
    await live.page.locator("#sheet .feat").first.wait_for()
    assert [await faults_of(live, size) for size in SIZES] == [[]] * len(SIZES)
    assert await serious_faults(live.page) == []
