"""Looking back on a hand in the chat: its review, its steps, and its deal played again."""

import multiprocessing
import os
import re
import signal
import sys

import aiohttp
import pytest

from bot.computer.review import review
from bot.screens.wording.phrases import faces, in_order
from bot.service.events import ReviewWorkerLost
from bot.table.feedback import Say
from bot.table.replays import states_of, to_review
from tests.fixtures.kept import take_over
from tests.support.hosts import get
from tests.support.lessons import play_throwing_wilds
from tests.support.process import RUNNING, environment, free_port, rhum
from tests.support.recorded import play_record


async def first_hand(club, people=3, **how):
    group, users = await club.match(people, **how)
    await club.play_until(users, lambda: group.find(button="Review"))
    await club.look()
    return group, users


async def stored(club, chat, number=1):
    table = await club.table(chat)
    return table, await club.service.history.hand(table.id, number)


async def follow(club, user, message, label):
    """Tap a button in the group, and open the link that answers it."""
    user.open((await club.tap(user, message, label)).url)
    await club.settle()
    await club.look()
    return user.chat.last


@pytest.mark.parametrize("pictures", [False, True])
async def test_each_player_gets_their_own_review_in_private(club, pictures):
    group, users = await club.match(4, pictures=pictures)
    await play_throwing_wilds(club, group, users)
    (table, hand), sheet, in_group = (
        await stored(club, group),
        group.find(button="Review"),
        group.last,
    )
    moments = 0
    for seat, user in enumerate(users):
        part = to_review(table, 1, hand, table.who[seat])
        expected, page = (
            review(part.dealt, part.ended, seat),
            await follow(club, user, sheet, "Review"),
        )
        assert page.text.startswith("🎓 Review of hand 1")
        assert page.text.splitlines()[2].startswith("Your best" if expected.best else "The deal")
        assert bool(page.photo) == pictures
        for moment in expected.moments:
            before, moments = page.photo, moments + 1
            await club.look()
            await club.tap(user, page, "Next")
            assert user.chat.last is page
            own = [p.turn for p in part.ended.board.log if p.seat == seat and p.turn <= moment.turn]
            assert f" · your turn {len(set(own))}\n" in page.text
            assert bool(page.find("Next")) == (moment is not expected.moments[-1])
            assert page.photo != before if pictures else "\nBetter, by" in page.text
    assert moments > 2
    assert group.last is in_group
    assert (await club.tap(group.olga, sheet, "Review")).text == Say.NOT_YOUR_HAND.value
    link = f"/start review-{table.id}-1"
    assert (await club.send(group.olga, group.olga.chat, link)).text == Say.NOT_YOURS.value
    assert (await club.send(users[0], users[0].chat, "/score")).find("Review hand 1")


async def test_a_hand_in_play_cannot_be_reviewed_stepped_through_or_played_again(club):
    group, users = await first_hand(club)
    await club.play_turn(users)
    anna, table = users[0], await club.table(group)
    for ended in (False, True):
        for data in ("review:{}:2:null:False", "step:{}:2:null:False", "rerun:{}:2", "rerun:{}:0"):
            answer = await club.forge(anna, anna.chat.last, data.format(table.id))
            assert answer.text == Say.OUT_OF_DATE.value
        for link in (f"steps-{table.id}-2", f"review-{table.id}-x", "steps"):
            assert "out of date" in (await club.send(anna, anna.chat, f"/start {link}")).text
        if not ended:
            await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")


async def test_turns_that_were_not_theirs_are_not_held_against_anyone(club):
    group, users = await club.match(3, computers=1, clock=120)
    missing = club.on_turn(users)
    missed = (await club.table(group)).hand.board.turn
    await club.wait(121, step=30)
    await club.play_turn(users)
    leaver = next(user for user in users if user is not missing)
    await club.send(leaver, group, "/leave")
    left_on = (await club.table(group)).hand.board.turn
    eva = await club.person("Eva")
    group.join(eva)
    await club.forge(eva, group.last, f"join:{(await club.table(group)).id}:{users.index(leaver)}")
    await club.play_until([*users, eva], lambda: group.find(button="Review"))
    table, hand = await stored(club, group)
    parts = [to_review(table, 1, hand, hand.who[users.index(u)]) for u in (missing, leaver)]
    assert missed in parts[0].not_theirs
    assert set(range(1, left_on)) <= parts[1].not_theirs
    assert parts[1].ended.board.turn not in parts[1].not_theirs - set(hand.computers_turns)
    sheet = eva.chat.find(button="Review")
    await club.tap(eva, sheet, "Review")
    assert "Review of hand 1" in eva.chat.last.text
    assert not re.search("of deals|Your cards", eva.chat.last.text)
    assert not parts[0].late
    assert (await club.forge(leaver, leaver.chat.last, sheet.button("Review").data)).text == (
        Say.NOT_YOUR_HAND.value
    )


