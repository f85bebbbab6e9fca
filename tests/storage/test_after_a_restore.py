"""A restore takes play back, and nothing that was erased or revoked."""

import json
import shutil
from unittest.mock import patch

import pytest

from bot.service.tables.tables import Tables
from bot.table.feedback import Say
from bot.table.people import HOUR, MINUTE
from storage.errors import StorageError
from tests.support.circles import circle, deal, follow, link_in, page, table_of
from tests.support.owners import open_page, owners_link, rows, start, texts
from tests.support.process import environment, rhum
from tests.support.restores import (
    copy_of,
    database_of,
    folder_of,
    forget,
    go_back_to,
    lose_database,
)
from tests.support.thumb import turn_message

either_way = pytest.mark.parametrize("lost", [False, True], ids=["kept", "lost"])
WENT_BACK = "restored from a backup"


def told(chat):
    return sum(WENT_BACK in text for text in texts(chat))


@either_way
async def test_someone_who_was_forgotten_stays_forgotten(club, lost):
    group, users = await club.match()
    backup, gone = copy_of(club), club.on_turn(users)
    await forget(club, gone)
    last = gone.chat.last
    await go_back_to(club, backup, lost)
    assert texts(gone.chat, last) == []
    assert len((await club.table(group)).players) == 2
    kept = [*database_of(club).parent.glob("rhum.db*"), *database_of(club).parent.rglob("*ledger*")]
    for trace in (gone.name, str(gone.id)):
        assert [file.name for file in kept if trace.encode() in file.read_bytes()] == []


async def test_someone_who_came_back_after_being_forgotten_is_not_erased_again(club):
    anna = await club.person("Anna")
    before = copy_of(club, "before.db")
    await forget(club, anna)
    await club.send(anna, anna.chat, "/start")
    after = copy_of(club, "after.db")
    for backup, known in ((before, False), (after, True), (before, False)):
        await go_back_to(club, backup)
        assert bool(await club.service.profiles.find(anna.id)) == known


@either_way
@pytest.mark.parametrize("by_command", [False, True])
async def test_an_owner_who_was_removed_stays_removed(club, tmp_path, lost, by_command):
    marta, ugo = await club.person("Marta"), await club.person("Ugo")
    for user in (marta, ugo):
        await start(club, user, await owners_link(club))
    backup = copy_of(club)
    if by_command:
        await club.stop()
        async with rhum(tmp_path, environment(), "owner", "--remove", str(ugo.id)) as command:
            assert await command.ended() == 0, command.output
    else:
        await open_page(club, marta, "Owners", "Remove Ugo", "Yes, remove")
    await go_back_to(club, backup, lost)
    assert (await club.send(ugo, ugo.chat, "/admin")).text == Say.OWNERS_ONLY.value
    assert "Matches on" in (await club.send(marta, marta.chat, "/admin")).text


@either_way
async def test_a_circles_removed_member_and_old_link_stay_out(club, lost):
    (anna, bruno, carla), old = await circle(club)
    await deal(club, [anna, bruno, carla])
    backup = copy_of(club)
    await page(club, anna, "Manage", "Remove Carla", "Yes, remove")
    new = link_in(await page(club, anna, "Manage", "Replace the link", "Yes, replace"))
    await go_back_to(club, backup, lost)
    assert len((await table_of(club, anna)).players) == 2
    assert turn_message(carla) is None
    assert (await follow(club, club.tg.user("Ugo"), old)).text == Say.DEAD_LINK.value
    assert (await follow(club, carla, new)).text == Say.BARRED.value
    await follow(club, club.tg.user("Ivo"), new)
    assert len((await table_of(club, anna)).players) == 3


@either_way
async def test_blocks_kicks_bans_and_a_withdrawn_allow_hold(club, lost):
    owner, ugo, ivo = [await club.person(name) for name in ("Marta", "Ugo", "Ivo")]
    group, (anna, bruno, carla, dario) = await club.match(4)
    await club.restart(owners=(owner.id,), access="invited")
    for user in (ugo, ivo):
        await club.tap(owner, await club.send(owner, owner.chat, f"/admin {user.id}"), "Allow")
    backup = copy_of(club)
    for user, labels in (
        (anna, ["Block…", "Yes, block"]),
        (ugo, ["Stop allowing"]),
        (ivo, ["Block…", "Yes, block", "Unblock"]),
    ):
        panel = await club.send(owner, owner.chat, f"/admin {user.id}")
        for label in labels:
            await club.look()
            await club.tap(owner, panel, label)
    await club.tap(group.olga, await club.send(group.olga, group, "/kick"), "Bruno")
    group.leave(carla, by=group.olga)
    await club.settle()
    await go_back_to(club, backup, lost)
    door = club.service.door
    assert door.is_blocked(anna.id)
    assert [await door.admits(user.id) for user in (ugo, ivo)] == [False, True]
    assert (await club.table(group)).players == ((await club.service.profiles.find(dario.id)).key,)
    assert (await club.send(bruno, group, "/join")).text == Say.KICKED.value


