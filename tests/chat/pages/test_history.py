"""Earlier matches: how they are numbered, listed and exported."""

import json

import pytest

from bot.cli import main
from bot.rhum import Match, Rules, replay
from bot.table.people import DAY
from tests.support.recorded import play_record
from tests.support.shortcuts import all_pages, end, two_matches, win
from tests.support.thumb import seals_in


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
    assert seals_in(*group.bot_messages) == [seal]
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
    assert seals_in(*group.bot_messages) == list(result.seals)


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
    assert set(result.seals[1:]) <= set(seals_in(*group.bot_messages))
    (tmp_path / "match.json").write_bytes(record)
    assert main(["replay", str(tmp_path / "match.json")]) == 0
    assert "Hand 1: Anna closed" in capsys.readouterr().out
