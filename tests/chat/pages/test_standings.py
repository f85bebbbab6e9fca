"""/stats and /top, against figures worked out from the table above `two_matches`."""

import re

from bot.service.formats import as_json
from bot.table.stats.careers import Career
from storage.change import Change
from tests.support.recorded import play_record
from tests.support.shortcuts import all_pages, careers, end, forget, two_matches, win
from tests.support.stores import NAMELESS, recount, sql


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
    figures, feats = (await club.send(anna, group, "/stats")).text.split("\n\n")
    assert "A close in hand\n" in feats.partition("Still to do")[0]
    assert figures.splitlines() == [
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
    assert score.startswith("🏆 Anna & Dario win!")
    assert "Anna & Dario: 575\nBruno & Carla: −135" in score
    assert "🥇 Anna" in score

    elsewhere, _ = await club.gather([anna], title="Elsewhere")
    assert "No figures" in (await club.send(anna, elsewhere, "/stats")).text
    assert "No match" in (await club.send(anna, elsewhere, "/top")).text


async def key_of(club, user):
    return (await club.service.profiles.find(user.id)).key


async def test_two_marcos_keep_their_labels_whoever_wins_and_wherever_they_sit(club):
    group, (first, second, carla, dario) = await club.gather(["Marco", "Marco", "Carla", "Dario"])
    await play_record(club, group, [first, second, carla, dario], "house-target")
    score = (await club.send(carla, group, "/score")).text
    [winner] = re.findall(r"(Marco \(\d\)) & Dario: 575", score)
    [loser] = re.findall(r"(Marco \(\d\)) & Carla", score)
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


async def test_top_says_why_a_match_that_was_ended_early_is_not_in_it(club):
    group, (anna, *_) = await club.match(3)
    assert "ended early" not in (await club.send(anna, group, "/top")).text
    await end(club, group)
    assert "ended early does not count" in (await club.send(anna, group, "/top")).text
