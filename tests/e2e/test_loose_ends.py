"""Every vote and question closes, and whoever is affected is told."""

import pytest
from msgspec.structs import replace

from bot.table.people import DAY, HOUR, MINUTE
from tests.support.games import position
from tests.support.thumb import turn_message


async def forget(club, user):
    await club.tap(user, await club.send(user, user.chat, "/forgetme"), "Yes")


async def ended(club, group):
    await club.tap(group.olga, await club.send(group.olga, group, "/endgame"), "Yes")


async def onlooker(club, group, name="Eva"):
    group.join(user := await club.person(name))
    return user


@pytest.mark.parametrize("people", [1, 2])
async def test_a_match_ends_when_its_last_person_is_forgotten(club, people):
    group, users = await club.match(people, computers=2)
    for user in users[1:]:
        await club.send(user, group, "/leave")
    for user in users:
        assert (await club.table(group)).playing
        await forget(club, user)
    assert group.find("ended early")
    assert (await club.send(await onlooker(club, group), group, "/newgame")).find("Deal")


async def test_a_forgotten_players_seat_is_offered_only_once_it_can_be_taken(club):
    group, users = await club.match(3)
    await forget(club, users[0])
    assert group.find("from the next hand anyone may take it")
    assert not group.find(button="Take a seat")
    await club.play_until(users[1:], lambda: group.find("📋"))
    await club.tap(await onlooker(club, group), group.find(button="Take a seat"), "Take a seat")
    assert group.find("Eva takes the seat")


async def test_someone_who_is_forgotten_gives_up_every_seat_however_many(club, monkeypatch):
    anna, groups = await club.person("Anna"), []
    for number in range(3):
        group, users = await club.gather([anna, "Bruno"], title=f"Group {number}")
        await club.lobby(group, users)
        groups.append(group)
    monkeypatch.setattr(type(club.service.tables).of, "__defaults__", (True, 2))
    await forget(club, anna)
    assert [len((await club.table(group)).people) for group in groups] == [1, 1, 1]


async def test_a_vote_is_counted_again_when_a_voter_leaves(club):
    group, users = await club.match(4)
    box = await club.send(users[0], group, "/endgame")
    assert "0 of the 3 needed. An admin decides alone." in box.text
    for user in users[:2]:
        await club.tap(user, box, "Yes")
    await club.send(users[2], group, "/leave")
    assert (await club.table(group)).phase == "over"
    assert (box.text, box.labels) == ("End this match for everyone?\nThe vote has passed.", [])
    assert group.find("ended early")


@pytest.mark.parametrize("restart", [False, True])
async def test_a_vote_has_one_box_and_it_closes_when_the_vote_lapses(club, restart):
    group, users = await club.match(3)
    await club.send(users[0], group, "/pause")
    first, box = [await club.send(user, group, "/endgame") for user in users[:2]]
    assert (first.deleted, box.deleted) == (True, False)
    if restart:
        await club.restart()
    await club.wait(HOUR)
    assert box.text == "End this match for everyone?\nThat vote is over, with no result."
    assert box.labels == []


async def test_whoever_loses_a_seat_or_may_lose_a_turn_is_told_in_private(club):
    group, users = await club.match(4, clock=0)
    sleeper = club.on_turn(users)
    kicked, leaver, voter = (user for user in users if user is not sleeper)
    await club.wait(2 * MINUTE)
    await club.tap(voter, group.last, "Skip turn")
    warning = sleeper.chat.last
    assert ("voting to skip your turn" in warning.text, warning.silent) == (True, False)
    await club.press(sleeper, "Draw two")
    assert warning.deleted
    await club.tap(group.olga, await club.send(group.olga, group, "/kick"), kicked.name)
    assert "removed you from the table in Friday cards" in kicked.chat.last.text
    await club.send(leaver, group, "/leave")
    eva = await onlooker(club, group)
    await club.tap(eva, await club.send(eva, group, "/join"), leaver.name)
    assert "Eva has taken the seat that you left" in leaver.chat.last.text


async def test_those_in_a_lobby_are_told_when_it_expires(club):
    group, users = await club.gather(2)
    await club.lobby(group, users)
    await club.wait(HOUR)
    assert {user.chat.last.text for user in users} == {"Friday cards\nThe lobby has expired."}


