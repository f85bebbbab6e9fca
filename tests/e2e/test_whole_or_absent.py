"""Whichever step of a move fails, the move is stored whole or not at all."""

import time

import pytest

from bot.computer.levels import plan
from bot.rhum.moves import Draw
from bot.service.tables import computers
from bot.table.feedback import Say
from storage.driver import Statement
from storage.errors import StorageError
from tests.support.stores import database, fail_once, refuse
from tests.support.thumb import turn_message

pytestmark = pytest.mark.logs_errors
WHOLE = ["meld 5S 6S 7S", "discard KD"]


async def fail_halfway(real, statements):
    await real([statements[0], Statement("SELECT no_such_thing"), *statements[1:]])


async def lose_the_confirmation(real, statements):
    await real(statements)
    raise StorageError("the database failed: disk I/O error")


@pytest.mark.parametrize(
    ("step", "stored"),
    [
        ("load", False),
        ("write", False),
        ("commit", False),
        ("after commit", True),
        ("answer", True),
        ("send", True),
    ],
)
async def test_each_step_fails_in_turn(club, monkeypatch, step, stored):
    group, anna = await club.holding("5S 6S 7S KD 9H")
    await club.press(anna, "Lay all", "K♦")
    if step == "load":
        club.service.tables.forget_cached()
        fail_once(monkeypatch, club, "fetch", "SELECT state", refuse)
    elif step in ("answer", "send"):
        fault = club.tg.fail(
            "answerCallbackQuery" if step == "answer" else None,
            times=None,
            where=lambda call: (call.chat_id is None) == (step == "answer"),
        )
    else:
        failure = {"write": fail_halfway, "commit": refuse, "after commit": lose_the_confirmation}[
            step
        ]
        fail_once(monkeypatch, club, "transact", "UPDATE tables", failure)
    tap = anna.tap(anna.chat.last, "Discard K♢")
    await club.settle()
    assert step not in ("answer", "send") or fault.hits
    club.tg.calm()
    await club.wait(2, step=0.5)

    assert tap.answer.text == ("" if stored else Say.NOT_SAVED.value)
    assert bool(turn_message(anna)) != stored
    assert ("discarded K♦" in group.last.text) == stored
    await club.restart()
    table = await club.table(group)
    assert [str(played.move) for played in table.hand.board.log] == (WHOLE if stored else [])
    if not stored:
        await club.press(anna, "Discard K♦")
        assert [str(p.move) for p in (await club.table(group)).hand.board.log] == WHOLE


async def test_a_full_disk_refuses_taps_and_commands_and_says_so(club):
    group, anna = await club.holding("5S 6S 7S KD 9H")
    before, driver = await club.table(group), club.service.store.driver
    await driver.fetch("PRAGMA query_only = ON")
    assert "could not be saved" in (await club.press(anna, "K♦")).text
    assert "could not be saved" in (await club.send(anna, group, "/pause")).text
    await club.wait(40, step=10)
    await club.wait(3600)
    await driver.fetch("PRAGMA query_only = OFF")
    await club.wait(2, step=1)
    assert await club.table(group) == before
    await club.press(anna, "K♦", "Discard K♦")
    assert "discarded K♦" in group.find(button="My hand").text


@pytest.mark.parametrize("state", ["{broken", '{"format": 99}'])
async def test_one_unreadable_table_stops_no_other(club, state):
    broken, users = await club.match(3)
    healthy, others = await club.match(["Eva", "Fabio", "Gino"], title="Sunday")
    table_id, turn = (await club.table(broken)).id, (await club.table(healthy)).turn
    await club.stop()
    with database(club) as connection, connection:
        connection.execute("UPDATE tables SET state = ? WHERE id = ?", (state, table_id))
    await club.start()
    await club.wait(300)
    assert (await club.table(healthy)).turn == turn + 1
    await club.play_turn(others)
    assert "cannot be read" in (await club.press(club.on_turn(users), "Draw two")).text
    assert "cannot be read" in (await club.send(users[0], broken, "/table")).text
    assert (await club.send(users[0], broken, "/newgame")).find("Deal")


@pytest.mark.parametrize("fault", ["raises", "cheats", "overruns"])
async def test_when_a_computer_fails_easy_moves_and_the_fault_is_logged(
    club, monkeypatch, caplog, fault
):
    def faulty(level, view, seed=0):
        if level == "easy":
            return plan(level, view)
        if fault == "overruns":
            time.sleep(0.05)
        return {}[seed] if fault == "raises" else (Draw(), Draw())

    monkeypatch.setattr(computers, "plan", faulty)
    monkeypatch.setattr(computers, "OVERRUN", 0.01 if fault == "overruns" else 5)
    _, users = await club.match(1, computers=2)
    await club.play_turn(users)
    assert club.on_turn(users)
    assert "the normal computer failed, so easy moves" in caplog.text
    assert ("TimeoutError" in caplog.text) == (fault == "overruns")
