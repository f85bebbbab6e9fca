"""The page is never blank, whatever failed, and never stays older than its server."""

import asyncio
import gzip
import json
import re

import aiohttp
import pytest
from playwright.async_api import expect

from bot.web.live_table import assets
from bot.web.live_table.assets import PAGE, page_version
from tests.support.apps import App
from tests.support.hosts import eventually
from tests.support.marks import long_after_first
from tests.support.sockets import Socket

FILES = ["main.js", "main.css", "words-*.json"]


@pytest.fixture
async def anna(club):
    _, anna = await club.holding("5S 6S 7S KD 9H")
    anna.language = "it"
    await club.send(anna, anna.chat, "/hand")
    return anna


@pytest.fixture
async def app(browser):
    app = await App.on(browser)
    await app.page.clock.install()
    return app


async def launch(club, app, user):
    await app.launch(club.settings.live_table_url, club.tg.init_data(user))


async def hurry_until(app, thing):
    """Moves the page's clock on, until this is on the screen."""

    async def seen():
        await app.page.clock.fast_forward(1000)
        await asyncio.sleep(0.1)
        return await thing.is_visible()

    await eventually(seen)


async def test_only_the_index_is_asked_for_again_and_it_names_every_file(club):
    http, url = club.sockets.http, club.settings.live_table_url
    async with http.get(url) as index:
        assert index.headers["Cache-Control"] == "no-store"
        named = re.findall(r'<link [^>]*href="([^"]+)"', await index.text())
    assert named == [f"{page_version()}/{name}" for name in ("icon.svg", "main.js", "main.css")]
    for name in named:
        async with http.get(url + name) as file:
            assert (file.status, "immutable" in file.headers["Cache-Control"]) == (200, True)
    for name in ("main.js", "0123456789ab/main.js"):
        async with http.get(url + name) as file:
            assert (file.status, file.headers["Cache-Control"]) == (404, "no-store")


async def test_the_script_and_the_style_sheet_hold_every_file_of_their_kind(club):
    async def served(name):
        url = f"{club.settings.live_table_url}{page_version()}/{name}"
        return await (await club.sockets.http.get(url)).text()

    modules = re.findall(r'modules\["([^"]+)"\]=', await served("main.js"))
    scripts = [path.relative_to(PAGE).as_posix() for path in PAGE.rglob("*.js")]
    assert sorted([*modules, "startup.js"]) == sorted(scripts)
    style = await served("main.css")
    for path in set(PAGE.rglob("*.css")) - {PAGE / "main.css"}:
        between_comments = re.split(r"/\*.*?\*/", path.read_text("utf-8"), flags=re.S)
        assert "".join(between_comments) in style, path.name


@pytest.mark.parametrize("name", ["index.html", "game.js", "protocol.d.ts", "words-en.json"])
def test_the_version_changes_with_any_part_of_the_page(monkeypatch, name):
    before, files = page_version(), assets._files()
    monkeypatch.setitem(files, name, files[name] + b" ")
    assert page_version.__wrapped__() != before


def test_the_version_changes_with_a_translation(monkeypatch):
    before = page_version()
    monkeypatch.setattr(assets, "source_of", lambda language: "")
    assert page_version.__wrapped__() != before


async def test_the_page_with_its_deck_and_sounds_is_within_100_kb(club):
    base = f"{club.settings.public_url}/table/"
    async with aiohttp.ClientSession(auto_decompress=False) as http:

        async def zipped(name):
            return await (await http.get(base + name, raise_for_status=True)).read()

        named = re.findall(r'href="([^"]+)"', gzip.decompress(await zipped("")).decode())
        sizes = [
            len(await zipped(name)) for name in ("", *named, f"{page_version()}/words-it.json")
        ]
    assert len(sizes) == 5
    assert sum(sizes) <= 100_000


def test_the_startup_script_has_no_syntax_newer_than_es5():
    source = re.sub(r"/\*.*?\*/|//.*?\n", "", (PAGE / "startup.js").read_text("utf-8"), flags=re.S)
    code = re.sub(r'"[^"\n]*"', '""', source)
    newer = r"=>|`|\?[.?]|\.\.\.|,\s*\)|catch \{|\b(?:let|const|class|async|of|import)\b"
    assert not re.findall(newer, code)


@pytest.mark.parametrize(("query", "why"), [("?version=0123", "outdated"), ("", "stranger")])
async def test_a_page_of_another_version_gets_no_frame(club, anna, query, why):
    url = f"{club.settings.live_table_url}socket{query}"
    socket = Socket(await club.sockets.http.ws_connect(url))
    await socket.send({"type": "hello", "init_data": club.tg.init_data(anna), "unknown": 1})
    await socket.ended()
    assert socket.received == [{"type": "refused", "why": why}]