async def test_someone_removed_from_the_group_is_seated_again_only_once_back_in_it(club):
    group, (anna, *_) = await club.match(3)
    group.leave(anna, by=group.olga)
    await club.settle()
    assert "no longer in that group" in (await club.press(anna, "I'm back")).text
    group.join(anna)
    await club.settle()
    await club.press(anna, "I'm back")
    assert group.find("Anna is back.")


async def test_the_group_is_told_when_a_player_comes_back(club):
    group, (anna, *_) = await club.match(3)
    await club.send(anna, group, "/leave")
    await club.press(anna, "I'm back")
    assert group.find("Anna is back.")


@pytest.mark.parametrize("lobby", [False, True])
async def test_a_player_of_the_last_match_may_change_the_settings(club, lobby):
    group, (anna, *_) = await club.match(3)
    await ended(club, group)
    if lobby:
        await club.send(await onlooker(club, group), group, "/newgame")
    answer = await club.tap(anna, await club.send(anna, group, "/settings"), "1 hour")
    assert answer.text == "Changed. ⏱ 1 hour"


async def test_a_command_in_private_reaches_the_groups_table_and_names_it(club):
    group, (anna, *_) = await club.match(3)
    assert "Friday cards" in (await club.send(anna, anna.chat, "/pause")).text
    assert anna.chat.find("Friday cards\n⏸ The match is paused")
    await club.send(anna, anna.chat, "/resume")
    assert not (await club.table(group)).paused
    assert (
        await club.send(anna, anna.chat, "/resume")
    ).text == "Friday cards\nThe match is not paused."
    assert "in the group" in (await club.send(anna, anna.chat, "/endgame")).text
    assert group.last.find("Yes, end it")


async def test_with_two_tables_it_asks_which(club):
    group, (anna, *_) = await club.match(3)
    await club.send(anna, anna.chat, "/start lesson")
    question = await club.send(anna, anna.chat, "/pause")
    assert sorted(question.labels) == ["Cancel", "Friday cards", "Guided hand"]
    await club.tap(anna, question, "Friday cards")
    assert [(await club.table(chat)).paused for chat in (group, anna.chat)] == [True, False]
    assert question.deleted
    assert anna.chat.find("Friday cards\n⏸ The match is paused")
    await club.tap(anna, await club.send(anna, anna.chat, "/pause"), "Guided hand")
    assert anna.chat.find("Guided hand\n⏸ The match is paused")


async def test_advice_to_someone_who_is_away_leads_somewhere(club):
    group, (anna, *_) = await club.match(3)
    anna.block()
    anna.unblock()
    await club.settle()
    assert "I'm back" in (await club.send(anna, group, "/endgame")).text
    await club.tap(anna, group.find(button="I'm back"), "I'm back")
    assert (await club.send(anna, group, "/endgame")).find("Yes, end it")


async def test_help_typed_in_a_practice_match_is_the_help(club):
    anna = await club.person("Anna")
    await club.tap(anna, await club.send(anna, anna.chat, "/newgame"), "Deal")
    wanted = (await club.send(anna, anna.chat, "/help")).text
    typed = anna.say(anna.chat, "help")
    await club.settle()
    assert anna.chat.find(wanted, after=typed)


async def test_a_reminder_and_a_resume_button_go_after_their_moment(club):
    group, users = await club.match(3)
    await club.wait(250)
    player = club.on_turn(users)
    reminder = player.chat.find("left for your turn")
    await club.play_turn(users)
    await club.send(player, group, "/pause")
    paused = group.find("for as long as you like")
    await club.send(player, group, "/resume")
    assert (reminder.deleted, paused.deleted) == (True, True)


async def test_each_question_fits_its_situation(club):
    group, (anna,) = await club.gather(1)
    await club.lobby(group, [anna])
    kick = await club.send(group.olga, group, "/kick")
    await club.tap(group.olga, kick, "Cancel")
    assert kick.deleted
    close = await club.send(anna, group, "/endgame")
    assert close.text == "Close this lobby?\nAsked by Anna."
    assert close.labels == ["Yes, close it", "No, keep it"]
    await club.tap(anna, close, "No")
    await club.tap(anna, group.find(button="Deal"), "Play now")
    assert (await club.send(anna, group, "/endgame")).text == "End this match?\nAsked by Anna."


