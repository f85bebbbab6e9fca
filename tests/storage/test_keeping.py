"""Which copies are kept, and for how long."""

import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath
from urllib.parse import unquote

import pytest

from bot.table.people import DAY, MINUTE
from storage.sqlite.files import uri_of
from tests.fixtures.kept import take_over
from tests.support.owners import open_page, owners_link, start, texts
from tests.support.process import environment, rhum
from tests.support.restores import (
    copy_of,
    days_pass,
    files_naming,
    folder_of,
    forget,
    go_back_to,
    lose_database,
)


async def printed(tmp_path, *args):
    async with rhum(tmp_path, environment(), *args) as command:
        assert await command.ended() == 0, command.output
        return command.output


async def test_requested_backups_push_out_no_daily_one_and_go_after_a_week(club):
    owner, folder = await club.person("Marta"), folder_of(club)
    await club.restart(owners=(owner.id,))
    await days_pass(club, 7)
    daily = folder.backups()
    for _ in range(7):
        await club.wait(1)
        await open_page(club, owner, "Back up now")
    requested = set(folder.backups()) - set(daily)
    assert (len(daily), len(requested)) == (7, 7)
    assert set(daily) <= set(folder.backups())
    await days_pass(club, 6)
    assert requested <= set(folder.backups())
    await days_pass(club, 1)
    assert len(folder.backups()) == 7


async def test_a_new_database_evicts_none_of_the_lost_ones_and_its_owners_hear_of_it(
    club, tmp_path
):
    marta, nino, ugo = [await club.person(name) for name in ("Marta", "Nino", "Ugo")]
    for user in (nino, ugo):
        await start(club, user, await owners_link(club))
    await club.restart(owners=(marta.id,))
    group, (anna, *_) = await club.match(clock=0)
    await days_pass(club, 2)
    await open_page(club, marta, "Owners", "Remove Ugo", "Yes, remove")
    old = folder_of(club).backups()
    await lose_database(club)
    await club.start()
    await club.restart()
    await club.send(anna, anna.chat, "/hand")
    await club.deal(group, [anna], computers=2, clock=0)  # as many games as the lost one had
    await days_pass(club, 9)
    assert set(old) < set(folder_of(club).backups())
    assert (await printed(tmp_path, "restore")).endswith(f"rhum restore {old[-1].path.name}")
    told = [sum("rhum restore" in text for text in texts(u.chat)) for u in (marta, nino, ugo, anna)]
    assert told == [1, 1, 0, 0]


@pytest.mark.parametrize("version", [1, 5])
async def test_the_way_back_from_an_upgrade_stays_but_not_with_a_forgotten_name(club, version):
    await lose_database(club)
    scenes = await take_over(club, version, club.settings.database_url)
    anna = scenes["won"].people["Anna"]
    [before] = folder_of(club).path.glob("*schema*")
    await forget(club, anna)
    await days_pass(club, 8)
    assert before.exists()
    assert str(anna.id).encode() not in before.read_bytes()
    await go_back_to(club, before)
    assert await club.service.profiles.find(anna.id) is None
    assert (await club.table(scenes["won"].group)).match.winner is not None


async def test_a_day_with_the_date_a_year_ahead_is_not_the_newest_for_a_year(club, tmp_path):
    await club.person("Anna")
    await club.wait(MINUTE)
    for shift in (365 * DAY, DAY):
        await club.stop()
        club.clock.date = lambda shift=shift: club.clock.now() + shift
        await club.start()
    names = sorted(path.name for path in folder_of(club).path.glob("*.db"))
    assert (await printed(tmp_path, "restore")).endswith(f"rhum restore {names[1]}")
    assert f'"last_backup":{club.clock.date()}' in await printed(tmp_path, "status", "--json")


@pytest.mark.parametrize("backups", [True, False])
async def test_a_week_after_being_forgotten_someone_is_in_no_file(club, tmp_path, backups):
    _, (anna, *_) = await club.match(clock=0)
    await days_pass(club, 2)
    await club.restart(backups=backups)
    await go_back_to(club, copy := copy_of(club))
    copy.unlink()
    await forget(club, anna)
    await days_pass(club, 6)
    assert list(tmp_path.glob("rhum-replaced-*"))
    await days_pass(club, 1)
    assert files_naming(club, anna) == []
    assert folder_of(club).backups()


async def test_a_wrong_date_does_not_hurry_the_replaced_database_away(club, tmp_path):
    await club.person("Anna")
    await go_back_to(club, copy_of(club))
    await club.restart(down_for=365 * DAY)
    assert list(tmp_path.glob("rhum-replaced-*"))


@pytest.mark.parametrize("path", [r"\\server\share\my games\rhum.db", r"C:\50% #1?\rhum.db"])
def test_sqlite_takes_the_uri_of_a_windows_path(path):
    uri = uri_of(PureWindowsPath(path), "mode=rwc")
    with closing(sqlite3.connect(uri, uri=True)) as connection:  # here, a file with an odd name
        [(_, _, opened)] = connection.execute("PRAGMA database_list")
    assert opened.endswith(path)
    assert unquote(uri) == f"file:{path}?mode=rwc"
