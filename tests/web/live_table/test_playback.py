"""What has happened is played back on the page, with sound, and holds nothing up."""

import re

import pytest

from bot.rhum import read_cards
from bot.rhum.cards import NAMES
from tests.support.games import position
from tests.support.moments import CLOSING, deal_a_close_in_hand, play_on

# Notes each scene with what the table holds at it, and how many sounds have been started.
_WATCH = """() => {
  const count = (selector) => document.querySelectorAll(selector).length;
  Object.assign(window, { scenes: [], flights: 0, sounds: 0 });
  new MutationObserver(() => {
    const scene = [game.dataset.scene, count(".meld"), count("#pile .laid")];
    if (String(scene) !== String(scenes.at(-1))) scenes.push(scene);
  }).observe(game, { attributeFilter: ["data-scene"] });
  new MutationObserver(() => (flights += 1)).observe(document.querySelector("#flights"), {
    childList: true,
  });
  for (const source of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    source.prototype.start = () => (sounds += 1);
    source.prototype.stop = () => {};
  }
}"""
TURN = "draw, meld 5S 6S 7S, meld 9H 9C 9D, discard KD"


async def watching(club, phones, cards="5S 6S 7S 9H 9C 9D KD 4H", seat=1, still=False, **how):
    """A page whose player is about to see Anna's turn."""
    group, users = await club.match(4)
    await club.rig(group, hand=position(cards, **{"drawn": False} | how))
    live = await phones.open(users[seat], still=still)
    await live.page.evaluate(_WATCH)
    return group, users, live


async def play(club, user, moves):
    for move in moves.split(", "):
        await club.send(user, user.chat, move)


async def scenes_of(live):
    await live.at_rest()
    return [tuple(scene) for scene in await live.page.evaluate("scenes") if scene[0] != "still"]


@pytest.mark.parametrize("still", [False, True])
async def test_a_rivals_turn_plays_out_step_by_step_unless_motion_is_reduced(club, phones, still):
    _, (anna, *_), live = await watching(club, phones, still=still)
    await play(club, anna, TURN)
    await live.until(lambda frame: frame["role"] == "playing")
    steps = [("draw", 0, 1), ("meld", 1, 1), ("meld", 2, 1), ("discard", 2, 2)]
    assert await scenes_of(live) == ([] if still else steps)
    assert bool(await live.page.evaluate("flights")) != still
    assert "Anna drew, laid +50, discarded" in await live.page.inner_text("#news")


async def test_a_turn_can_be_played_at_once_and_a_touch_skips_the_playback(club, phones):
    group, (anna, *_), live = await watching(club, phones)
    await live.page.evaluate("""() => {
        const wait = setTimeout;
        window.setTimeout = (then, ms) => wait(then, ms > 500 ? 90_000 : ms);
    }""")
    await play(club, anna, TURN)
    await live.until(lambda frame: frame["role"] == "playing")
    assert await live.page.locator(".meld").count() == 0  # still at her draw
    await live.press("draw")
    await live.until(lambda frame: frame["drawn"])
    assert await live.page.locator(".meld").count() == 2
    assert (await club.table(group)).hand.board.to_play == 1


async def test_a_page_that_was_away_for_ten_turns_catches_up_at_once(club, phones):
    group, users = await club.match(4)
    live = await phones.open(users[0], still=False)
    await live.page.evaluate(_WATCH)
    await live.page.context.set_offline(True)
    await live.page.get_by_text("No connection").wait_for()
    for _ in range(10):
        user = users[(await club.table(group)).to_act]
        await play(club, user, "draw")
        card = next(c for c in (await club.table(group)).hand.view().cards if 16 <= c < 60)
        await play(club, user, f"discard {NAMES[card]}")
    await live.page.context.set_offline(False)
    await live.until(lambda frame: len(frame["pile"]) == 11)
    assert await live.page.locator("#pile .laid").count() == 11
    assert (await scenes_of(live), await live.page.evaluate("flights")) == ([], 0)


