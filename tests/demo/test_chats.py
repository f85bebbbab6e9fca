"""Who the bot may write to, and what it hears."""

import pytest
from telegram import BotCommandScopeAllGroupChats, BotCommandScopeChatAdministrators
from telegram.error import ChatMigrated, Forbidden

from bot.demo import Impossible
from tests.support.bot_api import keys, picture, refused


async def test_a_private_chat_from_start_to_deleted_account(tg, bot, bruno, news):
    with refused("bot can't initiate conversation with a user", Forbidden):
        await bot.send_message(bruno.id, "a")
    bruno.open(f"https://t.me/{tg.username}?start=abc-1")
    (start,) = await news()
    assert start.message.text == "/start abc-1"
    assert list(start.message.parse_entities(["bot_command"]).values()) == ["/start"]
    await bot.send_message(bruno.id, "a")
    bruno.block()
    with refused("bot was blocked by the user", Forbidden):
        await bot.send_message(bruno.id, "a")
    bruno.unblock()
    assert [u.my_chat_member.new_chat_member.status for u in await news()] == ["kicked", "member"]
    bruno.deactivate()
    with refused("user is deactivated", Forbidden):
        await bot.send_message(bruno.id, "a")


async def test_a_start_parameter_has_at_most_64_characters(tg, bruno):
    assert bruno.open(f"https://t.me/{tg.username}?start={'a' * 64}").text == f"/start {'a' * 64}"
    with pytest.raises(Impossible):
        bruno.open(f"https://t.me/{tg.username}?start={'a' * 65}")


async def test_privacy_mode(tg, bot, anna, group, news):
    async def heard(text, **how):
        anna.say(group, text, **how)
        return bool(await news())

    assert not await heard("/newgame")
    assert await heard(f"/newgame@{tg.username.lower()}")
    await bot.send_message(group.id, "hello")
    assert await heard("/newgame")
    assert not await heard("/newgame@OtherBot")
    assert not await heard("try /newgame")
    assert await heard("hello", reply_to=group.last)
    group.other_bot_posts()
    assert not await heard("/newgame")
    group.add_bot(admin=True)
    assert (await news())[0].my_chat_member.new_chat_member.status == "administrator"
    assert await heard("just chatting")


async def test_the_bot_is_muted_removed_and_added_again(tg, bot, group, news):
    group.mute_bot(text=False)
    member = (await news())[0].my_chat_member.new_chat_member
    assert (member.can_send_messages, member.can_send_photos) == (True, False)
    await bot.send_message(group.id, "a")
    with refused("not enough rights to send photos to the chat"):
        await bot.send_photo(group.id, picture())
    group.mute_bot()
    with refused("not enough rights to send text messages to the chat"):
        await bot.send_message(group.id, "a")
    group.remove_bot()
    assert (await news())[-1].message.left_chat_member.id == tg.bot_id
    with refused("bot was kicked from the group chat", Forbidden):
        await bot.send_message(group.id, "a")
    group.add_bot()
    status, notice = await news()
    assert status.my_chat_member.difference()["status"] == ("kicked", "member")
    assert notice.message.new_chat_members[0].id == tg.bot_id
    assert await bot.send_photo(group.id, picture())


async def test_an_upgrade_changes_the_id_and_loses_the_messages(bot, group, news):
    old = await bot.send_message(group.id, "table")
    new = group.upgrade()
    added, first, second = await news()
    assert (added.my_chat_member.chat.id, added.my_chat_member.old_chat_member.status) == (
        new.id,
        "left",
    )
    assert (first.message.chat_id, first.message.migrate_to_chat_id) == (group.id, new.id)
    assert (second.message.chat_id, second.message.migrate_from_chat_id) == (new.id, group.id)
    with pytest.raises(ChatMigrated) as raised:
        await old.edit_text("a")
    assert raised.value.new_chat_id == new.id
    with refused("message to edit not found"):
        await bot.edit_message_text("a", new.id, old.message_id)
    assert new.bot_messages == []


async def test_forum_topics(tg, bot, anna, news):
    forum = tg.group("Club", admins=[anna], forum=True)
    cards = forum.topic("Cards")
    anna.command(forum, "/newgame", thread=cards)
    anna.command(forum, "/newgame")
    *_, inside, general = [update.message for update in await news()]
    assert (inside.message_thread_id, inside.is_topic_message) == (cards, True)
    assert (inside.reply_to_message.message_id, general.reply_to_message) == (cards, None)
    assert (general.message_thread_id, general.chat.is_forum) == (None, True)
    await bot.send_message(forum.id, "a", message_thread_id=cards)
    assert forum.last.thread == cards
    anna.delete(forum.get(cards))
    assert (await bot.send_message(forum.id, "a", message_thread_id=cards)).reply_to_message is None
    with refused("message thread not found"):
        await bot.send_message(forum.id, "a", message_thread_id=1)
    forum.close_topic(cards)
    with refused("topic_closed"):
        await bot.send_message(forum.id, "a", message_thread_id=cards)
    forum.delete_topic(cards)
    with refused("message thread not found"):
        await bot.send_message(forum.id, "a", message_thread_id=cards)