async def test_a_rematch_keeps_a_player_who_was_away_opposite_their_partner(club):
    group, users = await club.match(4)
    table = await club.table(group)
    away = replace(table.seats[1], presence="away")
    await club.rig(group, seats=(table.seats[0], away, *table.seats[2:]))
    await ended(club, group)
    await club.press(users[0], "Rematch")
    assert "Anna & Carla against Bruno & Dario" in group.last.text
    assert "You have a seat" in users[1].chat.last.text
    assert "Tap Deal" in (await club.press(users[1], "Rematch")).text


@pytest.mark.parametrize("away", [1, DAY])
async def test_a_lobby_that_closed_while_the_bot_was_out_loses_its_buttons(club, away):
    group, users = await club.gather(2)
    await club.lobby(group, users)
    group.remove_bot()
    await club.settle()
    await club.wait(away)
    group.add_bot(group.olga)
    await club.settle()
    assert not group.find(button="Deal")


async def test_the_choice_of_seats_follows_the_table(club):
    group, _ = await club.match(1, computers=3)
    eva, fabio = [await onlooker(club, group, name) for name in ("Eva", "Fabio")]
    choice = await club.send(eva, group, "/join")
    first = choice.buttons[0]
    await club.tap(eva, choice, first)
    assert first.text not in choice.labels
    assert "just been taken" in (await club.tap(fabio, choice, first)).text
    assert (len(choice.labels), first.text in choice.labels) == (2, False)


async def test_the_panel_and_a_rematch_follow_a_clock_that_was_voted_for(club):
    group, users = await club.match(3)
    panel = await club.send(users[0], group, "/settings")
    await club.tap(users[0], panel, "1 hour")
    await club.tap(users[1], group.last, "Yes")
    assert panel.find("✓ 1 hour")
    await ended(club, group)
    await club.press(users[0], "Rematch")
    assert "⏱ 1 hour" in group.last.text


async def test_a_table_that_waits_says_so(club):
    group, (anna,) = await club.match(1, computers=2)
    for _ in range(2):
        await club.wait(300)
    assert "The table waits" in anna.chat.find("You missed your turn").text
    for command in ("/pause", "/resume"):
        await club.send(anna, group, command)
    assert "everyone is away" in group.last.text


async def test_deal_does_what_its_screen_showed_or_asks_again(club):
    group, users = await club.gather(4)
    lobby = await club.lobby(group, users)
    deal = lobby.button("Deal")
    await club.tap(users[1], lobby, "Partners")
    answer = await club.tap(users[0], lobby, deal)
    assert (await club.table(group)).phase == "lobby"
    assert "just changed" in answer.text
    await club.tap(users[0], lobby, "Deal")
    assert (await club.table(group)).playing


async def test_a_reshuffle_is_announced(club):
    group, anna = await club.holding("KD 9H")
    hand = position("KD 9H", pile="4C 5C")
    await club.rig(group, hand=replace(hand, stock=(), board=replace(hand.board, stock=0)))
    await club.press(anna, "K♦", "Discard")
    assert all("the pile was shuffled" in chat.last.text for chat in (group, anna.chat))


async def test_a_computers_moves_do_not_bear_a_persons_name(club):
    group, (anna, bruno) = await club.match(2, computers=1, clock=120)
    while not turn_message(anna):
        await club.play_turn([bruno])
    await club.wait(120)
    assert "\n🤖 for Anna " in group.last.text
    await club.play_turn([bruno])
    await club.send(await onlooker(club, group), group, "/join")
    table = group.find(button="My hand").text
    assert ("\n🤖 for Eva " in table, "for Bruno" in table) == (True, False)


async def test_a_prompt_from_before_an_upgrade_is_not_taken_for_a_message_after_it(club):
    old, users = await club.match(3)
    await club.send(users[0], old, "/pause")
    resume = old.find("for as long as you like")
    group = old.upgrade()
    group.add_bot(old.olga, admin=True)
    await club.settle()
    chat = [users[1].say(group, "hello") for _ in range(resume.id)]
    assert resume.id in [message.id for message in chat]
    await club.send(users[0], group, "/resume")
    assert not any(message.deleted for message in chat)


