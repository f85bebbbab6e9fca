import asyncio
import json
import re
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.chat.api.errors import SettingsRejected
from bot.chat.inbound.webhook import CHECK_SECONDS, MAX_BODY
from storage.errors import StorageError
from tests.support.club import open_club
from tests.support.hosts import command, eventually, get, hosted, post, webhook_settings
from tests.support.process import free_port
from tests.support.thumb import card_buttons, turn_message


@pytest.fixture
async def hooked(tmp_path):
    async with open_club(tmp_path, webhook_secret="hush", **webhook_settings()) as club:
        yield club


def secrets_registered(tg):
    return [call.params["secret_token"] for call in tg.calls if call.method == "setWebhook"]


async def test_only_the_secret_gets_in(hooked, http):
    anna = hooked.tg.user("Anna", started=True)
    for secret in (None, "hus", "hushh", "HUSH", "hüsh"):
        assert await post(http, hooked, command(anna), secret) == 403
    await hooked.settle()
    assert anna.chat.messages == []
    for _ in range(2):
        assert await post(http, hooked, command(anna)) == 200
    await hooked.settle()
    assert len(anna.chat.messages) == 1


async def test_a_malformed_or_huge_body_is_refused(hooked, http, caplog):
    anna = hooked.tg.user("Anna", started=True)
    good = command(anna)
    tap = {"id": [], "from": anna.wire(), "chat_instance": "1"}
    malformed = [
        *(b"", b"{", b"[]", b"null", b"7", b"{}", b"\xff\xfe", b"[" * 200_000),
        *({**good, "update_id": wrong} for wrong in ("5", None, 2**63, 1.5, True)),
        {"update_id": 5, "message": "text"},
        {"update_id": 5, "message": good["message"] | {"from": anna.wire() | {"id": [1]}}},
        {"update_id": 5, "message": good["message"] | {"chat": {"id": "x", "type": "group"}}},
        {"update_id": 5, "callback_query": tap},
    ]
    for body in malformed:
        assert await post(http, hooked, body) == 400, body

    async def unannounced():
        yield b" " * (MAX_BODY + 1)

    assert await post(http, hooked, b" " * (MAX_BODY + 1)) == 413
    assert await post(http, hooked, unannounced()) == 413
    assert await post(http, hooked, {"update_id": 6, "a_kind_yet_to_come": {}}) == 200
    assert await post(http, hooked, json.dumps(good).encode().ljust(MAX_BODY)) == 200
    await hooked.settle()
    assert len(anna.chat.messages) == 1
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


async def test_200_waits_until_the_update_is_stored(hooked, http, monkeypatch):
    anna, store = hooked.tg.user("Anna", started=True), hooked.service.store
    transact, disk = store.driver.transact, asyncio.Event()

    async def slow(statements):
        await disk.wait()
        await transact(statements)

    monkeypatch.setattr(store.driver, "transact", slow)
    posting = asyncio.create_task(post(http, hooked, command(anna)))
    done, _ = await asyncio.wait([posting], timeout=0.3)
    disk.set()
    assert not done
    assert await posting == 200
    assert await store.parked() or await store.handled() == [5]


async def test_an_update_that_was_confirmed_unfinished_survives_a_restart(hooked, monkeypatch):
    _, users = await hooked.match()
    player, store = hooked.on_turn(users), hooked.service.store
    monkeypatch.setattr("bot.chat.application.GRACE", 0)
    monkeypatch.setattr(hooked.service.tables, "act", lambda *_: asyncio.Future())
    tap = player.tap(turn_message(player), "Draw two")
    await hooked.tg.settled()
    assert len(await store.parked()) == 1
    await hooked.restart()
    assert (await tap).text == ""
    assert "You drew" in turn_message(player).text
    assert await hooked.service.inbox.parked() == []


@pytest.mark.logs_errors
async def test_an_update_is_not_confirmed_by_a_process_that_lost_its_database(
    hooked, http, monkeypatch
):
    driver = hooked.service.store.driver

    async def lost(_):
        driver.active = False
        raise StorageError("gone")

    monkeypatch.setattr(driver, "transact", lost)
    assert await post(http, hooked, command(hooked.tg.user("Anna"))) == 503


