"""Nothing that a person waits for stands behind something less urgent."""

import asyncio

import pytest

from bot.service.delivery.inbox import Origin
from bot.table.people import DAY, MINUTE
from storage.sqlite.copies import back_up
from tests.support.stores import database
from tests.support.thumb import seals_in, turn_message


async def test_a_lobby_and_a_turn_do_not_wait_behind_invitations(paced_club):
    club = paced_club
    fans = [club.tg.user(f"Fan {n}", started=True) for n in range(150)]
    big, (host,) = await club.gather(["Host"], title="Big")
    group, users = await club.gather(3)
    home = await club.service.profiles.find(big.id)
    for fan in fans:
        await club.ask_to_be_told(fan, home)
    await club.wait(60)
    await club.send(host, big, "/newgame")
    assert big.find(button="Deal")
    await club.wait(1.1)
    assert (await club.send(users[0], group, "/newgame")).find("Deal")
    assert sum(bool(fan.chat.messages) for fan in fans) < 60
    await club.wait(10, step=1.1)
    assert all(fan.chat.find("A lobby has opened") for fan in fans)


@pytest.mark.parametrize(("command", "shown"), [("/endgame", "End this"), ("/pause", "is paused,")])
async def test_stopping_a_match_goes_before_the_answers_to_idle_commands(
    paced_club, command, shown
):
    club = paced_club
    group, users = await club.gather(3)
    await club.deal(group, users)
    await club.wait(61, step=1)
    for text in ("/help", "/rules", "/score", "/privacy", "/top", "/settings") * 3:
        await club.send(users[len(text) % 3], group, text)
    await club.send(users[0], group, command)
    await club.wait(8, step=1)
    assert group.find(shown)


async def test_every_settings_tap_is_answered_and_the_panel_keeps_up(paced_club):
    club = paced_club
    group, users = await club.gather(2)
    await club.lobby(group, users)
    panel = await club.send(users[0], group, "/settings")
    for label in ("2 minutes", "1 hour", "no clock", "5 minutes", "Ideas", "2 minutes", "24 hours"):
        assert label in (await club.tap(users[0], panel, label)).text
        await club.wait(2, step=1)
    await club.wait(6, step=1)
    assert panel.find("✓ ⏱ 24 hours")


async def test_after_a_restore_an_idle_table_is_drawn_only_when_it_is_touched(club, tmp_path):
    anna = await club.person("Anna")
    await club.tap(anna, await club.send(anna, anna.chat, "/newgame"), "Deal")
    await club.play_turn([anna])
    await club.wait(DAY)
    await club.stop()
    back_up(tmp_path / "rhum.db", tmp_path / "restored.db")
    calls = len(club.tg.calls_to(anna.chat))
    await club.start(database_url=f"sqlite:///{tmp_path / 'restored.db'}")
    assert len(club.tg.calls_to(anna.chat)) == calls
    await club.press(anna, "Draw two")
    assert "You drew" in turn_message(anna).text


async def test_deletions_in_one_chat_share_a_call(club):
    anna = await club.person("Anna")
    old = [await club.send(anna, anna.chat, "/help") for _ in range(3)]
    key = (await club.service.profiles.find(anna.id)).key
    for message in old:
        club.host.status.app.scheduler.discard(key, message.id)
    await club.settle()
    assert [message.deleted for message in old] == [True] * 3
    assert (club.tg.counts["deleteMessages"], club.tg.counts["deleteMessage"]) == (1, 0)


async def test_asking_for_the_next_lobby_costs_the_same_however_many_have_asked(club, monkeypatch):
    group, _ = await club.gather(1)
    home, driver, sizes = await club.service.profiles.find(group.id), club.service.store.driver, []
    transact = driver.transact

    async def measured(statements):
        sizes.append(len(str(statements)))
        await transact(statements)

    monkeypatch.setattr(driver, "transact", measured)
    for number in range(100):
        await club.ask_to_be_told(club.tg.user(f"Fan {number}"), home)
    assert max(sizes) < 400


@pytest.mark.parametrize("ticks", range(6))
async def test_whoever_asks_as_a_rematch_opens_is_told_of_it_or_of_the_next(club, home, ticks):
    anna, *_ = await home.match(3)
    await home.end()
    eva, service = await home.newcomer("Eva"), club.service
    if not home.has_chat:
        await home.page(eva, "Calls: on")  # or she would hear of every lobby
    old, asker = await home.table(), await service.profiles.find(eva.id)
    await home.say(home.olga, "/notify")  # so that the rematch has a list to clear
    opening = asyncio.create_task(service.lobbies.rematch(old.people[0], old.id, Origin(old.home)))
    for _ in range(ticks):
        await service.store.meta("time")
    await service.lobbies.tell_of_next(asker.key, Origin(old.home))
    await opening
    await club.settle()
    await home.end()
    await home.new_game(anna)
    assert (
        sum("A lobby has opened" in (call.text or "") for call in club.tg.calls_to(eva.chat)) == 1
    )


async def test_empty_lobbies_and_abandoned_practice_matches_are_not_kept(club):
    async def rows():
        return len(await club.service.store.driver.fetch("SELECT id FROM tables"))

    anna = await club.person("Anna")
    for _ in range(20):
        lobby = await club.send(anna, anna.chat, "/newgame")
    await club.tap(anna, lobby, "Deal")
    await club.wait(3 * MINUTE, step=10)
    assert (await rows(), anna.chat.find(button="Deal")) == (1, None)
    await club.wait(89 * DAY)
    assert turn_message(anna)
    await club.wait(DAY)
    await club.wait(3 * MINUTE, step=10)
    assert (await rows(), anna.chat.find(button="Draw two")) == (0, None)


async def test_the_cutter_has_the_seal_before_cutting(club):
    group, users = await club.gather(3)
    lobby = await club.lobby(group, users)
    club.tg.fail(chat=group, retry_after=11)
    await club.tap(users[0], lobby, "Deal")
    [seal] = seals_in(turn_message(club.on_turn(users)))
    assert not seals_in(*group.bot_messages)
    await club.wait(12, step=1)
    assert seals_in(*group.bot_messages) == [seal]


@pytest.mark.logs_errors
async def test_nine_taps_at_a_locked_database_are_all_refused_after_one_wait(club):
    _, anna = await club.holding("KD 5S 9H")
    message = turn_message(anna)
    with database(club) as other:
        other.execute("BEGIN IMMEDIATE")
        taps = [anna.tap(message, "K♦") for _ in range(9)]
        # SQLite waits in real time: 2 seconds for them all, or 18 if each has its own.
        answers = await asyncio.gather(*(tap.answered(within=10) for tap in taps))
    assert all("could not be saved" in answer.text for answer in answers)
