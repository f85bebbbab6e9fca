"""/healthz and /metrics, through outages of Telegram and of the database."""

import logging

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from prometheus_client.parser import text_string_to_metric_families

from bot.config.settings import Settings
from storage.errors import StorageError
from tests.support.clock import ManualClock
from tests.support.club import open_club
from tests.support.hosts import eventually, get, health_becomes, hosted
from tests.support.process import free_port


@pytest.fixture
async def served(tmp_path):
    async with open_club(tmp_path, port=free_port()) as club:
        yield club


async def in_time(http, clock, port, *wanted):
    """Let the bot's waits between tries run out, until its health is this."""

    async def reached():
        clock.advance(10)
        return await get(http, port, "/healthz") == wanted

    await eventually(reached)


async def test_metrics_count_updates_and_calls(served, http):
    async def samples():
        status, text = await get(http, served.settings.port, "/metrics")
        assert status == 200
        assert served.tg.token not in text
        families = text_string_to_metric_families(text)
        return {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}

    anna = await served.person("Anna")
    before = await samples()
    await served.send(anna, anna.chat, "/help")
    after = await samples()
    for name in (
        ("rhum_updates_total", "done"),
        ("rhum_calls_total", "ok"),
        ("rhum_update_seconds_count",),
    ):
        assert after[name] == before[name] + 1
    assert (after["rhum_active",], after["rhum_chats_waiting",]) == (1, 0)


async def test_health_fails_while_telegram_cannot_be_reached(served, http, caplog):
    port = served.settings.port
    assert await get(http, port, "/healthz") == (200, "ok")
    await served.tg.go_offline()
    await in_time(http, served.clock, port, 503, "no updates")
    await served.tg.come_back()
    await in_time(http, served.clock, port, 200, "ok")
    assert caplog.text.count("cannot reach Telegram") == 1


@pytest.mark.parametrize("broken", ["fetch", "transact"])
async def test_health_fails_while_the_database_does(served, http, monkeypatch, broken):
    async def fail(*_):
        raise StorageError("the database failed: disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(served.service.store.driver, broken, fail)
        await in_time(http, served.clock, served.settings.port, 503, "no database")
    await in_time(http, served.clock, served.settings.port, 200, "ok")


async def test_the_first_refused_move_fails_health_until_one_as_large_is_stored(
    served, http, monkeypatch
):
    _, anna = await served.holding("KD 5S 9H")
    driver, port = served.service.store.driver, served.settings.port
    transact = driver.transact

    async def nearly_full(statements):
        if len(str(statements)) > 1000:
            raise StorageError("the database failed: database or disk is full")
        await transact(statements)

    with monkeypatch.context() as patch:
        patch.setattr(driver, "transact", nearly_full)
        await served.press(anna, "K♦")
        for _ in range(3):
            assert await get(http, port, "/healthz") == (503, "no database")
            await served.wait(60, step=10)
    await in_time(http, served.clock, port, 200, "ok")


async def test_a_get_me_that_cannot_be_read_gets_one_line_and_is_tried_again(caplog):
    asked, clock, port = [], ManualClock(), free_port()

    async def answer(request):
        asked.append(request.path)
        return web.json_response({"ok": True, "result": {"id": 1}})

    async with RawTestServer(answer, host="127.0.0.1", port=port):
        settings = Settings("1:a", telegram_api_url=f"http://127.0.0.1:{port}")
        async with hosted(settings, clock) as running:
            await eventually(lambda: clock.advance(10) or len(asked) > 2 or running.done())
            assert not running.done(), running.exception()
    [line] = [record for record in caplog.records if record.levelno >= logging.WARNING]
    assert ("getMe cannot be read" in line.getMessage(), line.exc_info) == (True, None)


async def test_with_no_network_at_start_up_the_bot_waits_for_it(tg, http, caplog):
    await tg.go_offline()
    anna, clock, port = tg.user("Anna"), ManualClock(), free_port()
    anna.start()
    async with hosted(Settings(tg.token, telegram_api_url=tg.url, port=port), clock):
        await eventually(lambda: "cannot reach Telegram" in caplog.text)
        await health_becomes(http, port, 503, "starting")
        await tg.come_back()
        await in_time(http, clock, port, 200, "ok")
        assert await anna.chat.wait_for("Rhum")


@pytest.mark.parametrize("rival", ["getUpdates?timeout=0", "setWebhook?url={url}"])
async def test_a_second_copy_on_the_token_is_named_and_outlasted(served, http, caplog, rival):
    tg = served.tg
    await http.post(f"{tg.base_url}{tg.token}/{rival.format(url=tg.url)}")
    await eventually(lambda: "another copy of the bot is running" in caplog.text)
    await eventually(lambda: served.clock.advance(5) or tg.polling)
    assert (await served.person("Anna")).chat.bot_messages


async def test_health_fails_while_nothing_can_be_sent(served, http, caplog):
    anna, port = await served.person("Anna"), served.settings.port
    served.tg.fail(status=502, times=None)
    await served.send(anna, anna.chat, "/help")
    await served.wait(90, step=10)
    assert await get(http, port, "/healthz") == (503, "not sending")
    served.tg.calm()
    await in_time(http, served.clock, port, 200, "ok")
    assert caplog.text.count("cannot send to Telegram") == 1


async def test_rows_that_cannot_be_read_are_logged_and_stop_the_clock(
    served, http, monkeypatch, caplog
):
    group, users = await served.match(3)
    await served.restart()
    driver, port = served.service.store.driver, served.settings.port
    fetch, turn = driver.fetch, (await served.table(group)).turn

    async def damaged(sql, *args):
        if "FROM messages" in sql:
            raise StorageError("the database failed: database disk image is malformed")
        return await fetch(sql, *args)

    with monkeypatch.context() as patch:
        patch.setattr(driver, "fetch", damaged)
        await served.press(served.on_turn(users), "Draw two")
        await served.wait(3600, step=300)
        assert await get(http, port, "/healthz") == (503, "no database")
        assert (await served.table(group)).turn == turn
    await in_time(http, served.clock, port, 200, "ok")
    assert caplog.text.count("is malformed") == 1
