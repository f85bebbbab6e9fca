"""The stand-in's Mini Apps: the ways to open one, write access, and sharing."""

import json
from urllib.parse import parse_qsl

import pytest
from telegram import InlineKeyboardButton as Key
from telegram import InlineKeyboardMarkup, MenuButtonWebApp, WebAppInfo
from telegram.error import BadRequest, Forbidden

from bot.demo import Impossible, Launch
from bot.web.live_table.sign_in import SignIn

APP = "https://rhum.example.com/table/"
LINK = "https://t.me/RhumDemoBot?startapp"


def fields(launch):
    found = dict(parse_qsl(launch.init_data))
    return found | {"user": json.loads(found["user"])}


async def test_a_link_in_a_group_opens_the_main_app_with_its_parameter_signed(
    tg, bot, clock, group, bruno, news
):
    keyboard = InlineKeyboardMarkup([[Key("Sit", url=f"{LINK}=t_4-x")]])
    await bot.send_message(group.id, "Cards?", reply_markup=keyboard)
    button = group.last.button("Sit")
    assert not (await bot.get_me()).has_main_web_app
    with pytest.raises(Impossible, match="no main Mini App"):
        tg.launch(bruno, button, group)

    tg.state.main_app = APP
    assert (await bot.get_me()).has_main_web_app
    launch, sign_in = tg.launch(bruno, button, group), SignIn(tg.token, clock)
    assert launch == Launch(f"{APP}?tgWebAppStartParam=t_4-x", tg.init_data(bruno, "t_4-x", group))
    assert fields(launch).items() >= {"start_param": "t_4-x", "chat_type": "group"}.items()
    assert not fields(launch).keys() & {"query_id", "chat"}
    assert sign_in.visitor(launch.init_data).chat_id == bruno.id
    assert sign_in.visitor(launch.init_data.replace("t_4-x", "t_4-y")) is None
    assert not await news()


@pytest.mark.parametrize("ending", ["=a b", "=a.b", "=" + "x" * 513, "x"])
async def test_a_link_that_telegram_would_not_read_opens_nothing(tg, anna, ending):
    tg.state.main_app = APP
    assert "start_param" not in fields(tg.launch(anna, LINK))
    with pytest.raises(Impossible, match="opens no Mini App"):
        tg.launch(anna, LINK + ending)


async def test_a_button_and_the_menu_button_open_their_own_addresses(tg, bot, anna, group):
    with pytest.raises(Impossible, match="opens no Mini App"):
        tg.launch(anna)
    await bot.set_chat_menu_button(menu_button=MenuButtonWebApp("Play", WebAppInfo(APP)))
    keyboard = InlineKeyboardMarkup([[Key("Open", web_app=WebAppInfo(f"{APP}?t=1"))]])
    await bot.send_message(anna.id, "Your turn", reply_markup=keyboard)
    launches = tg.launch(anna), tg.launch(anna, anna.chat.last.button("Open"))
    assert [launch.url for launch in launches] == [APP, f"{APP}?t=1"]
    assert not any("chat_type" in fields(launch) for launch in launches)
    with pytest.raises(BadRequest, match=r"(?i)button_type_invalid"):
        await bot.send_message(group.id, "Your turn", reply_markup=keyboard)


async def test_write_access_lets_the_bot_write_to_someone_who_never_pressed_start(
    tg, bot, bruno, news
):
    tg.state.main_app = APP
    assert "allows_write_to_pm" not in fields(tg.launch(bruno, LINK))["user"]
    with pytest.raises(Forbidden):
        await bot.send_message(bruno.id, "Your turn")
    bruno.allow_writing()
    bruno.allow_writing()
    [update] = await news()
    assert update.message.write_access_allowed.from_request
    assert (update.message.text, update.message.from_user.id) == (None, bruno.id)
    await bot.send_message(bruno.id, "Your turn")
    assert fields(tg.launch(bruno, LINK))["user"]["allows_write_to_pm"] is True
    bruno.block()
    assert "allows_write_to_pm" not in fields(tg.launch(bruno, LINK))["user"]


async def test_a_share_link_puts_its_address_and_text_into_the_chosen_chat(anna, group):
    link = "https://t.me/share/url?url=https%3A%2F%2Ft.me%2Fa%3Fstart%3Db&text=Sit%20%26%20play"
    assert anna.share(link, group).text == "https://t.me/a?start=b\nSit & play"
    with pytest.raises(Impossible, match="shares nothing"):
        anna.share("https://t.me/share/url?text=Hello", group)