async def test_a_clock_that_is_voted_for_closes_the_votes_for_other_clocks(club):
    group, users = await club.match(3)
    panel = await club.send(users[0], group, "/settings")
    await club.tap(users[2], panel, "24 hours")
    other = group.last
    await club.tap(users[0], panel, "1 hour")
    await club.tap(users[1], group.last, "Yes")
    assert other.text == "Change the turn clock to: 24 hours?\nThat vote is over, with no result."
    assert other.labels == []


async def test_no_seat_is_offered_at_a_match_that_a_leaver_has_ended(club):
    group, (anna,) = await club.match(1, computers=2)
    await forget(club, anna)
    assert not group.find("minds the seat")


async def test_a_box_says_who_asked_first_and_afterwards_what_it_was_about(club):
    group, users = await club.gather(3)
    lobby = await club.lobby(group, users)
    await club.send(group.olga, group, "/endgame")
    box = await club.send(users[1], group, "/endgame")
    assert box.text.startswith("Close this lobby?\nAsked by Olga.\n")
    await club.tap(users[0], lobby, "Deal")
    assert box.text == "Close this lobby?\nThat vote is over, with no result."
    assert "Asked by" not in (await club.send(group.olga, group, "/endgame", anonymous=True)).text


@pytest.mark.parametrize(
    ("name", "left"), [("anna", 3), ("@Anna", 3), ("Marco", 4), ("Ann", 4), ("Olga", 4)]
)
async def test_kick_acts_on_a_name_that_just_one_player_has(club, name, left):
    group, users = await club.gather(["Anna", "Marco", "Marco", "Annalisa"])
    await club.lobby(group, users)
    assert "Only a group admin" in (await club.send(users[1], group, f"/kick {name}")).text
    await club.send(group.olga, group, f"/kick {name}")
    assert len((await club.table(group)).people) == left
    assert group.find("Who leaves the table?" if left == 4 else "has removed Anna from")


async def test_kick_offers_no_empty_list(club):
    group, users = await club.gather(1)
    await club.lobby(group, users)
    await club.send(users[0], group, "/leave")
    assert "Nobody is at the table" in (await club.send(group.olga, group, "/kick")).text


async def test_top_says_why_a_match_that_was_ended_early_is_not_in_it(club):
    group, (anna, *_) = await club.match(3)
    assert "ended early" not in (await club.send(anna, group, "/top")).text
    await ended(club, group)
    assert "ended early does not count" in (await club.send(anna, group, "/top")).text


async def test_someone_who_left_a_match_is_told_when_it_ends(club):
    group, (anna, bruno, _) = await club.match(3)
    await club.send(anna, group, "/leave")
    await club.send(group.olga, group, "/kick Bruno")
    await ended(club, group)
    told = anna.chat.last
    assert (told.text, told.labels) == (
        "The match that you left in Friday cards is over.",
        ["Score"],
    )
    assert "removed you" in bruno.chat.last.text
    await club.tap(anna, told, "Score")
    assert "Carla" in anna.chat.last.text


async def test_a_question_that_was_cancelled_is_not_edited_later(club):
    group, users = await club.match(3)
    await club.tap(group.olga, await club.send(group.olga, group, "/kick"), "Cancel")
    await club.tap(group.olga, await club.send(group.olga, group, "/kick"), users[0].name)
    await ended(club, group)
    assert not group.find("Who leaves the table?")
    assert club.tg.refused == []


@pytest.mark.parametrize("away", [1, DAY])
async def test_questions_that_ended_while_the_bot_was_out_are_closed_on_its_return(club, away):
    group, users = await club.gather(2)
    await club.lobby(group, users)
    kick, box = [await club.send(group.olga, group, text) for text in ("/kick", "/endgame")]
    group.remove_bot()
    await club.settle()
    await club.wait(away)
    group.add_bot(group.olga)
    await club.settle()
    assert (kick.deleted, box.labels, club.tg.refused) == (True, [], [])