@pytest.mark.parametrize("file", long_after_first(FILES))
async def test_a_file_that_fails_is_asked_for_again(club, app, anna, file):
    await app.page.route(f"**/{file}", lambda route: route.abort())
    async with app.page.expect_request(re.compile("again=1")):
        await launch(club, app, anna)
    await app.page.unroute(f"**/{file}")
    await app.shows()
    assert "again" not in app.page.url


@pytest.mark.long
@pytest.mark.parametrize("file", FILES)
async def test_while_a_file_hangs_the_page_is_seen_and_then_it_tries_again(club, app, anna, file):
    hanging = []
    await app.page.route(f"**/{file}", lambda route: hanging.append(route) or None)
    await launch(club, app, anna)
    await expect(app.page.get_by_text("Mi collego…").first).to_be_visible()
    await eventually(lambda: hanging and app.sent("web_app_ready"))
    # An observer is called only as the browser paints, which a pending style sheet can prevent.
    painted = "new Promise((done) => new ResizeObserver(() => done()).observe(document.body))"
    await asyncio.wait_for(app.page.evaluate(painted), 10)
    await app.page.clock.fast_forward(15_000)
    await eventually(lambda: len(app.sent("web_app_ready")) == 2)
    assert anna.chat.find(button="Apri il tavolo")


@pytest.mark.parametrize("broken", [False, True])
async def test_the_first_frame_comes_while_the_script_is_on_its_way(club, app, anna, broken):
    hanging, sockets, heard = [], [], []

    def listen(socket):
        sockets.append(socket)
        socket.on("framereceived", lambda text: heard.append(json.loads(text)["type"]))

    app.page.on("websocket", listen)
    await app.page.route("**/main.js", lambda route: hanging.append(route) or None)
    await launch(club, app, anna)
    await eventually(lambda: hanging and "table" in heard)
    if broken:
        await club.restart()
        await eventually(sockets[0].is_closed)
    await hanging[0].continue_()
    await eventually(lambda: heard.count("table") == 1 + broken)
    await app.shows()
    await expect(app.page.locator("#hand .card")).to_have_count(5)
    assert len(sockets) == 1 + broken


@pytest.mark.long
@pytest.mark.parametrize(
    "fault",
    [
        "throw new Error('as it loads')",
        "modules['game.js'].Game.prototype.show = function () { this.missing(); }",
    ],
)
async def test_a_page_that_keeps_failing_says_so_and_leaves_the_turn_in_the_chat(
    club, app, anna, fault
):
    async def with_fault(route):
        script = await (await route.fetch()).text()
        await route.fulfill(body=script + fault, content_type="text/javascript")

    await app.page.route("**/main.js", with_fault)
    await launch(club, app, anna)
    await hurry_until(app, app.page.get_by_text("al momento non funziona"))
    assert len(app.sent("web_app_ready")) == 4
    await app.page.get_by_role("button", name="Gioca in chat").tap()
    await eventually(lambda: app.sent("web_app_close"))
    await club.settle()
    assert anna.chat.find(button="Cala tutto")
    await app.page.unroute("**/main.js")
    await app.page.get_by_role("button", name="Riprova").tap()
    await app.shows()


@pytest.mark.long
@pytest.mark.parametrize("lacks", ["reportError", "HTMLDialogElement", "syntax"])
async def test_an_old_browser_is_told_what_to_do(club, app, anna, lacks):
    if lacks == "syntax":
        newer = {"body": "const a = b |> c;", "content_type": "text/javascript"}
        await app.page.route("**/main.js", lambda route: route.fulfill(**newer))
    else:
        await app.page.add_init_script(f"delete window.{lacks};")
    await launch(club, app, anna)
    await expect(app.page.locator("#startup")).to_contain_text("Aggiorna iOS")
    assert await eventually(lambda: app.sent("web_app_ready")) == [""]


@pytest.mark.long
async def test_it_does_not_reload_into_the_browsers_error_page(club, app, anna):
    await launch(club, app, anna)
    await app.shows()
    await club.stop()
    await app.page.evaluate("startup.again()")
    await expect(app.page.locator("#startup")).to_contain_text("Nessuna connessione")
    await club.start()
    await eventually(lambda: len(app.sent("web_app_ready")) == 2)
    await app.shows()


@pytest.mark.long
async def test_a_page_left_open_across_an_upgrade_reloads_with_its_draft(club, app, anna, request):
    await club.send(anna, anna.chat, "meld 5S 6S 7S")
    await launch(club, app, anna)
    await app.shows()
    with pytest.MonkeyPatch.context() as upgrade:
        files = assets._files()
        upgrade.setitem(files, "main.js", files["main.js"] + b"window.upgraded = true;")
        page_version.cache_clear()
        request.addfinalizer(page_version.cache_clear)
        await club.restart()
        await eventually(lambda: len(app.sent("web_app_ready")) == 2)
        await app.shows()
    assert await app.page.evaluate("upgraded")
    await expect(app.page.locator("#hand .card")).to_have_count(2)
    await expect(app.page.locator('[data-action="undo"]')).to_be_visible()
