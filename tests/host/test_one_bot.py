"""A database belongs to one bot."""

import asyncio

import pytest

from bot.cli import main
from bot.config.settings import Settings
from bot.demo import StandIn
from bot.host import Host
from storage.address import parse_address
from storage.errors import StorageError
from storage.startup import looking_at
from storage.store import Store
from tests.support.club import open_club
from tests.support.process import RUNNING, environment, rhum

TABLES = ("meta", "chats", "tables", "messages", "handled", "undrawn", "letters")


@pytest.fixture
async def other():
    async with StandIn(limits=False, token="8000000002:another", username="OtherBot") as tg:
        yield tg


async def rows(url):
    async with looking_at(parse_address(url)) as driver:
        return {name: set(await driver.fetch(f"SELECT * FROM {name}")) for name in TABLES}


async def start_and_stop(tg, url, token=None, **how):
    host = Host(Settings(token or tg.token, url, tg.url), **how)
    task = asyncio.create_task(host.run(lambda _: task.cancel()))
    async with asyncio.timeout(60):
        await asyncio.wait([task])
    if not task.cancelled():
        task.result()


@pytest.fixture
async def played(database_url, tmp_path):
    async with open_club(tmp_path, database_url=database_url) as club:
        await club.match()
    return database_url


async def test_another_bots_token_is_refused_before_anything_changes(
    played, other, monkeypatch, capsys
):
    before = await rows(played)
    for how in ({}, {"move_to": "@SomeThirdBot"}):
        with pytest.raises(StorageError, match=r"belongs to @RhumDemoBot.*--move-to @OtherBot"):
            await start_and_stop(other, played, **how)
    monkeypatch.setattr("bot.cli.check.start_logging", lambda *_: None)
    for name, value in environment(other, database_url=played).items():
        monkeypatch.setenv(name, value)
    assert await asyncio.to_thread(main, ["check"]) == 1
    assert "belongs to @RhumDemoBot" in capsys.readouterr().err
    assert await rows(played) == before
    assert set(other.counts) == {"getMe"}


async def test_a_new_token_and_a_new_name_of_the_same_bot_work(played):
    before = await rows(played)
    async with StandIn(limits=False, token="8000000001:renewed", username="RenamedBot") as tg:
        await start_and_stop(tg, played)
    after = await rows(played)
    assert ("bot_username", "RenamedBot") in after["meta"]
    assert after["handled"] == before["handled"] != set()


async def test_a_move_on_purpose_keeps_the_games_and_not_the_old_bots_ids(
    played, other, tg, tmp_path
):
    before, env = await rows(played), environment(other, database_url=played)
    async with rhum(tmp_path, env, "run", "--move-to", "@otherbot") as bot:
        await bot.says(RUNNING)
    after = await rows(played)
    assert {row[0] for row in after["tables"]} == {row[0] for row in before["tables"]} != set()
    assert before["messages"]
    assert (after["messages"], after["handled"]) == (set(), set())
    await start_and_stop(other, played)
    with pytest.raises(StorageError, match="belongs to @OtherBot"):
        await start_and_stop(tg, played)


async def test_a_database_with_no_owner_takes_the_first_token_that_works(database_url, tg, other):
    await (await Store.open(database_url)).close()
    with pytest.raises(Exception, match="rejected BOT_TOKEN"):
        await start_and_stop(tg, database_url, token="5:mistyped")
    await start_and_stop(other, database_url)
    with pytest.raises(StorageError, match="belongs to @OtherBot"):
        await start_and_stop(tg, database_url)


async def test_a_standby_with_another_bots_token_is_refused_at_once(postgres, tmp_path, other):
    url = postgres.empty_database()
    async with open_club(tmp_path, database_url=url):
        with pytest.raises(StorageError, match="belongs to @RhumDemoBot"):
            await start_and_stop(other, url)
