"""Who gets in, what a socket may cost, and what nonsense does."""

import asyncio
import json
import socket as sockets
from random import Random
from urllib.parse import urlsplit

import aiohttp
import pytest
from aiohttp import WSCloseCode

from bot.demo.content.init_data import init_data
from bot.table.people import DAY
from bot.web.live_table import channel
from bot.web.live_table.sign_in import SignIn
from tests.support.games import every_card
from tests.support.hosts import eventually, get
from tests.support.marks import long_after_first
from tests.support.sockets import Socket, next_choice


async def health(club):
    return await get(club.sockets.http, club.settings.port, "/healthz")


async def only_refused(socket, why):
    await socket.ended()
    assert socket.received == [{"type": "refused", "why": why}]


async def test_forged_stale_and_other_bots_data_get_no_byte_of_the_table(club):
    group, (anna, bruno, _) = await club.match()
    table, now, good = (await club.table(group)).id, club.clock.date(), club.tg.init_data(anna)
    for data in (
        "",
        good.replace(str(anna.id), str(bruno.id)),
        good.rpartition("&hash")[0],
        good[:-1],
        good + "é",
        good + "&start_param=x",
        init_data(anna.wire(), "8000000002:another_bots_token", now),
        init_data(anna.wire(), club.tg.token, now - 2 * DAY - 1),
        init_data({"id": "Anna"}, club.tg.token, now),
        init_data({"id": 2**70}, club.tg.token, now),
    ):
        await only_refused(await club.sockets.open(anna, table, data), "stranger")
    old = init_data(anna.wire(), club.tg.token, now - 2 * DAY + 1)
    assert (await club.sockets.open(anna, table, old)).frame["table"] == table


def test_a_name_with_the_query_strings_own_signs_is_signed_as_it_is():
    user = {"id": 7, "first_name": "A+B & C=%20 \n è/🃏"}
    assert (
        SignIn("1:a", lambda: 1000).visitor(init_data(user, "1:a", 1000)).name == user["first_name"]
    )


@pytest.mark.parametrize(
    ("ahead", "opens", "lines"),
    [
        (-60, True, []),
        (-11 * 60, True, ["clock is 11 minutes behind"]),
        (-DAY, True, ["clock is 1440 minutes behind"]),
        (3 * DAY, False, ["3 days old"]),
    ],
)
def test_a_wrong_clock_is_logged_once_and_a_slow_one_locks_nobody_out(caplog, ahead, opens, lines):
    sign_in, signed = SignIn("1:a", lambda: 10**9 + ahead), init_data({"id": 7}, "1:a", 10**9)
    assert [bool(sign_in.visitor(signed)) for _ in range(3)] == [opens] * 3
    assert all(line in logged for line, logged in zip(lines, caplog.messages, strict=True))


async def test_signing_in_has_a_time_limit_and_comes_first(club, monkeypatch):
    monkeypatch.setattr("bot.web.live_table.sockets.SIGN_IN_WITHIN", 0.05)
    silent, hasty = await club.sockets.unsigned(), await club.sockets.unsigned()
    await hasty.send({"type": "watch", "id": 1, "table": ""})
    assert await silent.ended() == WSCloseCode.TRY_AGAIN_LATER
    assert await hasty.ended() == WSCloseCode.INVALID_TEXT
    assert silent.received == hasty.received == []
    assert await health(club) == (200, "ok\nlimits hit: sign_in")


async def test_of_500_sockets_that_never_sign_in_the_oldest_gives_way(club, monkeypatch):
    monkeypatch.setattr("bot.web.live_table.sockets.SIGN_IN_WITHIN", 600)
    monkeypatch.setattr("bot.web.connections.REQUEST_WITHIN", 600)
    _, (anna, *_) = await club.match()
    oldest, *others = [await club.sockets.unsigned() for _ in range(500)]
    assert (await club.sockets.open(anna)).frame
    assert await oldest.ended() == WSCloseCode.TRY_AGAIN_LATER
    assert not any(socket.closed for socket in others)
    assert await health(club) == (200, "ok\nlimits hit: strangers")


async def test_size_rate_and_sockets_for_each_person(club):
    _, (anna, bruno, carla) = await club.match()
    large = await club.sockets.open(anna)
    assert await large.request("move", turn=0, revision=0, offer="x" * (channel.MOST_BYTES - 200))
    await large.send(" " * (channel.MOST_BYTES + 1))
    assert await large.ended() == WSCloseCode.MESSAGE_TOO_BIG

    quick = await club.sockets.open(bruno)
    for _ in range(channel.BURST * 3):
        await quick.send({"type": "beat", "table": "", "turn": None})
    assert await quick.ended() == WSCloseCode.POLICY_VIOLATION

    first, *others = [await club.sockets.open(carla) for _ in range(5)]
    await first.ended()
    assert first.refusal == "elsewhere"
    assert [await socket.request("sort", order="rank") is None for socket in others] == [False] * 4


