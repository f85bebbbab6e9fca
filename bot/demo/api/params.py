"""The parameters of a call, read from its HTTP request."""

from urllib.parse import parse_qsl, unquote

import msgspec
from aiohttp import BodyPartReader, MultipartReader, web

from bot.demo.calls import Call
from bot.demo.content.files import Upload
from bot.demo.content.formatting import Entity
from bot.demo.errors import Json, bad_request
from bot.demo.model.menus import Command, MenuButton, Scope

# A form sends strings raw and all else as JSON, so only a field's name tells which it is.
_JSON_FIELDS = frozenset(
    {
        *(
            "chat_id",
            "user_id",
            "message_id",
            "message_ids",
            "message_thread_id",
            "reply_to_message_id",
        ),
        *("offset", "limit", "timeout", "max_connections", "cache_time"),
        *("disable_notification", "show_alert", "drop_pending_updates", "protect_content"),
        *("reply_markup", "reply_parameters", "link_preview_options", "media"),
        *("entities", "caption_entities", "allowed_updates", "commands", "scope", "menu_button"),
    }
)


class Reply(msgspec.Struct):
    message_id: int
    allow_sending_without_reply: bool = False


class Media(msgspec.Struct):
    type: str
    media: str
    caption: str = ""
    parse_mode: str | None = None
    caption_entities: list[Entity] = []


class Params(msgspec.Struct):
    """The parameters of all methods. Unknown ones are ignored, as Telegram ignores them."""

    chat_id: int | str | None = None
    user_id: int = 0
    message_id: int = 0
    message_ids: list[int] = []
    message_thread_id: int | None = None
    reply_parameters: Reply | None = None
    reply_to_message_id: int | None = None
    disable_notification: bool = False
    text: str = ""
    caption: str = ""
    parse_mode: str | None = None
    entities: list[Entity] = []
    caption_entities: list[Entity] = []
    reply_markup: Json | None = None
    photo: str | None = None
    document: str | None = None
    media: Media | None = None
    callback_query_id: str = ""
    show_alert: bool = False
    url: str = ""
    offset: int = 0
    limit: int = 100
    timeout: float = 0
    allowed_updates: list[str] | None = None
    secret_token: str | None = None
    max_connections: int = 40
    drop_pending_updates: bool = False
    commands: list[Command] = []
    scope: Scope = Scope()
    menu_button: MenuButton = MenuButton("default")
    language_code: str = ""
    description: str = ""
    short_description: str = ""


async def read_call(request: web.BaseRequest, call: Call) -> tuple[Params, dict[str, Upload]]:
    """Read a JSON, form or multipart body, and note in `call` what it asks."""
    uploads: dict[str, Upload] = {}
    try:
        fields = await _read_fields(request, uploads)
    except (ValueError, msgspec.DecodeError) as error:
        raise bad_request(f"can't parse the request: {error}") from None
    call.params, call.uploaded = fields, bool(uploads)
    for name in _JSON_FIELDS.intersection(fields):
        if isinstance(value := fields[name], str) and not value.startswith("@"):
            try:
                fields[name] = msgspec.json.decode(value)
            except msgspec.DecodeError:
                raise bad_request(f"can't parse {name.replace('_', ' ')} JSON object") from None
    try:
        params = msgspec.convert(fields, Params, strict=False)
    except msgspec.ValidationError as error:
        raise bad_request(f"can't parse the request: {error}") from None
    if isinstance(params.chat_id, int):
        call.chat_id = params.chat_id
    return params, uploads


async def _read_fields(request: web.BaseRequest, uploads: dict[str, Upload]) -> Json:
    fields: Json = dict(request.query) if request.query_string else {}
    if request.content_type == "multipart/form-data":
        # Not request.post() or request.read(), which stop at 1 MB: Telegram's limits are higher.
        async for part in MultipartReader(request.headers, request.content):
            if not isinstance(part, BodyPartReader) or not part.name:
                raise ValueError("a part of the form has no name")
            data = bytes(await part.read())
            if part.filename is None:
                fields[part.name] = data.decode()
            else:  # aiohttp's client percent-encodes a file's name, and Telegram decodes it
                uploads[part.name] = Upload(unquote(part.filename), data)
    elif (body := await request.content.read()) and request.content_type == "application/json":
        fields |= msgspec.json.decode(body, type=Json)
    else:
        fields.update(parse_qsl(body.decode(), keep_blank_values=True, errors="strict"))
    return fields
