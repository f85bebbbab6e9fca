"""From a link, or from the group's button, to the table: by the chat."""

import re

import pytest

from bot.screens.links import app_link, join_start, start_link, watch_start
from bot.table.feedback import Say
from tests.support.circles import circle, table_of
from tests.support.marks import long_after_first
from tests.support.owners import open_page, start
from tests.support.thumb import turn_message

SIT, GO = "Sit at the table", "Go to the table"


@pytest.fixture
def club(live_club):
    return live_club


def coloured(message):
    return [(button.text, button.style) for button in message.buttons if button.style]


async def with_main_app(club):
    club.tg.state.main_app = club.settings.live_table_url
    await club.restart()


async def test_the_groups_green_button_opens_the_page_while_there_is_a_main_app(club):
    await with_main_app(club)
    group, users = await club.gather()
    lobby, table = await club.lobby(group, users), await club.table(group)
    assert [text for text, style in coloured(lobby) if style == "success"] == [f"🃏 {SIT}"]
    assert lobby.button(SIT).url == app_link(club.tg.username, join_start(table.id, table.invite))
    assert lobby.find("Join")
    await club.tap(users[0], lobby, "Deal")
    button = group.find(button=GO).button(GO)
    assert (button.style, button.url.partition("=")[2][:6]) == ("success", "watch-")
    club.service.mini_app.set(url=None)
    await club.wait(1)
    assert not group.find(button=GO)


@pytest.mark.parametrize("dealt", long_after_first([True, False]))
@pytest.mark.parametrize("who", long_after_first(["newcomer", "player"]))
async def test_with_no_main_app_it_leads_there_by_the_private_chat(club, who, dealt):
    group, users = await club.gather()
    await (club.deal if dealt else club.lobby)(group, users)
    group.join(eva := club.tg.user("Eva"))
    club.tg.fail("getChatMember", status=400, times=None)  # the tap itself shows who is a member
    user, label = (users[1] if who == "player" else eva), GO if dealt else SIT
    user.open((await club.tap(user, group.find(button=label), label)).url)
    await club.settle()
    button = (message := user.chat.last).button("Open table")
    frame = (await club.sockets.open(user, button.web_app.url.partition("?t=")[2])).frame
    assert button.style == "success"
    assert (frame["role"] == "watching") == (dealt and who == "newcomer")
    club.service.mini_app.set(url=None)
    await club.wait(1)
    assert not user.chat.find(button="Open table")
    await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")
    assert message.deleted or message.buttons == []


async def test_a_link_to_watch_names_no_table_to_an_outsider(club):
    group, _ = await club.match()
    table = await club.table(group)
    answer = await start(club, club.tg.user("Ivo"), watch_start(table.id, table.invite))
    assert (answer.text, answer.buttons) == (Say.NOT_A_MEMBER.value, [])


@pytest.mark.parametrize("how", ["pasted", "in a sentence", "for the app", "forwarded"])
async def test_an_invitation_that_is_sent_to_the_bot_as_text_counts_as_opened(club, how):
    (anna, *_), _ = await circle(club, 2)
    link = re.search(r"https://\S+", anna.chat.find(button="Deal").text)[0]
    eva = await club.person("Eva")
    if how == "forwarded":
        forwarded = eva.chat.post(eva, text=f"Come! {link}").wire()
        origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Anna"}
        eva.chat.tell_bot("message", forwarded | {"forward_origin": origin})
    else:
        texts = {"in a sentence": f"She sent ({link}).", "for the app": link.replace("t=", "tapp=")}
        eva.say(eva.chat, texts.get(how, link))
    await club.settle()
    assert len((await table_of(club, anna)).people) == 3


async def test_an_old_link_leads_a_member_to_the_next_table_and_tells_an_outsider_nothing(club):
    group, (anna, bruno, _) = await club.match()
    link = join_start((old := await club.table(group)).id, old.invite, seat=0)
    await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")
    await club.lobby(group, [anna])
    assert (await start(club, club.tg.user("Ivo"), link)).text == Say.BAD_LINK.value
    await start(club, bruno, link)
    assert len((await club.table(group)).people) == 2


async def test_a_friends_link_is_given_back_after_the_owners_own_invitation(club):
    marta = await club.person("Marta")
    (anna, *_), _ = await circle(club, 2)
    friends = re.search(r"start=(\S+)", anna.chat.find(button="Deal").text)[1]
    await club.restart(access="invited", owners=(marta.id,))
    await start(club, eva := club.tg.user("Eva"), friends)
    await open_page(club, marta, "Door", "Invite someone")
    answer = await start(club, eva, re.search(r"start=(\S+)", marta.chat.last.text)[1])
    assert answer.buttons[0].url == start_link(club.tg.username, friends)


async def test_the_table_is_a_turns_main_button_and_the_chat_stays_enough(club):
    _, users = await club.match()
    message = turn_message(user := club.on_turn(users))
    assert coloured(message) == [("Open table", "success")]
    assert message.button("Draw two").style is None
    await club.press(user, "Draw two")
    assert coloured(turn_message(user))[0] == ("Open table", "primary")


async def test_the_guided_hand_opens_on_the_table_and_can_be_had_in_the_chat(club):
    eva = await club.person("Eva")
    await club.tap(eva, eva.chat.last, "guided hand")
    assert eva.chat.last.labels == ["Open table", "Draw two"]
    assert "tap Draw two" not in eva.chat.last.text
    await club.look()
    await club.press(eva, "Draw two")
    assert "are a run" in eva.chat.last.text
