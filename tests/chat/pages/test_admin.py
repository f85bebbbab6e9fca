"""/admin and `rhum status`: the figures, the tables, and announcements."""

import json
import re
import sqlite3
import time
from contextlib import closing

import pytest

from bot.i18n import MAIN_LANGUAGES
from bot.table.people import DAY
from storage.change import Change
from tests.fixtures.kept import files, take_over
from tests.support.owners import open_page, texts
from tests.support.process import environment, rhum

CARD = re.compile(r"(10|[2-9JQKA])[♠♥♦♣♤♡♢♧]|🃏")


async def counts(club, owner):
    text = (await open_page(club, owner)).text
    return [int(re.search(f"{x}: (\\d+)", text)[1]) for x in ("Matches on", "Groups", "this week")]


async def status(folder, url, *flags):
    async with rhum(folder, environment(database_url=url), "status", *flags) as command:
        assert await command.ended() == 0, command.output
    return json.loads(command.output) if flags else command.output


async def test_the_figures_follow_the_games(club, owner, database_url, tmp_path):
    club.clock._now = time.time()
    await club.restart(database_url=database_url)
    group, users = await club.gather()
    await club.lobby(group, users)
    assert await counts(club, owner) == [0, 1, 0]
    await club.tap(users[0], group.find(button="Deal"), "Deal")
    other, _ = await club.match(2, computers=1, title="Other")
    await club.send(users[0], users[0].chat, "/start lesson")
    assert await counts(club, owner) == [2, 2, 5]

    await club.wait(5)
    figures = await status(tmp_path, database_url, "--json")
    wanted = {"running": True, "matches_on": 2, "groups": 2}
    assert figures.items() >= (wanted | {"players_this_week": 5, "access": "open"}).items()
    assert figures["last_move"] == pytest.approx(club.clock.date() - 5)
    assert figures["send_limit_used"] > 0
    assert "Matches on: 2\nGroups: 2\nPlayers this week: 5" in await status(tmp_path, database_url)

    await club.tap(users[1], await club.send(users[1], users[1].chat, "/forgetme"), "Yes, forget")
    other.remove_bot()
    await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")
    assert await counts(club, owner) == [1, 1, 4]
    await club.restart(down_for=7 * DAY)
    assert await counts(club, owner) == [1, 1, 0]
    assert "Last move" in owner.chat.last.text
    await club.restart(down_for=24 * DAY)
    assert await counts(club, owner) == [0, 1, 0]
    await club.stop()
    assert (await status(tmp_path, database_url, "--json"))["running"] is False


async def test_the_releases_matches_are_counted_once_it_is_upgraded(club, tmp_path):
    url = f"sqlite:///{tmp_path / 'old.db'}"

    def matches_on(name, script=""):
        with closing(sqlite3.connect(tmp_path / name)) as database:
            database.executescript(script)
            states = [json.loads(s) for (s,) in database.execute("SELECT state FROM tables")]
        return sum(s.get("phase") in ("cut", "play") and not s.get("lesson") for s in states)

    matches_on("unopened.db", files(1, url)[0].read_text("utf-8"))
    async with rhum(tmp_path, environment(database_url="sqlite:///unopened.db"), "status") as early:
        assert await early.ended() == 1
    assert early.output.strip().endswith("has not run on the database yet: start the bot first")
    await take_over(club, 1, url)
    after = await status(tmp_path, url, "--json")
    assert after["matches_on"] == matches_on("old.db") > 15
    assert after["groups"] > 20


async def test_status_makes_no_database(tmp_path):
    async with rhum(tmp_path, environment(), "status") as command:
        assert await command.ended() == 1
    assert "there is no database" in command.output
    assert list(tmp_path.iterdir()) == []