async def test_stepping_shows_every_hand_after_every_turn(club):
    group, users = await first_hand(club)
    table, hand = await stored(club, group)
    states = states_of(table, 1, hand)
    page = await follow(club, users[1], group.find(button="Review"), "Step through")
    last = states[-1].board.turn
    for turn in range(last + 1):
        state = next((s for s in states if s.board.turn == turn + 1), states[-1])
        assert (f"Turn {turn} of {last}" if turn else "The deal") in page.text
        for user, cards in zip(users, state.held, strict=True):
            assert (
                not cards or f"{user.name}: {faces(in_order(cards, 'suit'))}\n" in page.text + "\n"
            )
        assert ("From the stock" in page.text) == (turn > 0)
        assert ("closed" in page.text) == (turn == last)
        assert turn == last or (await club.tap(users[1], page, "Next")).text == ""
    await club.look()
    await club.tap(users[1], page, "The deal »")
    assert "The deal" in page.text
    assert users[1].chat.last is page


async def test_hands_that_the_release_stored_work_too(club, tmp_path):
    scene = (await take_over(club, 1, f"sqlite:///{tmp_path / 'old.db'}"))["won"]
    anna = scene.people["Anna"]
    score = await club.send(anna, scene.group, "/score")
    page = await follow(club, anna, score, "Review hand 1")
    assert "Review of hand 1" in page.text
    await club.tap(anna, page, "Step through")
    assert "The deal" in page.text


async def test_a_deal_is_played_again_beside_a_practice_match_and_counts_for_nothing(club):
    group, users = await club.gather(4)
    await play_record(club, group, users, "match-of-four", hands=3)
    bruno = users[1]
    await club.send(bruno, bruno.chat, "/newgame")
    await club.tap(bruno, bruno.chat.find(button="Deal"), "Deal")
    (table, hand), practice = await stored(club, group, 3), await club.table(bruno.chat)
    careers = await club.service.store.driver.fetch("SELECT * FROM careers")

    for _ in range(2):  # the first gives way to the second
        await club.forge(bruno, bruno.chat.last, f"rerun:{table.id}:3")
    rerun_id, _ = await club.service.store.latest_beside(practice.home)
    await club.play_until([bruno], lambda: bruno.chat.find("first time"), "The same deal")
    rerun = await club.service.tables.get(rerun_id)
    again = await club.service.history.hand(rerun_id, 1)
    assert states_of(rerun, 1, again)[0] == states_of(table, 3, hand)[0]
    assert [who > 0 for who in rerun.who] == [False, True, False, False]

    assert "total" not in bruno.chat.find("📋 Hand 3 · The same deal").text
    result = bruno.chat.find("first time")
    own = re.search(r"You +(\S+\d) +(\S+)", result.text).groups()
    assert [int(n.replace("−", "-")) for n in own] == [hand.sheet.scores[1], again.sheet.scores[1]]
    assert await club.table(bruno.chat) == practice
    assert await club.service.store.driver.fetch("SELECT * FROM careers") == careers
    assert (await club.service.store.tallies(0))[0] == 2
    assert "same deal" not in str((await club.send(bruno, bruno.chat, "/score")).labels)
    assert await club.recount() == 0
    await club.tap(bruno, result, "Play this deal again")
    third = await club.service.tables.get(
        (await club.service.store.latest_beside(practice.home))[0]
    )
    assert (third.playing, third.rerun.then) == (True, rerun.rerun.then)


async def test_reviews_asked_for_at_once_all_come(club):
    _, users = await first_hand(club)
    taps = [user.tap(user.chat.find(button="Review"), "Review") for user in users]
    await club.settle()
    assert [(await tap).text for tap in taps] == [Say.REVIEWING.value] * 3
    assert all("Review of hand 1" in user.chat.last.text for user in users)