async def test_the_draw_the_cut_and_the_deal_are_shown(club, phones):
    group, users = await club.gather(4)
    lobby = await club.lobby(group, users)
    live = await phones.open(users[0], still=False)
    await live.page.evaluate(_WATCH)
    await club.tap(users[0], lobby, "Deal")
    await live.page.locator("#turned .chosen").wait_for()
    table = await club.table(group)
    assert users[table.match.dealer].name in await live.page.inner_text("#turned .chosen")
    await club.tap_once(users)
    await live.page.locator("[data-scene=cut] #turned", has_text="under the stock").wait_for()
    assert await live.hand() == ()
    assert [scene for scene, *_ in await scenes_of(live)] == ["dealer", "cut", "deal"]
    assert len(await live.hand()) == 15


@pytest.mark.parametrize(("seat", "mood"), [(2, "ours"), (1, "theirs")])
async def test_closing_in_hand_is_an_event_and_the_points_count_up(club, phones, seat, mood):
    group, users = await club.match(4)
    await deal_a_close_in_hand(club, group)
    live = await phones.open(users[seat], still=False)
    await live.page.evaluate(_WATCH)
    await play(club, users[0], f"draw, meld {' / '.join(CLOSING)}, discard 4D")
    await live.page.locator(f".fanfare .{mood}", has_text="Closed in hand!").wait_for()
    assert await live.page.locator("#sheet").is_hidden()
    assert bool(await live.page.locator(".confetti").count()) == (mood == "ours")
    total = live.page.locator("[data-column=total]").nth(int(mood == "theirs"))
    await total.filter(has_text=re.compile("^0$")).wait_for()
    assert [scene for scene, *_ in await scenes_of(live)] == [
        "draw",
        *["meld"] * 5,
        "discard",
        "close",
        "count",
    ]
    await live.until(bool)
    assert await total.inner_text() == str(live.frame["sides"][0]["total"])
    closing = "(cards) => cards.map((card) => Number(card.dataset.card))"
    marked = await live.page.locator(".closed .recent").evaluate_all(closing)
    assert sorted(marked) == sorted(read_cards(" ".join(CLOSING) + " 4D"))


async def test_the_cutter_has_the_review_as_the_others_do(club, phones):
    group, users = await club.match(4)
    await play_on(club, group, 1)
    live = await phones.open(users[(await club.table(group)).match.cutter])
    assert live.frame["role"] == "cutting"
    assert await live.action("review").is_visible()


async def test_one_tap_mutes_the_table_and_that_is_remembered(club, phones):
    _, users, live = await watching(club, phones, seat=0, still=True)

    async def is_heard():
        await live.pick("5S")  # the first touch opens the phone's audio
        await live.page.wait_for_timeout(500)
        await live.page.evaluate("sounds = 0")
        await live.pick("6S")
        return await live.page.evaluate("sounds") > 0

    assert await is_heard()
    await live.tap("#sound")
    await live.until(bool)
    live = await phones.open(users[0])
    await live.page.evaluate(_WATCH)
    assert await live.page.get_by_role("button", name="Sound", pressed=False).count() == 1
    assert not await is_heard()


async def test_the_screen_stays_awake_only_during_a_hand(club, phones):
    group, anna = await club.holding("5S 6S 7S KD")
    await club.send(anna, group, "/pause")
    live = await phones.open(anna)
    await live.page.evaluate("""() => {
        window.locks = 0;
        navigator.wakeLock.request = async () => (locks += 1) && { release: () => (locks -= 1) };
    }""")
    await club.send(anna, group, "/resume")
    await live.until(lambda frame: frame["role"] == "playing")
    assert await live.page.evaluate("locks") == 1
    await play(club, anna, "meld 5S 6S 7S, discard KD")
    await live.until(lambda frame: frame["sheet"])
    assert await live.page.evaluate("locks") == 0


async def test_large_cards_are_larger_and_a_phrase_reaches_each_in_their_language(club, phones):
    _, (anna, bruno, *_) = await club.match(4)
    await club.forge(bruno, bruno.chat.last, "set:language:it:null")
    live, his = await phones.open(anna), await phones.open(bruno)
    rank = live.page.locator("#hand .rank").first
    before = (await rank.bounding_box())["height"]
    await live.tap("#menu")
    await live.choose("Large cards")
    await live.choose("Close")
    assert (await rank.bounding_box())["height"] > before * 1.3
    await live.tap("#react")
    await live.choose("Well played!")
    await his.page.locator(".reaction", has_text="Bella giocata!").wait_for()
