"""A tunnel comes up, goes down and comes back, and the chat is true throughout."""

import asyncio
import logging
import os
import signal

import pytest

from bot.tunnel.cloudflare import RATE_LIMITED_WAIT, Cloudflare
from bot.tunnel.supervisor import GIVE_UP
from tests.chat.outbound.test_app_links import links, menu
from tests.support.hosts import eventually, get, webhook_settings
from tests.support.marks import long_after_first
from tests.support.sockets import next_choice, open_sockets
from tests.support.thumb import turn_message
from tests.support.tunnel_programs import APPROVAL, MACHINE
from tests.support.tunnels import is_alive, on_posix

pytestmark = on_posix
BOTH = ["cloudflare", "tailscale"]


@pytest.fixture
def club(club, programs):
    club.programs = programs
    return club


async def resting(club):
    """Waits until the supervisor and its program have nothing to do before the clock moves."""

    def asleep():
        own = (t for t in asyncio.all_tasks() if t.get_coro().__qualname__.startswith("Supervisor"))
        return any(map(club.clock.is_asleep, own)) and not club.programs.starting

    await eventually(asleep)
    await club.settle()


async def let_pass(club, seconds, step=5):
    await resting(club)
    for _ in range(0, seconds, step):
        club.clock.advance(step)
        await resting(club)


async def becomes(club, state):
    """Lets time pass until the live table is in that state, and returns its address."""
    await resting(club)
    for _ in range(200):
        if club.service.mini_app.state == state:
            return club.service.mini_app.launch.url
        await let_pass(club, 5)
    pytest.fail(f"never {state}: {club.service.mini_app.problem}")


def warnings(caplog):
    return [line.getMessage() for line in caplog.records if line.levelno >= logging.WARNING]


async def test_a_quick_tunnels_name_is_kept_from_everyone_until_it_can_be_looked_up(club, programs):
    _, users = await club.match()
    await club.restart(tunnel="cloudflare")
    name = (await programs.run(1)).name
    await let_pass(club, Cloudflare.warm_up)
    assert club.service.mini_app.state == "starting"
    assert not any(name in str(call.params) for call in club.tg.calls)
    await let_pass(club, 10)
    assert {*links(*users), menu(club)} == {f"https://{name}/table/"}
    assert not club.service.mini_app.launch.lasting


@pytest.mark.parametrize("tunnel", long_after_first(BOTH[::-1]))
async def test_only_the_page_its_socket_and_health_come_through(club, programs, http, tunnel):
    await club.restart(tunnel=tunnel, **webhook_settings())
    url = await becomes(club, "on")
    edge = programs.reach(url)
    port = int(edge.rpartition(":")[2])
    assert await get(http, port, "/healthz") == (200, "ok")
    async with http.get(f"{edge}/table/") as page:
        assert page.status == 200
        assert f" wss://{programs.runs[0].name};" in page.headers["Content-Security-Policy"]
    for path in ("/metrics", "/", "/telegram", "/x/table/"):
        assert (await get(http, port, path))[0] == 404
    async with http.post(f"{edge}/telegram", json={}) as posted:
        assert posted.status == 404
    assert (await get(http, club.settings.port, "/table/"))[0] == 404
    await club.stop()
    assert (programs.alive, menu(club)) == ([], "commands")
    assert not list(programs.folder.parent.glob("rhum-tunnel-*"))


async def test_strangers_behind_it_give_way_to_a_player(club, programs, monkeypatch):
    monkeypatch.setattr("bot.web.connections.MOST_STRANGERS", 5)
    _, (anna, bruno, _) = await club.match()
    await club.restart(tunnel="tailscale")
    async with open_sockets(club.tg, programs.reach(await becomes(club, "on"))) as sockets:
        seated = await sockets.open(anna)
        silent = [await sockets.unsigned() for _ in range(8)]
        await silent[0].ended()
        assert (await sockets.open(bruno)).frame["cards"]
        assert not seated.closed


@pytest.mark.parametrize(
    "case",
    long_after_first(
        [
            ("cloudflare", "missing", "cloudflared is not installed, or not on PATH. Get it: "),
            ("cloudflare", "not a program", "cannot be started (Exec format error)"),
            ("cloudflare", "offline", "cannot reach Cloudflare"),
            ("cloudflare", "rate limited", "rate limit"),
            ("cloudflare", "crash", "status 1 ("),
            ("cloudflare", "hang", "cloudflared hangs"),
            ("cloudflare", "disconnected", "port 7844"),
            ("cloudflare", "bad name", "no usable address"),
            ("tailscale", "no daemon", "Tailscale is not running"),
            ("tailscale", "signed out", "sign in"),
            ("tailscale", "denied", "sudo tailscale set --operator"),
            ("tailscale", "unapproved", APPROVAL),
            ("tailscale", "unapproved, exits", APPROVAL),
            ("tailscale", "hang", "tailscale hangs"),
        ]
    ),
)
async def test_a_bad_program_gets_one_line_and_stops_no_game(club, owner, programs, caplog, case):
    tunnel, mode, cause = case
    _, users = await club.match(clock=0)
    programs.behave(mode)
    if mode == "missing":
        (programs.folder / "cloudflared").unlink()
    if mode == "not a program":
        (programs.folder / "cloudflared").write_bytes(b"\0")
    await club.restart(tunnel=tunnel)
    await becomes(club, "down")
    await let_pass(club, 30)
    assert cause in owner.chat.find("tunnel is down").text
    assert "Live table: down" in (await club.send(owner, owner.chat, "/admin")).text
    await club.play_turn(users)
    assert (links(*users), menu(club)) == ([], "commands")
    [line] = warnings(caplog)
    assert cause in line
    assert line.isprintable()

    programs.behave("well")
    programs.install("cloudflared")
    url = await becomes(club, "on")
    await let_pass(club, 75, step=15)
    assert {*links(*users), menu(club)} == {url}
    assert owner.chat.find("tunnel is down: over")
    assert "Live table: on" in (await club.send(owner, owner.chat, "/admin")).text
    assert len(programs.alive) == 1