async def test_what_is_revoked_in_a_new_database_holds_when_the_lost_one_is_restored(club):
    anna = await club.person("Anna")
    backup = copy_of(club)
    await lose_database(club)
    await club.start()
    await club.send(anna, anna.chat, "/start")
    await forget(club, anna)
    await go_back_to(club, backup)
    assert await rows(club, "chats") == [[]]


async def test_a_hand_that_may_have_been_played_on_is_dealt_afresh_and_all_are_told(club):
    group, users = await club.match(4, clock=0)
    await club.play_until(users, lambda: group.find("Hand 2"))
    for _ in range(2):
        await club.play_turn(users)
    backup, then = copy_of(club), await club.table(group)
    await club.play_until(users, lambda: group.find("Hand 3"))
    later, (solo,) = await club.match(["Ugo"], computers=2, title="Later")
    record = json.loads((await club.send(users[0], group, "/export")).document.data)
    stale = [(user, message) for user in users if (message := turn_message(user))]
    await go_back_to(club, backup)
    await club.restart()
    now = await club.table(group)
    assert (now.match, now.phase) == (then.match, "cut")
    assert len(record["hands"]) == 2
    assert now.pack.deck != then.pack.deck
    assert [told(chat) for chat in (group, later, solo.chat, *(u.chat for u in users))] == [1] * 7
    assert [bool(turn_message(user)) for user in (solo, *users)].count(True) == 1
    assert stale
    assert not any(message in user.chat.bot_messages for user, message in stale)
    await club.play_until(users, lambda: group.find("Hand 3", after=group.find(WENT_BACK)))


async def test_a_file_copied_back_by_hand_counts_as_a_restore(club, tmp_path):
    group, users = await club.match()
    await club.stop()
    shutil.copy(database_of(club), tmp_path / "by hand")
    await club.start()
    await club.wait(1)
    await club.play_turn(users)
    await forget(club, users[0])
    await club.stop()
    shutil.copy(tmp_path / "by hand", database_of(club))
    await club.start()
    assert told(group) == 1
    assert await club.service.profiles.find(users[0].id) is None


async def test_so_does_a_dump_of_postgresql(club, postgres):
    await club.restart(database_url=(url := postgres.empty_database()))
    group, users = await club.match()
    postgres.tool("pg_dump", "-Fc", "-f", "dump", url)
    await club.wait(MINUTE)
    await forget(club, users[0])
    await club.stop()
    postgres.tool("pg_restore", "-d", url := postgres.empty_database(), "dump")
    await club.start(database_url=url)
    assert told(group) == 1
    assert await club.service.profiles.find(users[0].id) is None


async def test_a_start_that_fails_halfway_leaves_the_rest_to_the_next(club):
    group, users = await club.match()
    backup, deck = copy_of(club), (await club.table(group)).pack.deck
    await forget(club, users[0])
    with patch.object(Tables, "act", side_effect=StorageError("full")), pytest.raises(StorageError):
        await go_back_to(club, backup)
    await club.start()
    table = await club.table(group)
    assert (told(group), len(table.players), table.pack.deck != deck) == (1, 2, True)


@pytest.mark.logs_errors
async def test_a_ledger_that_cannot_be_written_stops_no_erasure_and_catches_up(club):
    owner, anna = await club.person("Marta"), await club.person("Anna")
    await club.restart(owners=(owner.id,))
    backup = copy_of(club)
    (blocked := folder_of(club).path / f"rhum-ledger-{club.tg.token.split(':')[0]}.sqlite").mkdir()
    await forget(club, anna)
    assert await club.service.profiles.find(anna.id) is None
    await club.wait(HOUR)
    blocked.rmdir()
    await club.wait(2 * MINUTE, step=MINUTE)
    began, over = (text for text in texts(owner.chat) if "cannot be noted" in text)
    assert (str(blocked) in began, ": over" in over) == (True, True)
    await go_back_to(club, backup, lost=True)
    assert await club.service.profiles.find(anna.id) is None
