"""The HTTP under every call, against aiohttp's server and against servers that misbehave."""

import asyncio
import gzip
import json
import os
import shutil
import ssl
import subprocess
from base64 import b64encode
from contextlib import AsyncExitStack, suppress
from urllib.parse import unquote

import pytest
from aiohttp import web
from telegram import InputFile
from telegram.error import Forbidden, InvalidToken, NetworkError, TimedOut

from bot.chat.api import client
from bot.chat.api.client import make_bot
from bot.chat.inbound.polling import get_updates
from bot.config.proxies import proxy_for
from bot.config.settings import BadSetting, load_settings
from tests.support.process import free_port

TOKEN = "123:secret"
ME = {"id": 123, "is_bot": True, "first_name": "Rhum", "username": "RhumBot"}
OK = b'{"ok":true,"result":7}'
SIZED = b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(OK), OK)
FAR = "telegram.invalid"  # only ever named to a proxy of the test's own


@pytest.fixture
async def stack(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    async with AsyncExitStack() as resources:
        yield resources


@pytest.fixture
def tls(tmp_path, monkeypatch):
    if not (shutil.which("openssl") or os.environ.get("CI")):
        pytest.skip("OpenSSL is not installed")
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test"
    names = f"subjectAltName=IP:127.0.0.1,DNS:{FAR}"
    arguments = ("-addext", names, "-out", certificate, "-keyout", key)
    subprocess.run([*command.split(), *arguments], check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setattr(client, "trusted_roots", client.trusted_roots.__wrapped__)  # uncached
    return context


async def bot_at(stack, url):
    settings = load_settings(environ=os.environ | {"TELEGRAM_API_URL": url})
    bot, request = make_bot(TOKEN, url, proxy_for(settings))
    await request.initialize()
    stack.push_async_callback(request.shutdown)
    return bot


async def call(bot, params=None, seconds=None):
    """The server's answer as it is."""
    return await bot.do_api_request("echo", params, read_timeout=seconds)


async def echo(request):
    fields = await (request.json() if request.content_type.endswith("json") else request.post())
    seen = {
        name: [value.filename, value.file.read().hex()] if hasattr(value, "file") else value
        for name, value in fields.items()
    }
    line = request.transport.get_extra_info("peername")[1]
    result = {"path": request.raw_path, "fields": seen, "headers": dict(request.headers)}
    return web.json_response({"ok": True, "result": result | {"line": line}})


async def serving(stack, handler=echo, tls=None):
    runner = web.ServerRunner(web.Server(handler), shutdown_timeout=0.1)
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
    return runner.addresses[0][1]


async def listening(stack, talk):
    async def connected(reader, writer):
        try:
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                await talk(reader, writer)
        finally:
            writer.close()

    server = await asyncio.start_server(connected, "127.0.0.1", 0)
    stack.callback(server.close)
    return server.sockets[0].getsockname()[1]


async def copy(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)
    writer.close()


async def bot_answered(stack, status, body):
    async def answer(_):
        text = body if isinstance(body, str) else json.dumps(body)
        return web.Response(status=status, text=text)

    return await bot_at(stack, f"http://127.0.0.1:{await serving(stack, answer)}")


async def bot_hearing(stack, *answers):
    """Each request gets the next answer: its pieces in turn, where None hangs up."""
    left = list(answers)

    async def talk(reader, writer):
        while await reader.readuntil(b"\r\n\r\n{}"):
            for piece in left.pop(0):
                if piece is None:
                    return
                writer.write(piece)
                await asyncio.sleep(0.005)

    return await bot_at(stack, f"http://127.0.0.1:{await listening(stack, talk)}")


async def test_json_and_uploads_arrive_whole(stack):
    bot = await bot_at(stack, f"http://anna:pw@127.0.0.1:{await serving(stack)}/api")
    words = {"caption": 'è "così"\r\n--', "reply_markup": {"inline_keyboard": [["🃏"]]}}
    got = await call(bot, words | {"nothing": None})
    assert (got["path"], got["fields"]) == (f"/api/bot{TOKEN}/echo", words)
    assert got["headers"]["Authorization"] == f"Basic {b64encode(b'anna:pw').decode()}"
    content = bytes(range(256)) * 3000
    got = await call(bot, words | {"photo": InputFile(content, "rhum.png")})
    fields = got["fields"] | {"reply_markup": json.loads(got["fields"]["reply_markup"])}
    assert fields == words | {"photo": ["rhum.png", content.hex()]}


async def test_one_connection_serves_call_after_call(stack):
    bot = await bot_at(stack, f"http://127.0.0.1:{await serving(stack)}")
    assert len({(await call(bot))["line"] for _ in range(10)}) == 1


async def test_a_process_that_may_not_send_makes_no_request(stack):
    heard = []

    async def noting(request):
        heard.append(request.path)
        return await echo(request)

    bot = await bot_at(stack, f"http://127.0.0.1:{await serving(stack, noting)}")
    await call(bot)
    bot.request.may_send = lambda: False
    with pytest.raises(NetworkError, match="not the active one"):
        await bot.send_message(1, "Your turn")
    assert heard == [f"/bot{TOKEN}/echo"]


async def test_calls_past_the_most_connections_wait_for_one(stack, monkeypatch):
    monkeypatch.setattr(client, "MOST_CONNECTIONS", 2)
    bot = await bot_at(stack, f"http://127.0.0.1:{await serving(stack)}")
    for _ in range(2):
        answers = await asyncio.gather(*(call(bot, {"n": n}) for n in range(20)))
        assert [answer["fields"]["n"] for answer in answers] == list(range(20))
        assert len({answer["line"] for answer in answers}) == 2


def zipped():
    body = gzip.compress(OK)
    head = b"HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Length: %d\r\n\r\n" % len(body)
    return [head + body]


@pytest.mark.parametrize(
    "answer",
    [
        [SIZED[:9], SIZED[9:-5], SIZED[-5:]],
        [b"HTTP/1.1 100 Continue\r\n\r\n", SIZED],
        [b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n16\r\n", OK, b"\r\n0\r\n\r\n"],
        [b"HTTP/1.0 200 OK\r\n\r\n", OK, None],
        [SIZED.replace(b"OK\r\n", b"OK\r\nConnection: close\r\n", 1), None],
        zipped(),
    ],
    ids=["in pieces", "after a 100", "chunked", "until the end", "closing", "gzip"],
)
async def test_every_form_of_answer_is_read_and_the_next_call_works(stack, answer):
    bot = await bot_hearing(stack, answer, answer)
    assert [await call(bot) for _ in range(2)] == [7, 7]


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        ([None], NetworkError),
        ([SIZED[:-5], None], NetworkError),
        ([b"SSH-2.0\r\n\r\n"], NetworkError),
        ([SIZED.replace(OK, b"<html>" + b" " * (len(OK) - 6))], NetworkError),
        ([], TimedOut),
        ([SIZED[:-5]], TimedOut),
    ],
    ids=["nothing", "half", "not HTTP", "not JSON", "silence", "half and silence"],
)
async def test_a_bad_answer_is_a_passing_error_that_hides_the_token(stack, answer, error):
    bot = await bot_hearing(stack, answer, [SIZED])
    with pytest.raises(NetworkError) as raised:
        await call(bot, seconds=0.05 if error is TimedOut else None)
    assert type(raised.value) is error
    assert "secret" not in repr(raised.value)
    assert await call(bot) == 7


async def test_the_answer_to_a_call_that_was_given_up_reaches_no_other(stack):
    arrived, go_on = asyncio.Event(), asyncio.Event()

    async def slow(request):
        arrived.set()
        await go_on.wait()
        return await echo(request) if request.transport else web.Response()

    bot = await bot_at(stack, f"http://127.0.0.1:{await serving(stack, slow)}")
    first = asyncio.create_task(call(bot, {"n": 1}))
    await arrived.wait()
    first.cancel()
    await asyncio.wait([first])
    go_on.set()
    assert (await call(bot, {"n": 2}))["fields"] == {"n": 2}


@pytest.mark.parametrize(
    "farewell", [b"", b"HTTP/1.1 408 Request Timeout\r\n\r\n"], ids=["silently", "with a 408"]
)
async def test_a_connection_that_the_server_closed_while_idle_is_not_used(stack, farewell):
    bot = await bot_hearing(stack, [SIZED, farewell, None], [SIZED])
    assert await call(bot) == 7
    await asyncio.sleep(0.1)
    assert await call(bot) == 7


async def test_a_token_revoked_while_running_is_known_for_what_it_is(stack):
    async def revoked(request):
        if request.path.endswith("getMe"):
            return web.json_response({"ok": True, "result": ME})
        return web.json_response({"ok": False, "description": "Unauthorized"}, status=401)

    bot = await bot_at(stack, f"http://127.0.0.1:{await serving(stack, revoked)}")
    await bot.initialize()
    with pytest.raises(InvalidToken):
        await get_updates(bot, None, 0)


async def test_tls_works_and_checks_the_certificate(stack, tls, monkeypatch):
    url = f"https://127.0.0.1:{await serving(stack, tls=tls)}"
    bot = await bot_at(stack, url)
    assert len({(await call(bot))["line"] for _ in range(3)}) == 1
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(NetworkError, match="Certificate"):
        await call(await bot_at(stack, url))


async def test_tls_goes_through_a_proxy_whose_password_goes_no_further(stack, tls, monkeypatch):
    port, asked = await serving(stack, tls=tls), []

    async def tunnel(reader, writer):
        asked.append((await reader.readuntil(b"\r\n\r\n")).decode())
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    monkeypatch.setenv("https_proxy", f"anna:pw@127.0.0.1:{await listening(stack, tunnel)}")
    bot = await bot_at(stack, f"https://{FAR}")
    for _ in range(2):
        got = await call(bot)
        assert (got["path"], got["headers"]["Host"]) == (f"/bot{TOKEN}/echo", FAR)
        assert "Proxy-Authorization" not in got["headers"]
    [head] = asked
    assert head.startswith(f"CONNECT {FAR}:443 ")
    assert b64encode(b"anna:pw").decode() in head


async def test_plain_http_asks_a_proxy_for_the_whole_address(stack, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://anna:pw@127.0.0.1:{await serving(stack)}")
    got = await call(await bot_at(stack, f"http://{FAR}:8081"))
    assert got["path"] == f"http://{FAR}:8081/bot{TOKEN}/echo"
    assert got["headers"]["Proxy-Authorization"].endswith(b64encode(b"anna:pw").decode())


@pytest.mark.parametrize("proxy", ["ftp://127.0.0.1:9", "http://anna:pw@127.0.0.1:x", "http://"])
async def test_a_proxy_that_cannot_be_used_is_named_as_the_cause(stack, monkeypatch, proxy):
    monkeypatch.setenv("https_proxy", proxy)
    with pytest.raises(BadSetting, match="HTTPS_PROXY must look like"):
        await bot_at(stack, f"https://{FAR}")


@pytest.mark.parametrize("scheme", ["socks5", "socks5h"])
async def test_tls_goes_through_a_socks_proxy_named_in_the_file(
    stack, tls, tmp_path, monkeypatch, scheme
):
    port, heard = await serving(stack, tls=tls), []

    async def socks(reader, writer):
        async def field(skip=0):
            return await reader.readexactly((await reader.readexactly(skip + 1))[-1])

        await field(skip=1)
        writer.write(b"\5\2")
        heard.extend([await field(skip=1), await field()])
        writer.write(b"\1\0")
        heard.extend([await field(skip=4), int.from_bytes(await reader.readexactly(2))])
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"\5\0\0\1" + bytes(6))
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    proxy = f"{scheme}://anna:p%40w@127.0.0.1:{await listening(stack, socks)}"
    (tmp_path / ".env").write_text(f"ALL_PROXY={proxy}\n")
    got = await call(await bot_at(stack, f"https://{FAR}"))
    assert got["path"] == f"/bot{TOKEN}/echo"
    assert heard == [b"anna", b"p@w", FAR.encode(), 443]
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(NetworkError, match=r"Certificate not trusted: self.signed"):
        await call(await bot_at(stack, f"https://{FAR}"))


@pytest.mark.parametrize(
    ("scheme", "says", "cause"),
    [
        ("http", None, "the proxy 127.0.0.1:.*Connection refused"),
        ("http", b"HTTP/1.1 407 No\r\n\r\n", "the proxy refused, with status 407"),
        ("socks5", None, "the SOCKS proxy"),
        ("socks5", b"HTTP/1.1 400 No\r\n\r\n", "the SOCKS proxy"),
        ("socks5", b"", "the SOCKS proxy"),
        ("socks4a", b"\0\x5b" + bytes(6), "the SOCKS proxy"),
    ],
)
async def test_a_proxy_that_fails_is_named_without_a_secret(
    stack, monkeypatch, scheme, says, cause
):
    async def talk(reader, writer):
        await reader.read(1000)
        writer.write(says)

    port = free_port() if says is None else await listening(stack, talk)
    monkeypatch.setenv("https_proxy", f"{scheme}://anna:secret@127.0.0.1:{port}")
    with pytest.raises(NetworkError, match=cause) as raised:
        await call(await bot_at(stack, f"https://{FAR}"))
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("status", [200, 302, 400, 401, 403, 404, 409, 429])
@pytest.mark.parametrize(
    "body",
    [
        "<html>Forbidden</html>",
        "",
        "[" * 100_000,
        {"description": "Blocked by policy"},
        {"result": "denied"},
        {"ok": False, "error": "forbidden"},
        {"ok": False, "description": "Slow", "parameters": {"retry_after": "soon"}},
    ],
    ids=lambda body: str(body)[:20],
)
async def test_what_is_not_the_bot_apis_own_answer_is_an_outage(stack, status, body):
    bot = await bot_answered(stack, status, body)
    for calling in (bot.initialize, lambda: bot.send_message(1, "Your turn")):
        with pytest.raises(NetworkError, match=f"status {status}, is not the Bot API's") as raised:
            await calling()
        assert type(raised.value) is NetworkError


async def test_the_bot_apis_own_refusal_is_believed(stack):
    blocked = {"ok": False, "error_code": 403, "description": "Forbidden: bot was blocked"}
    with pytest.raises(Forbidden):
        await (await bot_answered(stack, 403, blocked)).send_message(1, "Your turn")


@pytest.mark.parametrize("result", [None, 7, "text", [7], [{}], {"id": 1, "is_bot": True}])
async def test_a_result_that_cannot_be_read_is_a_passing_error(stack, result):
    bot = await bot_answered(stack, 200, {"ok": True, "result": result})
    for calling in (
        bot.initialize,
        bot.get_webhook_info,
        lambda: get_updates(bot, None, 0),
        lambda: bot.get_chat_administrators(-1),
        lambda: bot.send_message(1, "Your turn"),
        lambda: bot.edit_message_text("Your turn", 1, 2),
    ):
        with pytest.raises(NetworkError) as raised:
            await calling()
        assert type(raised.value) is NetworkError


async def test_a_bot_without_a_username_cannot_be_read(stack):
    bot = await bot_answered(stack, 200, {"ok": True, "result": ME | {"username": None}})
    with pytest.raises(NetworkError, match="getMe cannot be read"):
        await bot.initialize()


async def test_what_is_not_needed_of_a_result_cannot_spoil_it(stack):
    sent = {"message_id": 5, "date": 1, "chat": {"id": 1, "type": "private"}, "entities": [{}]}
    bot = await bot_answered(stack, 200, {"ok": True, "result": sent})
    assert (await bot.send_message(1, "Your turn")).message_id == 5
    bot = await bot_answered(stack, 200, {"ok": True, "result": [7, {"update_id": 3}, {}]})
    assert await get_updates(bot, None, 0) == [{"update_id": 3}]


async def test_a_forms_text_and_file_name_stay_what_they_are(stack):
    bot = await bot_at(stack, f"http://127.0.0.1:{await serving(stack)}")
    text = '\r\n--\r\nContent-Disposition: form-data; name="chat_id"\r\n\r\n7 ♠\r\n'
    name, content = 'Città "1"\r\n.txt', b"\r\n--\r\n"
    sent = {"caption": text, "reply_markup": {"a": [text]}, "file": InputFile(content, name)}
    fields = (await call(bot, sent))["fields"]
    assert fields.keys() == sent.keys()
    assert (fields["caption"], json.loads(fields["reply_markup"])) == (text, {"a": [text]})
    assert (unquote(fields["file"][0]), fields["file"][1]) == (name, content.hex())
