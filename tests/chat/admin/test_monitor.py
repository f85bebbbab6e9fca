"""Owners get one message when something needs them, and one when it is over."""

import sqlite3
from contextlib import closing

import pytest

from bot.chat import routes
from bot.chat.outbound.rate_limits import Priority
from storage.errors import Replaced
from tests.support.owners import open_page, texts

pytestmark = pytest.mark.logs_errors


def told_twice(owner, last, what):
    began, over = texts(owner.chat, last)
    return began.startswith(f"⚠️ {what}.") and over.startswith(f"✅ {what}: over")


async def test_a_database_that_refuses_is_told_of_while_it_does(club, owner, tmp_path):
    last = owner.chat.last
    with closing(sqlite3.connect(tmp_path / "rhum.db", isolation_level=None)) as other:
        full = "SELECT abs(-9223372036854775807 - 1)"  # an error that is no conflict
        for table in ("meta", "letters"):
            other.execute(f"CREATE TRIGGER no_{table} BEFORE INSERT ON {table} BEGIN {full}; END")
        await club.wait(120, step=5)
        assert "Moves cannot be saved" in owner.chat.last.text
        other.executescript("DROP TRIGGER no_meta; DROP TRIGGER no_letters")
    await club.wait(120, step=5)
    assert told_twice(owner, last, "Moves cannot be saved")
    assert "Moves cannot be saved: over" in (await open_page(club, owner)).text


async def test_trouble_that_comes_and_goes_is_one_spell_across_a_restart(club, owner):
    last = owner.chat.last
    for _ in range(3):
        club.tg.fail("getUpdates", status=409, description="Conflict: terminated", times=3)
        await club.restart()
        await club.wait(40, step=5)
    await club.wait(150, step=5)
    assert told_twice(owner, last, "Two copies of the bot are running")


async def test_a_hiccup_is_not_told_and_an_outage_is(club, owner):
    last = owner.chat.last
    club.tg.fail("getUpdates", times=4)
    await club.restart()
    await club.wait(8, step=0.25)
    await club.wait(100, step=5)
    assert texts(owner.chat, last) == []
    fault = club.tg.fail("getUpdates", times=None)
    await club.restart()
    await club.wait(60, step=2)
    fault.clear()
    await club.wait(100, step=5)
    assert told_twice(owner, last, "Telegram cannot be heard")


async def test_a_token_that_is_used_up_is_told_of(paced_club):
    club, owner = paced_club, await paced_club.person("Marta")
    await club.restart(owners=(owner.id,))
    last, limiter = owner.chat.last, club.host.status.app.scheduler._limiter
    for _ in range(80):
        for _ in range(27):
            limiter.ask(Priority.ANSWER, lambda: None)
        await club.wait(1.05)
    await club.wait(150, step=5)
    assert told_twice(owner, last, "The send limit is nearly used up")
    assert "at most 8" in (await open_page(club, owner)).text


async def test_errors_of_the_bots_own_are_told_once(club, owner, monkeypatch):
    monkeypatch.setitem(routes.COMMANDS, "help", lambda *_: 1 / 0)
    anna, last = await club.person("Anna"), owner.chat.last
    for _ in range(3):
        await club.send(anna, anna.chat, "/help")
        await club.wait(60, step=5)
    await club.wait(4000, step=100)
    assert told_twice(owner, last, "A tap or a command failed")


async def test_a_bot_whose_database_is_deleted_says_so_as_it_stops(club, owner, tmp_path):
    (tmp_path / "rhum.db").unlink()
    club.clock.advance(1)
    with pytest.raises(Replaced, match="rhum restore"):
        await club.running
    assert "I have stopped" in owner.chat.last.text
