import json
from pathlib import Path

import pytest

from bot.chat.api.updates import Malformed, read_update
from bot.service.formats import as_json

ANNA = {"id": 7, "is_bot": False, "first_name": "Anna"}
PLACE = {"message_id": 3, "date": 1, "chat": {"id": -1001, "type": "supergroup", "title": "Cards"}}
KEYBOARD = {
    "inline_keyboard": [[{"text": "Site", "url": "x"}, {"text": "a", "callback_data": "a"}]]
}


def tap(data="a", **message):
    query = {"id": "1", "from": ANNA, "data": data, "message": PLACE | message}
    return {"update_id": 5, "callback_query": query}


def said(**message):
    return {"update_id": 5, "message": PLACE | {"from": ANNA, "text": "/hand"} | message}


@pytest.mark.parametrize(
    ("body", "expected"),
    [(tap(reply_markup=KEYBOARD), True), (tap("b", reply_markup=KEYBOARD), False), (tap(), None)],
)
def test_a_tap_knows_whether_its_button_is_there_even_after_being_parked(body, expected):
    update = read_update(body)
    assert update.callback_query.on_keyboard is expected
    assert read_update(json.loads(as_json(update))) == update


def test_a_parked_tap_keeps_nothing_of_the_hand_that_was_tapped():
    stored = as_json(read_update(tap(reply_markup=KEYBOARD, caption="7♤", text="7♤")))
    assert "7♤" not in stored
    assert "inline_keyboard" not in stored


def test_forwarded_words_are_not_the_senders():
    assert read_update(said()).message.text == "/hand"
    assert read_update(said(forward_origin={"type": "user", "date": 1})).message.text == ""


def test_the_opening_of_a_topic_is_not_a_message_replied_to():
    assert read_update(said(reply_to_message=PLACE)).message.reply_to_message.message_id == 3
    opening = PLACE | {"forum_topic_created": {"name": "Cards"}}
    assert read_update(said(reply_to_message=opening)).message.reply_to_message is None


@pytest.mark.parametrize(
    "body",
    [
        said(text=["secret"]),
        said(message_id="secret"),
        said(migrate_to_chat_id=2**63),
        said(**{"from": ANNA | {"first_name": {"secret": 1}}}),
        tap({"secret": 1}),
        tap(reply_markup={"inline_keyboard": "secret"}),
    ],
)
def test_a_field_of_the_wrong_type_is_refused_without_being_quoted(body):
    with pytest.raises(Malformed) as raised:
        read_update(body)
    assert "secret" not in str(raised.value)


def test_updates_parked_in_the_librarys_fuller_form_are_read():
    lines = (Path(__file__).parents[2] / "fixtures" / "parked-updates.jsonl").read_text("utf-8")
    plain, in_topic, reply, removal = (read_update(json.loads(x)) for x in lines.splitlines())
    assert (plain.callback_query.data, plain.callback_query.on_keyboard) == ("new", True)
    assert (in_topic.callback_query.message.topic, in_topic.callback_query.on_keyboard) == (
        2,
        False,
    )
    assert (reply.message.text, reply.message.reply_to_message.from_user.id) == ("/kick", 9)
    change = removal.my_chat_member
    assert (change.old_chat_member.inside, change.new_chat_member.inside) == (True, False)
    assert {(u.user.id, u.chat.id) for u in (plain, in_topic, reply, removal)} == {(7, -1001)}