async def test_a_hand_that_does_not_replay_says_so_each_time(club, monkeypatch):
    _, (anna, *_) = await first_hand(club)
    monkeypatch.setattr("bot.table.replays.states_of", lambda *_: [])
    sheet = anna.chat.find(button="Review")
    for _ in range(2):
        before = anna.chat.last
        await club.tap(anna, sheet, "Review")
        assert anna.chat.last is not before
        assert anna.chat.last.text == Say.NO_RECORD.value
        await club.look()


async def test_a_worker_that_died_while_idle_is_replaced_unnoticed(club):
    _, (anna, bruno, _) = await first_hand(club)
    await club.tap(anna, anna.chat.find(button="Review"), "Review")
    [worker] = multiprocessing.active_children()
    worker.kill()
    worker.join()
    await club.tap(bruno, bruno.chat.find(button="Review"), "Review")
    assert "Review of hand 1" in bruno.chat.last.text


@pytest.mark.skipif(os.name != "posix", reason="it sends SIGSTOP")
async def test_a_worker_that_hangs_is_ended_and_health_and_the_owners_say_so(club, monkeypatch):
    async def health():
        async with aiohttp.ClientSession() as http:
            return await get(http, club.settings.port, "/healthz")

    owner = await club.person("Marta")
    await club.restart(port=free_port(), owners=(owner.id,))
    _, (anna, bruno, _) = await first_hand(club)
    await club.tap(anna, anna.chat.find(button="Review"), "Review")
    [worker] = multiprocessing.active_children()
    os.kill(worker.pid, signal.SIGSTOP)
    try:
        with monkeypatch.context() as patch:
            patch.setattr("bot.service.tables.worker.SILENCE", 0.1)
            bruno.tap(bruno.chat.find(button="Review"), "Review")
            # Its successor needs the usual time to start.
            club.service.events.subscribe(ReviewWorkerLost, lambda _: patch.undo())
            await bruno.chat.wait_for("Review of hand 1", within=60)
        assert not worker.is_alive()
    finally:
        worker.kill()
    assert await health() == (200, "ok\nlimits hit: review")
    await club.wait(30, step=5)
    assert owner.chat.last.text.startswith("⚠️ A review got stuck.")
    await club.wait(720, step=30)
    assert owner.chat.last.text.startswith("✅ A review got stuck: over")
    assert await health() == (200, "ok")


async def test_a_review_that_hangs_twice_is_given_up_and_can_be_asked_for_again(club, monkeypatch):
    _, (anna, *_) = await first_hand(club)
    sheet, losses = anna.chat.find(button="Review"), []
    club.service.events.subscribe(ReviewWorkerLost, losses.append)
    with monkeypatch.context() as patch:
        patch.setattr("bot.service.tables.worker.SILENCE", 0)
        await club.tap(anna, sheet, "Review")
    assert (anna.chat.last.text, len(losses)) == (Say.BROKEN.value, 2)
    await club.look()
    await club.tap(anna, sheet, "Review")
    assert "Review of hand 1" in anna.chat.last.text


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the worker in /proc")
async def test_sigterm_ends_the_bot_and_its_hung_worker(club, tmp_path):
    _, (anna, bruno, _) = await first_hand(club)
    await club.stop()
    async with rhum(tmp_path, environment(club.tg), "run") as bot:
        await bot.says(RUNNING)
        anna.tap(anna.chat.find(button="Review"), "Review")
        await anna.chat.wait_for("Review of hand 1", within=60)
        [worker] = [pid for pid, command in bot.children().items() if "spawn_main" in command]
        os.kill(worker, signal.SIGSTOP)
        try:
            await bruno.tap(bruno.chat.find(button="Review"), "Review").answered(60)
            bot.send(signal.SIGTERM)
            assert await bot.ended() == 0  # which waits until nothing holds its output open
        except BaseException:
            os.kill(worker, signal.SIGKILL)
            raise
    assert not bot.count("Traceback")


async def test_the_worker_dies_with_the_bot(club, tmp_path):
    _, (anna, *_) = await first_hand(club)
    await club.stop()
    async with rhum(tmp_path, environment(club.tg), "run") as bot:
        await bot.says(RUNNING)
        anna.tap(anna.chat.find(button="Review"), "Review")
        await anna.chat.wait_for("Review of hand 1", within=60)
        await bot.kill()  # which waits until nothing holds its output open
    assert bot.status == -9