async def test_nothing_that_admin_reads_scans_a_table(club, owner):
    await club.match()
    driver, asked = club.service.store.driver, []
    fetch = driver.fetch
    driver.fetch = lambda sql, *args: asked.append((sql, args)) or fetch(sql, *args)
    for page in ("Matches", "Groups", "People"):
        await open_page(club, owner, page)
    plans = [
        row[3] for sql, args in asked for row in await fetch(f"EXPLAIN QUERY PLAN {sql}", *args)
    ]
    assert any("matches_on_in_order" in plan for plan in plans)
    whole = [p for p in plans if re.fullmatch(r"SCAN (tables|chats|matches_on)|.*TEMP B-TREE.*", p)]
    assert whole == []


@pytest.mark.parametrize("language", MAIN_LANGUAGES)
async def test_every_page_can_be_reached_and_shows_no_card(club, language):
    await club.match(["<b>Anna", "/endgame", "Carla"], title="<i>Bar")
    owner = await club.person("Marta", language=language)
    await club.restart(owners=(owner.id,))
    panel, seen, waiting = await open_page(club, owner), {}, ["admin:home:0:"]
    while waiting:
        seen[data := waiting.pop()] = ""
        tap = owner.forge(panel, data, inaccessible=True)
        await club.settle()
        await tap
        page = owner.chat.last
        seen[data] = "\n".join([page.text, *page.labels])
        found = (b.data for b in page.buttons if b.data.startswith("admin:"))
        waiting += [d for d in dict.fromkeys(found) if d not in seen and d not in waiting]
    assert len({data.split(":")[1] for data in seen}) == 13
    assert not [text for text in seen.values() if CARD.search(text)]
    assert any("<b>Anna" in text and "<i>Bar" in text for text in seen.values())
    assert not club.tg.refused


async def test_an_owner_ends_a_table_and_its_players_are_told(club, owner):
    group, users = await club.match()
    panel = await open_page(club, owner, "Matches", "Friday", "End this table…")
    assert (await club.table(group)).playing
    assert "counts once" in (await club.tap(owner, panel, "Yes, end it")).text
    await club.look()
    await club.tap(owner, panel, "Yes, end it")
    assert all(chat.find("host of this bot has ended") for chat in (group, users[0].chat))
    assert await counts(club, owner) == [0, 1, 3]
    assert (await club.send(users[0], group, "/newgame")).find("Deal")


@pytest.mark.logs_errors
async def test_a_table_that_cannot_be_read_is_told_of_and_can_be_ended(club, owner):
    group, _ = await club.match()
    table, change = await club.table(group), Change()
    change.save_table(table.id, table.version + 1, "{}")
    await club.service.store.commit(change)
    await club.restart()
    await club.wait(300, step=20)
    assert "A table is stuck" in owner.chat.last.text
    await open_page(club, owner, "Matches", "Friday", "End this table…", "Yes, end it")
    await club.wait(700, step=50)
    assert "A table is stuck: over" in owner.chat.last.text
    assert (await counts(club, owner))[0] == 0


async def test_an_announcement_is_previewed_and_reaches_each_chat_in_play_once(club, owner):
    idle, _ = await club.gather(1, title="Idle")
    group, users = await club.match()
    await club.deal((await club.gather(users, title="Other"))[0], users)
    words = "Back at <b>nine</b> & later"
    cancelled = await club.send(owner, owner.chat, "/announce Wrong")
    send_wrong = cancelled.button("Send").data
    await club.tap(owner, cancelled, "Cancel")
    preview = await club.send(owner, owner.chat, f"/announce {words}")
    assert words in preview.text
    assert "2 tables" in preview.text
    assert not group.find("From the host")
    await club.look()
    assert "out of date" in (await club.forge(owner, cancelled, send_wrong)).text
    send = preview.button("Send")
    owner.tap(preview, send), owner.tap(preview, send)
    await club.settle()
    for chat, times in ((group, 1), (users[0].chat, 1), (idle, 0)):
        told = [text for text in texts(chat) if "From the host" in text]
        assert [words in text for text in told] == [True] * times
    assert "at most 1000" in (await club.send(owner, owner.chat, "/announce " + "x" * 1001)).text
