"""/forgetme, and the erasure of a group that removed the bot."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.rhum import replay
from bot.table.people import DAY, HOUR, MINUTE
from storage.sqlite.files import reading
from tests.support.hosts import eventually
from tests.support.recorded import play_record
from tests.support.shortcuts import forget, onlooker, two_matches, win
from tests.support.stores import NAMELESS, sql


def everything_on_disk(club):
    path = Path(club.settings.database_url.removeprefix("sqlite:///"))
    with closing(sqlite3.connect(path)) as connection:
        dump = "\n".join(connection.iterdump()).encode()
    return dump + path.read_bytes() + Path(f"{path}-wal").read_bytes()


async def test_forgetme_asks_first_and_then_leaves_neither_id_nor_name(club):
    group, users = await two_matches(club)
    anna, bruno = users[:2]
    await club.send(bruno, group, "/notify")
    await club.deal(group, users)
    await club.send(bruno, bruno.chat, "/newgame")
    assert "Telegram id" in (await club.send(bruno, bruno.chat, "/privacy")).text
    annas = (await club.send(anna, group, "/stats")).text

    question = await club.send(bruno, group, "/forgetme")
    assert "not for you" in (await club.tap(anna, question, "Yes")).text
    await club.tap(bruno, question, "No")
    assert all(trace.encode() in everything_on_disk(club) for trace in ("Bruno", str(bruno.id)))

    question = await club.send(bruno, bruno.chat, "/forgetme")
    bruno.tap(question, "Yes")
    await club.tap(bruno, question, "Yes")
    assert "forgotten" in question.text
    assert not bruno.chat.find("Friday cards · hand")
    bruno.say(group, "bye", reply_to=group.last)
    bruno.block()
    await club.settle()
    assert not any(trace.encode() in everything_on_disk(club) for trace in ("Bruno", str(bruno.id)))

    assert (await club.send(anna, group, "/stats")).text == annas.replace("Bruno", "Former player")
    assert "Bruno" not in (await club.send(anna, group, "/top")).text
    exported = replay((await club.send(anna, group, "/export")).document.data)
    assert exported.players == ("Former player", "Anna", "Carla", "Dario")
    await club.play_until(
        users, lambda: group.find("📋 Hand 1", after=group.find("Former player has left"))
    )


async def test_forgetme_leaves_nothing_when_it_was_slow_enough_to_be_parked(club, monkeypatch):
    _, users = await club.match()
    bruno = users[1]
    question = await club.send(bruno, bruno.chat, "/forgetme")
    forget = club.service.forget

    async def slowly(*arguments):
        await eventually(club.service.inbox.parked)
        await forget(*arguments)

    monkeypatch.setattr(club.service, "forget", slowly)
    bruno.tap(question, "Yes")
    await club.settle()
    assert "forgotten" in question.text
    assert not any(trace.encode() in everything_on_disk(club) for trace in ("Bruno", str(bruno.id)))


@pytest.mark.parametrize("restarted", [False, True])
async def test_forgetme_beside_a_backup_leaves_nothing_once_that_is_over(club, restarted):
    _, (_, bruno, *_) = await club.match()
    question = await club.send(bruno, bruno.chat, "/forgetme")
    with reading(club.settings.database) as backup:
        backup.execute("SELECT * FROM meta").fetchall()
        await club.tap(bruno, question, "Yes")
        await club.wait(3 * MINUTE, step=MINUTE)
        if restarted:
            await club.restart()
    assert b"Bruno" in everything_on_disk(club)
    await club.wait(MINUTE)
    assert b"Bruno" not in everything_on_disk(club)


async def test_a_group_that_removed_the_bot_is_erased_after_30_days(club):
    group, users = await club.gather(4)
    await play_record(club, group, users, "house-target")
    await club.deal(group, users)
    group.remove_bot()
    await club.settle()
    await club.restart(down_for=30 * DAY - HOUR)
    assert b"Friday cards" in everything_on_disk(club)
    await club.wait(HOUR)
    for trace in (b"Friday cards", str(group.id).encode(), b"discard"):
        assert trace not in everything_on_disk(club)
    assert "not in a match" in (await club.send(users[0], users[0].chat, "/score")).text


async def test_someone_forgotten_during_a_match_gets_no_row_when_it_ends(club):
    group, users = await club.gather(4)
    await play_record(club, group, users, "house-target")
    await club.deal(group, users)
    await forget(club, users[1])
    await win(club, group, users[0])
    assert sql(club, NAMELESS) == []
    top = (await club.send(users[0], group, "/top")).text
    assert re.search(r"Former player: \d+ · won 1 of 2", top)


@pytest.mark.parametrize("people", [1, 2])
async def test_a_match_ends_when_its_last_person_is_forgotten(club, people):
    group, users = await club.match(people, computers=2)
    for user in users[1:]:
        await club.send(user, group, "/leave")
    for user in users:
        assert (await club.table(group)).playing
        await forget(club, user)
    assert group.find("ended early")
    assert (await club.send(await onlooker(club, group), group, "/newgame")).find("Deal")


async def test_a_forgotten_players_seat_is_offered_only_once_it_can_be_taken(club):
    group, users = await club.match(3)
    await forget(club, users[0])
    assert group.find("from the next hand anyone may take it")
    assert not group.find(button="Take a seat")
    await club.play_until(users[1:], lambda: group.find("📋"))
    await club.tap(await onlooker(club, group), group.find(button="Take a seat"), "Take a seat")
    assert group.find("Eva takes the seat")


async def test_someone_who_is_forgotten_gives_up_every_seat_however_many(club, monkeypatch):
    anna, groups = await club.person("Anna"), []
    for number in range(3):
        group, users = await club.gather([anna, "Bruno"], title=f"Group {number}")
        await club.lobby(group, users)
        groups.append(group)
    monkeypatch.setattr(type(club.service.tables).of, "__defaults__", (True, 2))
    await forget(club, anna)
    assert [len((await club.table(group)).people) for group in groups] == [1, 1, 1]


async def test_no_seat_is_offered_at_a_match_that_a_leaver_has_ended(club):
    group, (anna,) = await club.match(1, computers=2)
    await forget(club, anna)
    assert not group.find("minds the seat")


async def test_no_live_screen_or_open_question_names_someone_who_was_forgotten(club):
    group, (anna, bruno, carla) = await club.match(3)
    await club.send(anna, group, "/leave")
    asked = [await club.send(group.olga, group, text) for text in ("/kick", "/endgame")]
    for user in (anna, group.olga):
        await forget(club, user)
    live = [group.find(button="My hand"), *(u.chat.find(" · hand 1") for u in (bruno, carla))]
    for message in (*live, *asked):
        shown = " ".join([message.text, *message.labels])
        assert ("Former player" in shown, "Anna" in shown, "Olga" in shown) == (True, False, False)
