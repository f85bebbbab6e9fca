"""Every kind of body that an aiohttp session sends."""

import json
import uuid

import aiohttp
import pytest

from tests.support.bot_api import keys, picture

TEXT = 'è 7♠ & "a+b" = 100%25\r\n--x'
MARKUP = keys(["K♦"]).to_dict()

chunking = pytest.mark.parametrize("chunked", [None, True], ids=["sized", "chunked"])


def form(fields, **options):
    """As python-telegram-bot gives them: strings raw, and all else as JSON."""
    texts = {name: v if isinstance(v, str) else json.dumps(v) for name, v in fields.items()}
    return aiohttp.FormData(texts, **options)


@pytest.fixture
async def post(tg):
    """Make a call, and check that it went out in the way that the test means."""

    async def call(method, kind, chunked, **body):
        async with http.post(method, chunked=chunked, **body) as response:
            sent = response.request_info.headers
            assert sent["Content-Type"].partition(";")[0] == kind
            assert sent.get("Transfer-Encoding") == ("chunked" if chunked else None)
            assert response.status == 200, await response.text()

    async with aiohttp.ClientSession(f"{tg.base_url}{tg.token}/") as http:
        yield call


@chunking
@pytest.mark.parametrize(
    "kind", ["application/json", "application/x-www-form-urlencoded", "multipart/form-data"]
)
async def test_fields_are_read(post, anna, kind, chunked):
    fields = {
        "chat_id": anna.id,
        "text": TEXT,
        "reply_markup": MARKUP,
        "disable_notification": True,
    }
    if kind == "application/json":
        body = {"json": fields}
    else:
        body = {"data": form(fields, default_to_multipart=kind == "multipart/form-data")}
    await post("sendMessage", kind, chunked, **body)
    shown = anna.chat.last
    assert (shown.text, shown.labels, shown.silent) == (TEXT, ["K♦"], True)


@chunking
async def test_a_file_is_read_with_its_name(post, anna, chunked):
    content = bytes(range(256)) * 8192  # past aiohttp's usual limit of 1 MB
    data = form({"chat_id": anna.id, "caption": TEXT})
    data.add_field("document", content, filename="partita è.json")
    await post("sendDocument", "multipart/form-data", chunked, data=data)
    shown = anna.chat.last
    assert (shown.text, shown.document.name) == (TEXT, "partita è.json")
    assert shown.document.data == content


@chunking
async def test_an_attachment_is_found_under_any_name(post, bot, anna, chunked):
    sent = await bot.send_photo(anna.id, picture())
    name, new = f"attached{uuid.uuid4().hex}", picture(50, 20)
    media = {"type": "photo", "media": f"attach://{name}", "caption": TEXT}
    data = form({"chat_id": anna.id, "message_id": sent.message_id, "media": media})
    data.add_field("photo", picture(60, 20), filename="not this.png")
    data.add_field(name, new, filename="table.png", content_type="image/png")
    await post("editMessageMedia", "multipart/form-data", chunked, data=data)
    assert (anna.chat.last.text, anna.chat.last.photo) == (TEXT, new)


FIELD = b'--b\r\nContent-Disposition: form-data; name="caption"\r\n\r\none\r\n'


@pytest.mark.parametrize(
    ("boundary", "body"),
    [
        ("", FIELD + b"--b--"),
        ("; boundary=b", FIELD),
        ("; boundary=b", b""),
        ("; boundary=b", b"--b\r\nContent-Type: text/plain\r\n\r\nx\r\n--b--"),
    ],
    ids=["no boundary", "cut short", "empty", "no name"],
)
async def test_a_broken_form_is_refused(tg, boundary, body):
    url, headers = (
        f"{tg.base_url}{tg.token}/getMe",
        {"Content-Type": f"multipart/form-data{boundary}"},
    )
    async with aiohttp.request("POST", url, data=body, headers=headers) as response:
        assert response.status == 400
        assert "can't parse the request" in (await response.json())["description"]
