"""The self-test passes against the stand-in, and each of its steps can fail there."""

import re

import pytest

from bot.chat.admin.self_test import PATIENCE
from tests.support.sockets import club_with_live_table

STEPS = {
    "picture": "sendPhoto",
    "edit of the picture": "editMessageMedia",
    "edit of its caption": "editMessageCaption",
    "file": "sendDocument",
    "deletion": "deleteMessages",
    "styled buttons": "sendMessage",
    "Open table button": "sendMessage",
    "tap": "answerCallbackQuery",
    "live table sign-in": None,
    "main Mini App button": "sendMessage",
    "main Mini App": None,
}


@pytest.fixture
async def club(tmp_path):
    async with club_with_live_table(tmp_path, limits=True) as club:
        club.tg.state.main_app = club.settings.live_table_url
        yield club


async def report(club, owner, tap=True, open_page=True, init_data=None, open_app=True):
    """Run it as its owner would. Returns each step's result."""
    await club.send(owner, owner.chat, "/admin test")
    await club.wait(10, step=1)
    if tap and (message := owner.chat.find(button="Tap me")):
        owner.tap(message, message.buttons[1])
        await club.settle()
    if open_page and (message := owner.chat.find(button="Open table")):
        table = message.buttons[0].web_app.url.partition("?t=")[2]
        socket = await club.sockets.open(owner, table, init_data)
        assert socket.refusal == ("stranger" if init_data else "tested")
    if open_app and (message := owner.chat.find(button="Open Mini App")):
        start = message.buttons[0].url.partition("?startapp=")[2]
        socket = await club.sockets.open(
            owner, init_data=club.tg.init_data(owner, start_param=start)
        )
        assert socket.refusal == "tested"
    for _ in range(PATIENCE + 10):
        if not owner.chat.find("bug report"):
            await club.wait(1)
    await club.wait(5, step=1)
    return dict(re.findall(r"(?m)^([\w -]+): ((?:ok|FAILED|skipped).*)", owner.chat.last.text))


def failed(results):
    return {step: result for step, result in results.items() if result.startswith("FAILED")}


async def test_it_passes_and_leaves_only_its_report(club, owner):
    before = len(owner.chat.bot_messages)
    assert await report(club, owner) == dict.fromkeys(STEPS, "ok")
    assert "passed" in owner.chat.last.text
    assert len(owner.chat.bot_messages) == before + 1
    assert not club.tg.refused


@pytest.mark.parametrize("step", [step for step, method in STEPS.items() if method])
async def test_each_call_can_fail_in_telegrams_words_and_with_no_secret(club, owner, step):
    secrets = (club.tg.token, str(owner.id), "127.0.0.1")
    signs = {"styled buttons": "danger", "Open table button": "web_app"}
    sign = (signs | {"main Mini App button": "startapp"}).get(step, "")
    words = f"Bad Request: NEW_REASON <{' '.join(secrets)}>"
    club.tg.fail(STEPS[step], status=400, description=words, where=lambda c: sign in str(c.params))
    [(name, result)] = failed(await report(club, owner)).items()
    assert name == step
    assert f"{STEPS[step]}: 400 Bad Request: NEW_REASON <*** *** ***>" in result
    assert "1 step of the self-test failed" in owner.chat.last.text


@pytest.mark.parametrize(
    ("how", "step", "why"),
    [
        ({"tap": False}, "tap", "none arrived"),
        ({"open_page": False}, "live table sign-in", "did not connect"),
        ({"open_app": False}, "main Mini App", "check its address in BotFather"),
        ({"init_data": "hash=00"}, "live table sign-in", "initData"),
    ],
)
async def test_what_never_arrives_fails(club, owner, how, step, why):
    results = failed(await report(club, owner, **how))
    assert list(results) == [step]
    assert why in results[step]


async def test_a_call_with_no_answer_fails_and_with_no_address_the_table_is_skipped(club, owner):
    await club.restart(public_url="")
    club.tg.intercept(502, "sendDocument", times=1)
    results = await report(club, owner)
    assert "is not the Bot API's" in results["file"]
    assert results["live table sign-in"] == "skipped (the live table is off)"


async def test_it_gives_botfathers_steps_and_notices_when_they_are_done(club, owner):
    club.tg.state.main_app = None
    results = await report(club, owner)
    assert results["main Mini App"] == "skipped (not set up in BotFather)"
    assert club.settings.live_table_url in owner.chat.find("Configure Mini App").text
    club.tg.state.main_app = club.settings.live_table_url
    await club.wait(60)
    assert "has a main Mini App now" in owner.chat.last.text


async def test_a_main_mini_app_at_an_old_address_is_not_offered_until_it_is_proved(club, owner):
    await club.wait(60)
    await club.restart(public_url=f"{club.settings.public_url}/moved")
    assert not club.service.mini_app.launch.from_groups
    await club.wait(15, step=5)
    assert club.settings.live_table_url in owner.chat.find("old address").text
    await club.restart()
    assert not club.service.mini_app.launch.from_groups
    assert (await report(club, owner))["main Mini App"] == "ok"
    await club.restart()
    assert club.service.mini_app.launch.from_groups