async def test_telegram_retries_until_the_bot_is_back_with_a_new_secret(tmp_path):
    async with open_club(tmp_path, **webhook_settings("/a%20path/")) as club:
        _, users = await club.match()
        player = club.on_turn(users)
        await club.stop()
        tap = player.tap(turn_message(player), "Draw two")
        await club.start()
        assert (await tap).text == ""
        assert "You drew" in turn_message(player).text
        first, second = secrets_registered(club.tg)
        assert first != second
        assert re.fullmatch(r"[\w-]{43}", first)
        assert club.tg.counts["getUpdates"] == 0


async def test_switching_to_a_webhook_and_back_loses_and_repeats_nothing(club):
    group, users = await club.match()
    player, picks = club.on_turn(users), []
    await club.press(player, "Draw two")
    for count, mode in enumerate((webhook_settings(), {"webhook_url": ""}), 1):
        message = turn_message(player)
        cards = [card for card in card_buttons(message) if not card.text.startswith("✓")]
        picks.append(player.tap(message, cards[0]))  # as the bot stops
        await club.stop()
        picks.append(player.tap(message, cards[1]))  # while it is down
        await club.start(**mode)
        await club.settle()
        for pick in picks:
            club.tg.repeat(pick.update)
        await club.settle()
        assert len((await club.table(group)).draft.picked) == 2 * count
    assert club.tg.polling


async def test_a_repeated_update_does_not_take_the_place_of_its_refusal(hooked):
    _, users = await hooked.match()
    player = hooked.on_turn(users)
    other = next(user for user in users if user is not player)
    hooked.tg.fail("answerCallbackQuery", retry_after=1)
    tap = other.forge(other.chat.last, turn_message(player).button("Draw two").data)
    await hooked.settle()
    hooked.tg.repeat(tap.update)
    await hooked.settle()
    await hooked.wait(1)
    assert "not your turn" in (await tap).text


async def test_a_webhook_that_another_copy_removed_is_set_again(hooked, http, caplog):
    tg = hooked.tg
    await eventually(lambda: secrets_registered(tg))
    await http.post(f"{tg.base_url}{tg.token}/deleteWebhook")

    async def registered_again():
        hooked.clock.advance(CHECK_SECONDS)
        return len(secrets_registered(tg)) == 2

    await eventually(registered_again)
    assert "another copy of the bot" in caplog.text
    assert (await hooked.person("Anna")).chat.bot_messages


async def test_a_webhook_that_telegram_refuses_stops_the_bot(club):
    await club.stop()
    club.tg.fail("setWebhook", status=400, description="Bad Request: bad webhook: use HTTPS")
    async with hosted(replace(club.settings, **webhook_settings())) as running:
        with pytest.raises(SettingsRejected, match=r"WEBHOOK_URL.*(?i:https)"):
            await running


@pytest.mark.parametrize("reason", ["Connection refused", "404 Not Found"])
async def test_a_webhook_that_telegram_cannot_reach_stops_the_clocks(
    tmp_path, http, caplog, reason
):
    async def not_found(_):
        return web.Response(status=404)

    settings = webhook_settings()
    async with open_club(tmp_path, **settings) as club, AsyncExitStack() as proxy:
        group, users = await club.match()
        turn, player = (await club.table(group)).turn, club.on_turn(users)
        await club.restart(port=(port := free_port()))
        if "404" in reason:  # as behind a proxy that strips the path
            await proxy.enter_async_context(RawTestServer(not_found, port=settings["port"]))
        player.say(player.chat, "draw")

        async def noticed():
            club.clock.advance(1)
            return await get(http, port, "/healthz") == (503, "no updates")

        await eventually(noticed)
        for _ in range(60):
            checks = club.tg.counts["getWebhookInfo"]
            await eventually(
                lambda n=checks: club.clock.advance(10) or club.tg.counts["getWebhookInfo"] > n
            )
        assert (await club.table(group)).turn == turn
        assert caplog.text.count("cannot reach WEBHOOK_URL") == 1
        assert reason in caplog.text
        await proxy.aclose()
        await club.restart(port=settings["port"])
        assert "You drew" in turn_message(player).text


async def test_a_name_that_does_not_resolve_yet_is_tried_again(hooked):
    words = "Bad Request: bad webhook: Failed to resolve host: Temporary failure in name resolution"
    hooked.tg.fail("setWebhook", status=400, description=words, times=2)
    await hooked.restart()
    await eventually(lambda: hooked.clock.advance(5) or len(secrets_registered(hooked.tg)) == 4)
    assert (await hooked.person("Anna")).chat.bot_messages