async def test_a_match_that_ended_while_the_bot_was_blocked_is_taken_down_afterwards(club):
    group, (anna, *_) = await club.match(3)
    await club.send(anna, anna.chat, "/pause")
    anna.block()
    await club.settle()
    await ended(club, group)
    anna.unblock()
    await club.settle()
    assert not anna.chat.find("Friday cards", button="")
    assert club.tg.refused == []


async def test_resume_goes_from_the_chat_of_someone_who_has_left(club):
    group, (anna, *_) = await club.match(3)
    await club.send(anna, anna.chat, "/pause")
    await club.send(anna, group, "/leave")
    assert not anna.chat.find(button="Resume")


async def test_a_choice_of_tables_goes_when_one_of_them_does(club):
    group, (anna, *_) = await club.match(3)
    await club.send(anna, anna.chat, "/start lesson")
    question = await club.send(anna, anna.chat, "/pause")
    await ended(club, group)
    assert question.deleted
    await club.send(anna, anna.chat, "/newgame")
    assert club.tg.refused == []


@pytest.mark.parametrize("next_words", ["Friday cards", "draw"])
async def test_which_table_goes_when_it_is_answered_in_words_or_asked_again(club, next_words):
    _, anna = await club.holding("KD 9H 4C", drawn=False)
    await club.send(anna, anna.chat, "/start lesson")
    question = await club.send(anna, anna.chat, "draw")
    assert "Which one?" in question.text
    await club.send(anna, anna.chat, next_words)
    assert question.deleted


async def test_an_old_settings_panel_leaves_no_clock_buttons_behind_a_match(club):
    group, users = await club.gather(3)
    panel = await club.send(users[0], group, "/settings")
    await club.deal(group, users)
    await club.tap(users[0], panel, "House rules")
    assert group.find("can change the turn clock")
    await ended(club, group)
    assert not group.find("can change the turn clock")


async def test_no_live_screen_or_open_question_names_someone_who_was_forgotten(club):
    group, (anna, bruno, carla) = await club.match(3)
    await club.send(anna, group, "/leave")
    asked = [await club.send(group.olga, group, text) for text in ("/kick", "/endgame")]
    for user in (anna, group.olga):
        await forget(club, user)
    live = [group.find(button="My hand"), *(u.chat.find(" · hand 1") for u in (bruno, carla))]
    for message in (*live, *asked):
        shown = " ".join([message.text, *message.labels])
        assert ("Former player" in shown, "Anna" in shown, "Olga" in shown) == (True, False, False)


async def test_the_group_shows_im_back_only_while_someone_could_use_it(club):
    group, (anna, *_) = await club.match(3)
    await club.send(anna, group, "/leave")
    shown = [bool(group.find(button="I'm back"))]
    for move in (group.leave, group.join):
        move(anna)
        await club.settle()
        shown.append(bool(group.find(button="I'm back")))
    await forget(club, anna)
    assert [*shown, bool(group.find(button="I'm back"))] == [True, False, True, False]


async def test_a_link_does_not_seat_someone_who_left_the_group_before_they_ever_sat(club):
    group, users = await club.gather(2)
    lobby = await club.lobby(group, users)
    group.join(eva := club.tg.user("Eva"))
    link = (await club.tap(eva, lobby, "Join")).url
    group.leave(eva, by=group.olga)
    await club.settle()
    eva.open(link)
    await club.settle()
    assert "no longer in that group" in eva.chat.last.text
    group.join(eva)
    await club.settle()
    eva.open(link)
    await club.settle()
    assert len((await club.table(group)).people) == 3


async def test_the_rematch_of_an_earlier_match_says_what_to_use_instead(club):
    group, users = await club.match(3)
    await ended(club, group)
    first = group.find(button="Rematch")
    await club.deal(group, users)
    await ended(club, group)
    assert "Use its Rematch, or /newgame" in (await club.tap(users[0], first, "Rematch")).text


async def test_a_practice_lobby_can_be_dealt_after_blocking_the_bot_for_a_while(club):
    anna = await club.person("Anna")
    await club.send(anna, anna.chat, "/newgame")
    anna.block()
    await club.settle()
    anna.unblock()
    await club.settle()
    await club.press(anna, "Deal")
    assert (await club.table(anna.chat)).playing
