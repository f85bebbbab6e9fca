"""Two hosts on one PostgreSQL."""

import asyncio
from dataclasses import replace

import pytest

from bot.config.settings import Settings
from tests.support.club import open_club
from tests.support.hosts import eventually, get, health_becomes, hosted, webhook_settings
from tests.support.process import free_port
from tests.support.thumb import turn_message


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    monkeypatch.setattr("bot.host.LOCK_CHECK", 0.05)


async def test_a_standby_refuses_the_webhook_until_it_takes_over(postgres, tmp_path, http):
    url = postgres.empty_database()
    async with open_club(tmp_path, database_url=url, **webhook_settings()) as club:
        _, users = await club.match()
        player, second = club.on_turn(users), replace(club.settings, **webhook_settings())
        second = replace(second, metrics_port=free_port())
        async with hosted(second, club.clock):
            await health_becomes(http, second.port, 200, "standby")
            async with http.post(second.webhook_url, json={"update_id": 1}) as response:
                assert response.status == 503
            assert "rhum_active 0.0" in (await get(http, second.metrics_port, "/metrics"))[1]
            assert club.tg.counts["setWebhook"] == 1

            await club.stop()
            player.tap(turn_message(player), "Draw two")
            await player.chat.wait_for("You drew", within=60)
            assert await get(http, second.port, "/healthz") == (200, "ok")


async def test_a_host_that_loses_the_lock_falls_silent_at_once(postgres, tmp_path, monkeypatch):
    url = postgres.empty_database()
    async with open_club(tmp_path, database_url=url) as club:
        anna, service = await club.person("Anna"), club.service
        # It has a message to send, and has not yet looked at its lock again.
        club.tg.fail("sendMessage", retry_after=5)
        await club.send(anna, anna.chat, "/help")
        shown = len(anna.chat.messages)
        monkeypatch.setattr("bot.host.LOCK_CHECK", 600)
        await asyncio.sleep(0.1)
        [[pid]] = await service.store.driver.fetch("SELECT pg_backend_pid()")
        await asyncio.to_thread(postgres.sql, url, f"SELECT pg_terminate_backend({pid})")
        await eventually(lambda: not service.active)
        await club.wait(5)
        assert len(anna.chat.messages) == shown


async def test_a_host_sits_out_a_restart_of_the_database(postgres, tg, http):
    port, anna = free_port(), tg.user("Anna")
    async with hosted(Settings(tg.token, postgres.empty_database(), tg.url, port=port)):
        await health_becomes(http, port, 200, "ok")
        await asyncio.to_thread(postgres.crash)
        try:
            anna.start()
            await health_becomes(http, port, 503, "no database")
        finally:
            await asyncio.to_thread(postgres.start)
        await anna.chat.wait_for("Rhum", within=60)
        await health_becomes(http, port, 200, "ok")


async def test_a_link_that_postgres_could_not_hold_is_refused_like_any_bad_one(
    postgres, tmp_path, caplog
):
    async with open_club(tmp_path, database_url=postgres.empty_database()) as club:
        anna = await club.person("Anna")
        ordinary = (await club.send(anna, anna.chat, "/start join-ab-cd")).text
        assert (await club.send(anna, anna.chat, "/start join-a\0b-cd")).text == ordinary
    assert "ERROR" not in caplog.text
