"""/score, /stats, /top and /export, against figures worked out from two fixed records."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from bot.cli import main
from bot.rhum import Match, Rules, replay
from bot.service.formats import as_json
from bot.table.people import DAY, HOUR, MINUTE
from bot.table.stats.careers import Career
from storage.change import Change
from storage.sqlite.files import reading
from tests.fixtures.kept import take_over
from tests.support.games import position
from tests.support.hosts import eventually
from tests.support.recorded import play_record


# match-of-four, by seat:     Anna  Bruno  Carla  Dario   closer
#                        1     290     50     50    100   Anna, in hand
#                        2     330    200    380    365   Anna
#                        3     265    385    135    165   Anna
#                        4     170    335    225    -40   Bruno
#                        5     175    220    545    290   Carla
# house-target, to 500:         40    545   -175     30   the second seat, in hand
async def test_score_during_a_match(club):
    group, users = await club.gather(4, pictures=True)
    await play_record(club, group, users, "match-of-four", hands=3)
    await club.rig(group, phase="play", hand=position("5S 6S 7S KD 9H"))
    await club.press(users[0], "Lay all", "K♦", "Discard")
    score = await club.send(users[1], group, "/score")
    assert score.text == (
        "📊 Score\nHand 4 · first to 2000\n\n"
        "A) Anna & Carla: 1450\n550 to go · opens with 150 · laid 20 this hand\n\n"
        "B) Bruno & Dario: 1265\n735 to go · laid 0 this hand\n\n"
        "          A         B\n"
        "1 +340  340 +150  150\n"
        "2 +710 1050 +565  715\n"
        "3 +400 1450 +550 1265"
    )
    assert (await club.send(users[2], users[2].chat, "/punti")).text.endswith(score.text[8:])
    await club.tap(users[0], score, "📋 2")
    assert re.search(r"Anna: \d+ − 0 \+ 30 = 330\n", score.text)
    assert "Anna & Carla: +710 → 1050" in score.text
    await club.tap(users[0], score, "« Back")
    await club.look()
    await club.tap(users[0], score, "Chart")
    assert group.last.photo.startswith(b"\x89PNG")

    exported = replay((await club.send(users[0], group, "/export")).document.data)
    assert (exported.match.totals, exported.unfinished) == ((1450, 1265), None)


async def two_matches(club):
    group, users = await club.gather(4)
    anna, bruno, carla, dario = users
    await play_record(club, group, users, "match-of-four")
    await play_record(club, group, [bruno, anna, carla, dario], "house-target")
    return group, users


async def test_stats_and_top(club):
    group, (anna, bruno, _, _) = await two_matches(club)
    # Plackett-Luce with equal pairs, twice: mu moves from 25 by 1.964 and then by 1.924, and
    # sigma falls to 8.027. A rating is 1000 + 20 * (mu - 3 * sigma).
    assert (await club.send(anna, group, "/top")).text.splitlines()[1:5] == [
        "🥇 Anna: 1096 · won 2 of 2",
        "🥈 Carla: 1019 · won 1 of 2",
        "🥉 Dario: 1018 · won 1 of 2",
        "4. Bruno: 941 · won 0 of 2",
    ]
    assert (await club.send(anna, group, "/stats")).text.splitlines() == [
        "📈 Anna",
        "Matches: 2 · wins: 2",
        "Rating: 1096",
        "Hands: 6 · points a hand: 296",  # (1230 + 545) / 6
        "Best hand: 545",
        "Closes: 4 · in hand: 2",
        "Best partner: Carla (1 won, 0 lost)",
        "Against Bruno: 2 won, 0 lost",
        "Against Dario: 1 won, 0 lost",
        "Against Carla: 1 won, 0 lost",
    ]
    assert "Hands: 6 · points a hand: 205" in (await club.send(bruno, bruno.chat, "/stats")).text
    score = (await club.send(bruno, group, "/score")).text
    assert "A) Bruno & Carla: −135\n\nB) Anna & Dario: 575 🏆" in score
    assert "🥇 Anna" in score

    elsewhere, _ = await club.gather([anna], title="Elsewhere")
    assert "No figures" in (await club.send(anna, elsewhere, "/stats")).text
    assert "No match" in (await club.send(anna, elsewhere, "/top")).text


async def test_an_earlier_match_can_be_opened_and_exported(club):
    group, users = await two_matches(club)
    await club.tap(users[0], await club.send(users[0], group, "/export"), "Other matches")
    assert group.last.labels == [
        "🏁 Match 2 · 15 Jan 2027 · −135 : 575",
        "🏁 Match 1 · 15 Jan 2027 · 2565 : 2070",
    ]
    await club.look()
    await club.tap(users[0], group.last, "Match 1")
    result = replay(group.last.document.data)
    assert (result.players, result.match.totals) == (
        ("Anna", "Bruno", "Carla", "Dario"),
        (2565, 2070),
    )
    own = await club.send(users[0], users[0].chat, "/score")
    await club.tap(users[0], own, "2565")
    assert "Match 1, finished" in own.text


async def test_a_rebuild_from_the_records_agrees(club, monkeypatch, capsys):
    group, users = await two_matches(club)
    await play_record(club, group, users, "match-of-four", hands=2)
    await club.send(users[1], group, "/leave")
    await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")
    home = (await club.table(group)).home
    counted = await club.service.history.careers_in(home)
    change = Change()
    change.drop_careers(home)
    await club.service.store.commit(change)
    assert (len(counted), await club.service.history.careers_in(home)) == (4, {})
    await club.stop()
    monkeypatch.setenv("DATABASE_URL", club.settings.database_url)
    assert await asyncio.to_thread(main, ["recount"]) == 0
    assert "3 matches" in capsys.readouterr().out
    await club.start()
    assert await club.service.history.careers_in(home) == counted


@pytest.mark.parametrize("finished", [True, False])
@pytest.mark.parametrize("by_blocking", [True, False])
async def test_walking_out_dodges_no_loss(club, finished, by_blocking):
    group, users = await club.gather(4)
    await play_record(club, group, users, "match-of-four", hands=4)
    await club.wait(60)
    users[1].block() if by_blocking else group.leave(users[1])
    await club.settle()
    if finished:
        await club.rig(group, phase="play", hand=position("3H 3H 3D"))
        await club.press(users[0], "Lay all")
    else:
        question = await club.send(users[0], group, "/endgame")
        for user in (users[0], users[2]):
            await club.tap(user, question, "Yes")
    top = (await club.send(users[0], group, "/top")).text
    assert re.search(r"Bruno: 9[0-9]+ · won 0 of 1", top)
    assert ("Dario" in top) == finished
    careers = await club.service.history.careers_in((await club.table(group)).home)
    # The last hand is rigged to have no turn, so someone who has left took no part in it.
    hands = [4 + by_blocking, 5, 5, 5] if finished else [0] * 4
    assert sorted(career.hands for career in careers.values()) == hands


async def test_a_match_with_a_computer_is_counted_but_not_rated(club):
    group, users = await club.match(2, computers=2)
    table = await club.table(group)
    await club.rig(group, match=replace(table.match, totals=(1990, 0)), hand=position("3H 3H 3D"))
    await club.press(users[0], "Lay all")
    assert "• Anna: not rated · won 1 of 1" in (await club.send(users[0], group, "/top")).text


@pytest.mark.parametrize("players", [3, 4])
async def test_score_fits_a_phone_after_40_hands(club, players):
    group, users = await club.match([letter * 64 for letter in "WXYZ"[:players]])
    match = (await club.table(group)).match
    gains = (-1005, 45, -300)[: len(match.totals)]
    await club.rig(
        group, match=replace(match, hands=(gains,) * 40, totals=tuple(40 * g for g in gains))
    )
    score = await club.send(users[0], group, "/score")
    for first in (31, 21, 11, 1):
        grid = score.text.split("\n\n")[-1].splitlines()
        assert max(map(len, grid)) <= 24
        assert grid[1].split()[:2] == [str(first), "-1005"]
        assert score.labels[0] == f"📋 {first}"
        if first > 1:
            await club.tap(users[0], score, "« Earlier")


def everything_on_disk(club):
    path = Path(club.settings.database_url.removeprefix("sqlite:///"))
    with closing(sqlite3.connect(path)) as connection:
        dump = "\n".join(connection.iterdump()).encode()
    return dump + path.read_bytes() + Path(f"{path}-wal").read_bytes()


async def test_forgetme_asks_first_and_then_leaves_neither_id_nor_name(club):
    group, users = await two_matches(club)
    anna, bruno = users[:2]
    await club.send(bruno, group, "/notify")
    await club.deal(group, users)
    await club.send(bruno, bruno.chat, "/newgame")
    assert "Telegram id" in (await club.send(bruno, bruno.chat, "/privacy")).text
    annas = (await club.send(anna, group, "/stats")).text

    question = await club.send(bruno, group, "/forgetme")
    assert "not for you" in (await club.tap(anna, question, "Yes")).text
    await club.tap(bruno, question, "No")
    assert all(trace.encode() in everything_on_disk(club) for trace in ("Bruno", str(bruno.id)))

    question = await club.send(bruno, bruno.chat, "/forgetme")
    bruno.tap(question, "Yes")
    await club.tap(bruno, question, "Yes")
    assert "forgotten" in question.text
    assert not bruno.chat.find("Friday cards · hand")
    bruno.say(group, "bye", reply_to=group.last)
    bruno.block()
    await club.settle()
    assert not any(trace.encode() in everything_on_disk(club) for trace in ("Bruno", str(bruno.id)))

    assert (await club.send(anna, group, "/stats")).text == annas.replace("Bruno", "Former player")
    assert "Bruno" not in (await club.send(anna, group, "/top")).text
    exported = replay((await club.send(anna, group, "/export")).document.data)
    assert exported.players == ("Former player", "Anna", "Carla", "Dario")
    await club.play_until(
        users, lambda: group.find("📋 Hand 1", after=group.find("Former player has left"))
    )


async def test_forgetme_leaves_nothing_when_it_was_slow_enough_to_be_parked(club, monkeypatch):
    _, users = await club.match()
    bruno = users[1]
    question = await club.send(bruno, bruno.chat, "/forgetme")
    forget = club.service.forget

    async def slowly(*arguments):
        await eventually(club.service.inbox.parked)
        await forget(*arguments)

    monkeypatch.setattr(club.service, "forget", slowly)
    bruno.tap(question, "Yes")
    await club.settle()
    assert "forgotten" in question.text
    assert not any(trace.encode() in everything_on_disk(club) for trace in ("Bruno", str(bruno.id)))


@pytest.mark.parametrize("restarted", [False, True])
async def test_forgetme_beside_a_backup_leaves_nothing_once_that_is_over(club, restarted):
    _, (_, bruno, *_) = await club.match()
    question = await club.send(bruno, bruno.chat, "/forgetme")
    with reading(club.settings.database) as backup:
        backup.execute("SELECT * FROM meta").fetchall()
        await club.tap(bruno, question, "Yes")
        await club.wait(3 * MINUTE, step=MINUTE)
        if restarted:
            await club.restart()
    assert b"Bruno" in everything_on_disk(club)
    await club.wait(MINUTE)
    assert b"Bruno" not in everything_on_disk(club)


async def test_a_group_that_removed_the_bot_is_erased_after_30_days(club):
    group, users = await club.gather(4)
    await play_record(club, group, users, "house-target")
    await club.deal(group, users)
    group.remove_bot()
    await club.settle()
    await club.restart(down_for=30 * DAY - HOUR)
    assert b"Friday cards" in everything_on_disk(club)
    await club.wait(HOUR)
    for trace in (b"Friday cards", str(group.id).encode(), b"discard"):
        assert trace not in everything_on_disk(club)
    assert "not in a match" in (await club.send(users[0], users[0].chat, "/score")).text


async def end(club, group):
    await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")


async def close_to_winning(club, group):
    """Seat 0 is on turn, and wins the match if it lays all that it holds."""
    match = (await club.table(group)).match
    totals = (1990, *[0] * (len(match.totals) - 1))
    hand = position("3H 3H 3D", players=match.players)
    await club.rig(group, phase="play", match=replace(match, totals=totals), hand=hand)


async def win(club, group, user):
    await close_to_winning(club, group)
    await club.look()
    await club.press(user, "Lay all")


async def forget(club, user):
    await club.tap(user, await club.send(user, user.chat, "/forgetme"), "Yes")


async def careers(club, group):
    return await club.service.history.careers_in((await club.table(group)).home)


async def key_of(club, user):
    return (await club.service.profiles.find(user.id)).key


def sql(club, statement):
    path = club.settings.database_url.removeprefix("sqlite:///")
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


async def recount(club, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", club.settings.database_url)
    return await asyncio.to_thread(main, ["recount"])


NAMELESS = "SELECT * FROM careers WHERE person NOT IN (SELECT key FROM chats)"


async def test_two_marcos_keep_their_labels_whoever_wins_and_wherever_they_sit(club):
    group, (first, second, carla, dario) = await club.gather(["Marco", "Marco", "Carla", "Dario"])
    await play_record(club, group, [first, second, carla, dario], "house-target")
    score = (await club.send(carla, group, "/score")).text
    [winner] = re.findall(r"B\) (Marco \(\d\)) & Dario: 575 🏆", score)
    [loser] = re.findall(r"A\) (Marco \(\d\)) & Carla", score)
    assert f"🥇 {winner}" in score
    assert (await club.send(second, group, "/stats")).text.startswith(f"📈 {winner}\n")
    assert f"Against {loser}:" in (await club.send(second, second.chat, "/stats")).text

    third = await club.person("Marco")
    group.join(third)
    lobby = await club.lobby(group, [second, third, carla])
    assert f"1. {winner}\n2. Marco (3)" in lobby.text
    await club.tap(second, lobby, "Deal")
    await win(club, group, second)
    assert f"🥇 {winner}" in (await club.send(carla, group, "/top")).text


async def test_equals_share_a_place_and_a_forgotten_winner_keeps_theirs(club, monkeypatch):
    group, users = await club.gather(4)
    await play_record(club, group, users, "house-target")
    before = (await club.send(users[0], group, "/top")).text
    places = sorted(line.split(":")[0] for line in before.splitlines()[1:5])
    assert places == ["🥇 Bruno", "🥇 Dario", "🥉 Anna", "🥉 Carla"]

    await forget(club, users[1])
    assert sql(club, NAMELESS) == []
    top = (await club.send(users[0], group, "/top")).text
    assert top == before.replace("Bruno", "Former player")
    await forget(club, users[3])
    assert (await club.send(users[0], group, "/top")).text.count("🥇 Former player (") == 2

    counted = await careers(club, group)
    await club.stop()
    assert await recount(club, monkeypatch) == 0
    await club.start()
    assert (await careers(club, group), sql(club, NAMELESS)) == (counted, [])


async def test_someone_forgotten_during_a_match_gets_no_row_when_it_ends(club):
    group, users = await club.gather(4)
    await play_record(club, group, users, "house-target")
    await club.deal(group, users)
    await forget(club, users[1])
    await win(club, group, users[0])
    assert sql(club, NAMELESS) == []
    top = (await club.send(users[0], group, "/top")).text
    assert re.search(r"Former player: \d+ · won 1 of 2", top)


async def test_a_match_ended_early_is_in_nobodys_means(club):
    group, users = await club.gather(4)
    await play_record(club, group, users, "match-of-four", hands=1)
    await end(club, group)
    assert "No figures" in (await club.send(users[0], group, "/stats")).text


async def test_a_walk_out_in_the_first_hand_is_a_loss(club):
    group, users = await club.match(3)
    await club.send(users[1], group, "/leave")
    await end(club, group)
    top = (await club.send(users[0], group, "/top")).text
    assert top.split("\n\n")[0].splitlines()[1:] == ["1. Bruno: 979 · won 0 of 1"]


@pytest.mark.parametrize("kicked", [False, True])
async def test_who_never_came_back_gains_nothing_from_their_seats_win(club, kicked):
    group, (anna, bruno, _) = await club.match(3)
    if kicked:
        await club.tap(group.olga, await club.send(group.olga, group, "/kick"), "Anna")
    else:
        await club.send(anna, group, "/leave")
    eva = await club.person("Eva")
    group.join(eva)
    await club.forge(eva, group.last, f"join:{(await club.table(group)).id}:0")
    await win(club, group, eva)
    top = (await club.send(bruno, group, "/top")).text
    assert "Anna" not in top if kicked else "• Anna: not rated · won 0 of 1" in top
    assert "• Eva: not rated · won 1 of 1" in top
    for user in (anna, eva):
        assert "partner" not in (await club.send(user, group, "/stats")).text


async def test_a_win_for_someone_who_has_left_is_shown_as_the_computers(club):
    group, (anna, bruno, _) = await club.match(3)
    await club.send(anna, group, "/leave")
    await close_to_winning(club, group)
    assert group.find("🏆 Anna 🤖 wins!")
    score = (await club.send(bruno, group, "/score")).text
    assert re.search(r"A\) Anna 🤖: \d+ 🏆", score)
    assert "• Anna: not rated · won 0 of 1" in score


async def test_the_upgrade_puts_right_what_the_first_release_counted(club, tmp_path):
    sqlite_url = f"sqlite:///{tmp_path / 'old.db'}"
    ended = "(SELECT key FROM chats WHERE profile LIKE '%\"ended early\"%')"
    winners = "SELECT person FROM careers WHERE career LIKE '%\"wins\":1%'"
    # That release's /forgetme.
    scenes = await take_over(club, 1, sqlite_url, f"DELETE FROM chats WHERE key IN ({winners});")
    await club.stop()
    with_hands = f"SELECT 1 FROM careers WHERE home IN {ended} AND career NOT LIKE '%\"hands\":0%'"
    [before] = (tmp_path / "backups").glob("old-*schema-1.db")
    with reading(before) as old:
        assert all(old.execute(query).fetchall() for query in (with_hands, NAMELESS))
    assert sql(club, with_hands) == sql(club, NAMELESS) == []
    await club.start()
    won = scenes["won"]
    assert "🥇 Former player" in (await club.send(won.people["Bruno"], won.group, "/top")).text
    score = await club.send(won.people["Bruno"], won.group, "/score")
    assert score.text.splitlines()[1] == "Match 2, finished"  # as it was called, and with no date


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET state = '{' WHERE id = LAST",
        "UPDATE hands SET hand = 'x' WHERE table_id = LAST",
        "UPDATE hands SET hand = replace(hand, '\"draw\"', '\"drew\"') WHERE table_id = LAST",
        "UPDATE hands SET hand = json_set(hand, '$.credited[0]', 7) WHERE table_id = LAST",
        "DELETE FROM hands WHERE table_id = LAST",
    ],
)
async def test_recount_changes_nothing_if_anything_is_damaged(club, monkeypatch, capsys, damage):
    for title in ("One", "Two"):
        await play_record(club, *await club.gather(4, title=title), "house-target")
    await club.stop()
    sql(club, "UPDATE careers SET career = json_set(career, '$.wins', 9)")
    [(last,)] = sql(club, "SELECT id FROM tables ORDER BY home DESC LIMIT 1")
    sql(club, damage.replace("LAST", f"'{last}'"))
    before = sql(club, "SELECT * FROM careers")
    assert await recount(club, monkeypatch) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert f"table {last} is damaged" in line
    assert sql(club, "SELECT * FROM careers") == before


async def all_pages(club, user, message, turn):
    pages = [(message.text, message.labels)]
    while message.find(turn):
        await club.tap(user, message, turn)
        pages.append((message.text, message.labels))
    return pages


async def test_every_match_can_be_reached_and_none_is_promised_that_is_not_there(club):
    group, users = await club.gather(3)
    anna = users[0]
    for number in range(1, 10):
        await club.deal(group, users)
        await end(club, group)
        await club.wait(DAY)
        if number == 8:
            score = await club.send(anna, group, "/score")
            await club.tap(anna, score, "Matches")
            assert [label[:9] for label in score.labels] == [
                f"🏁 Match {n}" for n in range(8, 0, -1)
            ]
    await club.tap(anna, await club.send(anna, anna.chat, "/newgame"), "Deal")
    await club.rig(anna.chat, match=Match.new(Rules(), 4, 0))  # in case a computer has closed

    played = [f"🏁 {14 + n} Jan 2027 · #{n} Friday cards · 0 : 0 : 0" for n in range(9, 0, -1)]
    practice = "▶️ 24 Jan 2027 · #1 Practice · 0 : 0"
    score = await club.send(anna, anna.chat, "/score")
    await club.tap(anna, score, "Matches")
    export = await club.send(anna, anna.chat, "/export")
    for message, wanted in ((score, [practice, *played]), (export, played)):
        first, second = (labels for _, labels in await all_pages(club, anna, message, "Earlier"))
        assert (first, second) == ([*wanted[:8], "« Earlier"], [*wanted[8:], "Latest »"])
        await club.look()
        await club.tap(anna, message, "Latest")
        assert message.labels == first


async def test_eight_won_matches_fill_one_page_and_a_ninth_is_reached_beside_a_practice(club):
    group, users = await club.gather(3)
    anna = users[0]
    for number in range(1, 10):
        await club.deal(group, users)
        await win(club, group, anna)
        if number == 8:
            await club.tap(anna, await club.send(anna, group, "/export"), "Other matches")
            assert [label[:7] for label in group.last.labels] == ["🏁 Match"] * 8
    await club.tap(anna, await club.send(anna, anna.chat, "/newgame"), "Deal")
    export = await club.send(anna, anna.chat, "/export")
    if export.document:
        await club.tap(anna, export, "Other matches")
    pages = await all_pages(club, anna, anna.chat.last, "Earlier")
    rows = [label for _, labels in pages for label in labels if "Friday cards" in label]
    assert len(set(rows)) == 9
    assert all("15 Jan 2027" in row for row in rows)


async def test_a_first_win_after_two_closed_lobbies_is_match_1(club):
    group, users = await club.gather(3)
    for _ in range(2):
        await club.lobby(group, users[:1])
        await end(club, group)
    await club.deal(group, users)
    await win(club, group, users[0])
    assert "Match 1, finished" in (await club.send(users[0], group, "/score")).text


async def test_only_matches_are_numbered(club):
    group, users = await club.gather(3)
    for number in (1, 2):
        for _ in range(2):
            await club.lobby(group, users[:1])
            await end(club, group)
        await club.deal(group, users)
        await end(club, group)
        score = await club.send(users[0], group, "/score")
        assert f"Match {number}, ended early · 15 Jan 2027" in score.text
        assert bool(score.find("Matches")) == (number == 2)
        export = await club.send(users[0], group, "/export")
        assert export.document.name == f"rhum-match-{number}.json"


@pytest.mark.parametrize("turns", [None, 0, 3], ids=["before the cut", "at the deal", "in play"])
async def test_the_seal_of_a_hand_left_unfinished_can_be_checked(club, turns):
    group, users = await club.gather(3)
    await club.tap(users[0], await club.lobby(group, users), "Deal")
    for _ in range(0 if turns is None else turns + 1):
        await club.play_turn(users)
    assert "No hand" in (await club.send(users[0], group, "/export")).text
    hand = (await club.table(group)).hand
    await end(club, group)
    await club.tap(users[0], await club.send(users[0], group, "/score"), "Record")
    result = replay(group.last.document.data)
    [seal] = result.seals
    assert group.find(seal)
    assert (b'"uncut": true' in group.last.document.data) == (hand is None)
    assert hand in (None, result.unfinished)


async def test_the_record_of_a_match_ended_in_its_second_hand_holds_that_hand(club):
    group, users = await club.match(3)
    await club.play_until(users, lambda: group.find("📋"))
    await club.play_turn(users)  # the cut
    hand = (await club.table(group)).hand
    await end(club, group)
    result = replay((await club.send(users[0], group, "/export")).document.data)
    assert result.unfinished == hand is not None
    assert [bool(group.find(seal)) for seal in result.seals] == [True, True]


async def test_a_record_says_who_played_each_hand(club, tmp_path, capsys):
    group, users = await club.gather(4)
    await play_record(club, group, users, "match-of-four", hands=1)
    await club.send(users[0], group, "/leave")
    eva = await club.person("Eva")
    group.join(eva)
    await club.forge(eva, group.last, f"join:{(await club.table(group)).id}:0")
    await end(club, group)
    record = (await club.send(eva, group, "/export")).document.data
    assert json.loads(record)["hands"][0].get("players") == ["Anna", "Bruno", "Carla", "Dario"]
    result = replay(record)
    assert [names[0] for names in (*result.played_by, result.players)] == ["Anna", "Eva", "Eva"]
    assert all(group.find(seal) for seal in result.seals[1:])
    (tmp_path / "match.json").write_bytes(record)
    assert main(["replay", str(tmp_path / "match.json")]) == 0
    assert "Hand 1: Anna closed" in capsys.readouterr().out


async def save_careers(club, rows):
    change = Change()
    for home, person, career in rows:
        change.save_career(home, person, as_json(career))
    await club.service.store.commit(change)


async def test_top_is_paged_and_shows_the_askers_place(club):
    group, users = await club.gather([f"P{n}" for n in range(1, 17)])
    home = await key_of(club, group)
    keys = [await key_of(club, user) for user in users]
    rows = [(home, key, Career(1, int(n < 8), rated=1, mu=50 - n)) for n, key in enumerate(keys)]
    await save_careers(club, rows)
    top = await club.send(users[-1], group, "/top")
    first, second = (text for text, _ in await all_pages(club, users[0], top, "Next"))
    assert re.findall(r"P(\d+):", first) == [str(n) for n in range(1, 17)]
    assert re.findall(r"\S+ P\d+", second) == ["16. P16", "🥇 P1"]


async def test_stats_reach_every_group(club):
    anna = await club.person("Anna")
    groups = [(await club.gather([anna], title=f"Club {n}"))[0] for n in range(6)]
    person = await key_of(club, anna)
    await save_careers(club, [(await key_of(club, g), person, Career(1)) for g in groups])
    pages = await all_pages(club, anna, await club.send(anna, anna.chat, "/stats"), "Next")
    shown = re.findall(r"Club \d", "".join(text for text, _ in pages))
    assert sorted(shown) == [group.title for group in groups]


async def test_a_caption_says_whom_the_picture_shows_by_a_mark(club):
    group, users = await club.match(["Anna", "小明", "민수 2", "さくら♡"], pictures=True)
    for chat in (group, users[0].chat, club.on_turn(users).chat):
        pictured = [message for message in chat.bot_messages if message.photo]
        assert "#2 = 小明 · #3 = 민수 2 · #4 = さくら♡" in pictured[-1].text


async def test_rules_in_private_are_those_of_the_table_that_they_name(club):
    group, users = await club.gather(3)
    await club.forge(users[0], await club.lobby(group, users), "set:twos:all:null")
    await club.send(users[0], group, "/deal")
    await club.wait(1)
    await club.send(users[0], users[0].chat, "/newgame")
    rules = (await club.send(users[0], users[0].chat, "/rules")).text
    assert "20: 🃏 2♤ 2♥ 2♦ 2♧" in rules
    assert "page 1 of 5 · Friday cards" in rules