async def test_a_reply_chain_has_a_thread_id_that_is_no_topic(tg, bot, anna, news):
    big = tg.group("Big", [anna], supergroup=True)
    root = await bot.send_message(big.id, "a")
    await root.reply_text("b", do_quote=True)
    anna.say(big, "/table", reply_to=big.last)
    reply = (await news())[-1].message
    assert reply.message_thread_id == root.message_id != reply.reply_to_message.message_id
    assert not reply.is_topic_message
    with refused("message thread not found"):
        await bot.send_message(big.id, "a", message_thread_id=reply.message_thread_id)


async def test_anonymous_admins_edits_and_renames(tg, anna, group, news):
    said = anna.say(group, f"/join@{tg.username}", anonymous=True)
    anna.edit(said, f"/leave@{tg.username}")
    group.rename("Saturday")
    join, edit, rename = await news()
    assert (join.message.from_user.id, join.message.sender_chat.id) == (1087968824, group.id)
    assert join.message.text.startswith("/join")
    assert edit.message is None
    assert edit.edited_message.text.startswith("/leave")
    assert rename.message.new_chat_title == "Saturday"


async def test_members_come_and_go(bot, anna, bruno, group, news):
    async def status():
        return (await bot.get_chat_member(group.id, bruno.id)).status

    admins = await bot.get_chat_administrators(group.id)
    assert [(admin.user.id, admin.status) for admin in admins] == [(anna.id, "creator")]
    group.leave(bruno)
    assert await status() == "left"
    with pytest.raises(Impossible):
        bruno.say(group, "hello")
    group.join(bruno)
    assert await status() == "member"
    left, joined = await news()
    assert left.message.left_chat_member.id == joined.message.new_chat_members[0].id == bruno.id
    group.add_bot(admin=True)
    await bot.get_updates(allowed_updates=["chat_member"])
    group.leave(bruno, by=anna)
    assert (await news())[-1].chat_member.new_chat_member.status == "kicked"


async def test_a_tap_is_answered_once_and_in_time(tg, bot, anna, group, news, clock):
    await bot.send_message(group.id, "lobby", reply_markup=keys(["Join"]))
    tap, late = anna.tap(group.last, "Join"), anna.forge(group.last, "anything")
    query, forged = [update.callback_query for update in await news()]
    assert (query.data, query.from_user.language_code, forged.data) == ("Join", "it", "anything")
    assert query.message.reply_markup == keys(["Join"])
    with refused("message_too_long"):
        await query.answer("a" * 201)
    with refused("url_invalid"):
        await query.answer(url="https://t.me/OtherBot?start=a")
    link = f"https://t.me/{tg.username}?start=a"
    await query.answer("a" * 200, show_alert=True, url=link)
    answer = await tap
    assert (answer.text, answer.alert, answer.url) == ("a" * 200, True, link)
    assert tg.calls[-1].user_id == anna.id
    with refused("query is too old"):
        await query.answer()
    clock.time += 16
    with refused("query is too old"):
        await forged.answer()
    assert late.answer is None


async def test_a_tap_on_a_deleted_message_is_inaccessible(bot, anna, news):
    await bot.send_message(anna.id, "a", reply_markup=keys("a"))
    message = anna.chat.last
    anna.delete(message)
    anna.tap(message, "a")
    assert not (await news())[0].callback_query.message.is_accessible


async def test_the_narrowest_menu_wins_and_then_the_language(bot, anna, bruno, group):
    def menu(user, chat):
        return [command.command for command in user.menu(chat)]

    groups = BotCommandScopeAllGroupChats()
    await bot.set_my_commands([("help", "Help")])
    await bot.set_my_commands([("newgame", "Play")], groups)
    await bot.set_my_commands([("nuova", "Gioca")], groups, "it")
    assert menu(anna, anna.chat) == ["help"]
    assert (menu(anna, group), menu(bruno, group)) == (["nuova"], ["newgame"])
    await bot.set_my_commands([("kick", "Kick")], BotCommandScopeChatAdministrators(group.id))
    assert (menu(anna, group), menu(bruno, group)) == (["kick"], ["newgame"])
    with refused("bot_command_invalid"):
        await bot.set_my_commands([("New game", "Play")])