@pytest.mark.long
@pytest.mark.parametrize(
    ("mode", "waits"), [("crash", [1, 2, 4, 8]), ("rate limited", [RATE_LIMITED_WAIT])]
)
async def test_it_backs_off(club, programs, mode, waits):
    programs.behave(mode)
    await club.restart(tunnel="cloudflare")
    for number, wait in enumerate(waits, 1):
        await programs.run(number)
        await eventually(lambda: not list(programs.folder.parent.glob("rhum-tunnel-*")))
        await resting(club)
        await club.wait(wait - 0.5)
        await resting(club)
        assert len(programs.runs) == number
        await club.wait(0.5)
    await programs.run(len(waits) + 1)


@pytest.mark.long
async def test_a_blip_keeps_the_buttons_an_outage_the_name_and_a_dead_name_is_replaced(
    club, programs
):
    await club.restart(tunnel="cloudflare")
    url = await becomes(club, "on")
    for seconds, meanwhile in ((5, url), (GIVE_UP // 2, "commands")):
        programs.behave("disconnected")
        await let_pass(club, seconds)
        assert menu(club) == meanwhile
        programs.behave("well")
        await let_pass(club, 5)
        assert (menu(club), len(programs.runs)) == (url, 1)
    programs.behave("disconnected")
    await let_pass(club, GIVE_UP)
    programs.behave("well")
    assert await becomes(club, "on") != url
    assert programs.alive == [programs.runs[1].pid]


@pytest.mark.long
@pytest.mark.parametrize("mode", ["deaf", "talkative", "frozen"])
async def test_an_awkward_program_comes_up_and_is_ended(club, programs, mode):
    programs.behave(mode)
    await club.restart(tunnel="cloudflare")
    await becomes(club, "on")
    if mode == "frozen":
        os.kill(programs.runs[0].pid, signal.SIGSTOP)
    await club.stop()
    assert programs.alive == []


async def test_by_default_there_is_none_and_admin_says_how_to_get_one(club, owner, programs):
    page = await club.send(owner, owner.chat, "/admin")
    assert "Live table: off. To turn it on, run rhum setup" in page.text
    assert (programs.runs, programs.starting) == ([], False)


async def test_the_program_is_given_no_secret(club, programs, monkeypatch):
    for name in ("BOT_TOKEN", "PGPASSWORD", "TUNNEL_TOKEN", "HTTPS_PROXY"):
        monkeypatch.setenv(name, "hunter2")
    await club.restart(tunnel="cloudflare")
    given = (await programs.run(1)).env
    assert [name for name in given if given[name] == "hunter2"] == ["HTTPS_PROXY"]


@pytest.mark.long
@pytest.mark.parametrize("tunnel", BOTH)
async def test_killed_mid_turn_it_comes_back_and_the_match_is_finished(
    club, home, programs, monkeypatch, tunnel
):
    monkeypatch.setattr("bot.web.live_table.channel.RATE", 10**6)
    users = await home.match(3, target=500, clock=0)
    await club.restart(tunnel=tunnel)
    old, player = await becomes(club, "on"), club.on_turn(users)
    await let_pass(club, 5)
    async with open_sockets(club.tg, programs.reach(old)) as sockets:
        page = await sockets.open(player)
        await page.beat()
        await page.play("draw")
        held = page.frame["cards"]
        os.kill(programs.runs[0].pid, signal.SIGKILL)
        await page.ended()
    await eventually(lambda: club.service.mini_app.state == "down")
    await club.settle()
    assert (links(*users), menu(club)) == ([], "commands")
    await let_pass(club, 5)
    assert turn_message(player)

    new = await becomes(club, "on")
    assert (new == f"https://{MACHINE}/table/") if tunnel == "tailscale" else (new != old)
    assert {*links(*users), menu(club)} == {new}
    async with open_sockets(club.tg, programs.reach(new)) as sockets:
        pages = {user: await sockets.open(user) for user in users}
        assert pages[player].frame["cards"] == held
        while (table := await home.table()).phase != "over":
            chat = (await club.service.profiles.get(table.person_to_act)).chat_id
            [page] = [page for user, page in pages.items() if user.id == chat]
            await page.until(lambda page=page, turn=table.turn: page.frame["turn"] >= turn)
            if table.phase == "cut":
                answer = await page.do("cut")
            else:
                choice = next_choice(page.frame, club.rng)
                answer = await page.request("move", **page.move_of(choice))
            assert not answer.get("refused"), answer
    assert max(table.match.totals) >= 500
    assert not is_alive(programs.runs[0].pid)