async def test_a_slow_reader_is_dropped_and_holds_up_nobody(club, unhurried):
    group, anna = await club.holding("5S 6S 7S KD 9H")
    table, player = await club.table(group), await club.sockets.open(anna)

    def narrow(address):
        sock = sockets.socket(*address[:3])
        sock.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
        return sock

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(socket_factory=narrow)) as http:
        deaf = await http.ws_connect(club.sockets.url)  # nothing ever reads it
        await deaf.send_json({"type": "hello", "init_data": club.tg.init_data(anna)})

        async def ask_until_dropped():
            for n in range(50_000):
                await deaf.send_json({"type": "read", "id": n, "table": table.id, "topic": "rules"})
                await asyncio.sleep(0)
                if n == 100:
                    assert not (await player.play("lay_all")).get("refused")

        with pytest.raises(ConnectionError):
            await ask_until_dropped()
    assert not (await player.play("undo")).get("refused")
    assert await health(club) == (200, "ok\nlimits hit: slow_reader")


async def test_a_move_sent_twice_or_from_two_devices_counts_once(club):
    group, anna = await club.holding("5S 6S 7S KH KD KC 9H 4D")
    phone, desktop = await club.sockets.open(anna), await club.sockets.open(anna)
    await phone.play("meld", "5S 6S 7S")
    await phone.play("meld", "KH KD KC")
    undo = phone.move_of(next(c for c in phone.frame["choices"] if c["kind"] == "undo"))
    replies = await asyncio.gather(*(s.request("move", **undo) for s in (phone, phone, desktop)))
    assert sorted(reply.get("refused", False) for reply in replies) == [False, True, True]
    assert len((await club.table(group)).draft.steps) == 1


async def test_the_page_has_a_strict_policy_and_no_other_files(club):
    url = club.settings.live_table_url
    async with club.sockets.http.get(url) as page:
        policy = page.headers["Content-Security-Policy"]
        assert page.headers["Content-Encoding"] == "gzip"
    assert "default-src 'none'" in policy
    assert "frame-ancestors https://web.telegram.org" in policy
    assert "unsafe" not in policy
    assert "*" not in policy
    for name in ("nothing.js", "..%2Fserver.py", "%2e%2e/%2e%2e/settings.py", "%00"):
        async with club.sockets.http.get(url + name) as other:
            assert other.status == 404, urlsplit(str(other.url)).path


ODD = (None, True, -1, 0, 1, 7, 20, 60, 61, 2**31, 1e99, "", "new", "é\0", "\ud800", [], {}, [[]])


def fuzzed(frame, rng):
    """A message that the page could send, often with something wrong in it."""
    cards = rng.sample(frame["cards"], min(len(frame["cards"]), rng.choice([0, 1, 1, 2, 3, 9])))
    choice = rng.choice([*frame["choices"], {"offer": "ideaclose", "cards": cards}])
    if frame["choices"] and rng.random() < 0.6:
        choice = next_choice(frame, rng)
    move = {"turn": frame["turn"], "revision": frame["revision"], "offer": choice["offer"]}
    names = ("deal", "cut", "cut", "next_hand", "back", "resume", "again", "skip", "clock", "no")
    message = rng.choice(
        [
            *[{"type": "move", **move, "cards": choice["cards"]}] * 5,
            {"type": "move", **move, "cards": cards},
            {"type": "ask", "cards": cards, "target": rng.choice(["new", "pile", 0, 1, 2, 99])},
            {"type": "ask", "cards": cards, "ideas": rng.random() < 0.5},
            {"type": "do", "name": rng.choice(names), "turn": frame["turn"], "value": 52},
            {"type": "arrange", "cards": cards * rng.choice([1, 3, 40])},
            {"type": "sort", "order": "rank"},
            {"type": "react", "reaction": rng.randrange(7)},
            {"type": "prefer", "name": "muted", "on": True},
            {"type": "read", "topic": rng.choice(["history", "rules"]), "hand": rng.randrange(3)},
            {"type": "watch"},
        ]
    ) | {"id": 0, "table": frame["table"]}
    if rng.random() < 0.15:
        message[rng.choice([*message, "by"])] = rng.choice([*ODD, [rng.choice(ODD)]])
    text = json.dumps(message)
    if rng.random() < 0.03:
        return rng.choice([text[: rng.randrange(len(text))], "[" * 4000, "null", '{"a":' * 1500])
    return text


@pytest.mark.parametrize("seed", long_after_first(range(3)))
async def test_a_fuzzer_gets_an_answer_or_is_shown_the_door(club, unhurried, seed):
    rng, (group, users) = Random(seed), await club.match(3 + seed % 2, clock=0)
    open_to: dict[object, Socket] = {user: await club.sockets.open(user) for user in users}
    doors = 0
    for _ in range(500):
        table = await club.table(group)
        user = users[table.to_act] if table.playing and rng.random() < 0.8 else rng.choice(users)
        socket, seen = open_to[user], len(open_to[user].received)
        await socket.send(fuzzed(socket.frame, rng))
        if not await socket.until(lambda s=socket, n=seen: any("id" in m for m in s.received[n:])):
            assert await socket.ended() == WSCloseCode.INVALID_TEXT
            open_to[user], doors = await club.sockets.open(user), doors + 1
        if hand := (await club.table(group)).hand:
            assert every_card(hand) == table.options.rules.pack
    assert doors > 20
    assert (await club.table(group)).turn > 10
    for socket in open_to.values():
        await socket.close()
    await eventually(lambda: not club.host._web.sockets._sessions)
