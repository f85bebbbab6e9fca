"""Things that have gone wrong for players of other game bots."""

import pytest
from msgspec.structs import replace

from bot.rhum.cards import points
from bot.table.people import DAY
from tests.support.games import position
from tests.support.thumb import card_buttons, turn_message


def count(chat, text):
    return sum(text in message.text for message in chat.bot_messages)


async def test_a_player_leaves_the_home_on_their_turn(club, home):
    users = await home.match(3)
    leaver = club.on_turn(users)
    await home.leave(leaver)
    club.tg.repeat()
    await club.settle()
    for user in set(users) - {leaver}:
        assert count(home.chat(user), f"{leaver.name} has left") == 1
    assert club.on_turn(users) not in (None, leaver)


async def test_leaving_and_joining_again_deals_nothing_new(club, home):
    users = await home.match(3)
    before = await home.table()
    quitter = next(user for user in users if user is not club.on_turn(users))
    await home.say(quitter, "/leave")
    assert quitter.chat.last.labels == ["I'm back"]
    await home.say(quitter, "/join")
    after = await home.table()
    assert (after.hand, after.match, after.who) == (before.hand, before.match, before.who)
    assert quitter.chat.find("Your hand (15)")


@pytest.mark.parametrize("how", ["block", "deactivate"])
async def test_a_player_blocks_the_bot_or_deletes_their_account(club, home, how):
    users = await home.match(3)
    gone = users[(users.index(club.on_turn(users)) + 1) % 3]
    getattr(gone, how)()
    others = [user for user in users if user is not gone]
    await club.settle()
    await club.play_turn(others)
    assert count(home.chat(others[0]), f"I cannot reach {gone.name}") == 1
    assert club.on_turn(others)
    if how == "block":
        gone.unblock()
        await club.tap(gone, await club.send(gone, gone.chat, "/hand"), "I'm back")
        assert "Your hand" in gone.chat.last.text


async def test_an_abandoned_match_can_be_ended_by_someone_else(club, home):
    await home.match(3, clock=0)
    eva = await home.newcomer("Eva")
    assert "/endgame ends it" in (await home.say(eva, "/startgame")).text
    assert "after a day" in (await home.say(eva, "/endgame")).text
    await club.wait(DAY)
    await club.tap(eva, await home.say(eva, "/endgame"), "Yes, end it")
    assert "1. Eva" in (await home.lobby([eva])).text


async def test_a_newcomer_is_seated_only_through_the_start_link(club):
    group, users = await club.gather(1)
    lobby, eva = await club.lobby(group, users), club.tg.user("Eva")
    group.join(eva)
    link = (await club.tap(eva, lobby, "Join")).url
    assert (await club.send(eva, group, "/join")).labels == ["Join"]
    eva.open(link[:-1] + "0")
    await club.settle()
    assert "expired" in eva.chat.last.text
    assert "Eva" not in lobby.text
    eva.open(link)
    await club.settle()
    assert "2. Eva" in lobby.text
    assert eva.chat.find("You have a seat in Friday cards")
    assert eva.chat.last.labels == ["🎓 Play the guided hand"]


@pytest.mark.parametrize("told", [True, False], ids=["by an update", "by an error"])
async def test_the_group_becomes_a_supergroup_during_a_hand(club, told):
    old, users = await club.match(3)
    hand = (await club.table(old)).hand
    group = old.upgrade()
    if not told:
        club.tg.state.updates.drop_pending()
        await club.play_turn(users)
    await club.settle()
    assert group.last.find("My hand")
    assert not told or (await club.table(group)).hand == hand
    await club.send(users[0], group, "/leave")
    assert group.find("Anna has left")
    await club.tap(old.olga, await club.send(old.olga, group, "/endgame"), "Yes, end it")
    assert group.find("ended early")


async def test_a_table_stays_in_its_forum_topic(club):
    group, users = await club.gather(3, forum=True)
    topic, greeting = group.topic("Cards"), group.last
    await club.deal(group, users, thread=topic)
    pointer = await club.send(users[0], group, "/table")
    assert "another topic" in pointer.text
    await club.play_until(users, lambda: group.find("📋"))
    assert {m.thread for m in group.bot_messages if m not in (greeting, pointer)} == {topic}


async def test_an_anonymous_admin_is_not_seated_but_is_an_admin(club):
    group, users = await club.gather(2, supergroup=True)
    lobby = await club.lobby(group, users)
    reply = await club.send(group.olga, group, "/join", anonymous=True)
    assert "anonymous" in reply.text
    assert reply.labels == ["Join"]
    assert "3." not in lobby.text
    kick = await club.send(group.olga, group, "/kick", anonymous=True)
    assert kick.labels == ["Anna", "Bruno", "Cancel"]


async def test_markup_in_names_and_titles_stays_text(club, home):
    name, title = "<b>o_O & *", "</i>&amp; {n}"
    users = await home.match([name, "{name}", "\u202e" + " " * 63], title=title)
    await club.play_until(users, lambda: home.find(users[2], "📋"))
    assert f"{name}: " in home.find(users[2], "📋").text
    assert users[1].chat.find(f"📋 Hand 1 · {title}")
    assert not club.tg.refused


async def test_buttons_of_an_earlier_turn_or_match_are_out_of_date(club, home):
    users = await home.match(3)
    user = club.on_turn(users)
    message = turn_message(user)
    old = [message.button("Draw two")]
    await club.tap(user, message, old[0])
    old.append(card_buttons(message)[0])
    for _ in range(3):
        await club.play_turn(users)
    for _ in range(2):
        before = await home.table()
        for button in old:
            assert "out of date" in (await club.tap(user, message, button)).text
        assert await home.table() == before
        if before.playing:
            await home.end()
            await home.lobby(users)


async def test_a_double_tap_acts_once_and_both_are_answered(club, home):
    anna, *_ = await home.holding("KD 5S 9H", drawn=False)
    for first, label in (([], "Draw two"), (["K♦"], "Discard K♢")):
        for card in first:
            await club.press(anna, card)
        taps = [anna.tap(anna.chat.last, label) for _ in range(2)]
        await club.settle()
        assert [(await tap).text for tap in taps] == ["", "That button is out of date."]
    assert [str(p.move) for p in (await home.table()).hand.board.log] == ["draw", "discard KD"]


async def test_one_person_plays_in_two_homes(club, home):
    first, second = home, home.another()
    anna, *_ = await first.holding("KD 5S 9H")
    await second.deal(await second.gather([anna, "Elsa", "Fabio", "Gino"], title="Sunday"))
    await club.rig(second, hand=position("KD 5S 9H"))
    await club.tap(anna, turn_message(anna, "Friday cards"), "K♦")
    assert [len((await club.table(chat)).draft.picked) for chat in (first, second)] == [1, 0]
    assert "Picked" not in turn_message(anna, "Sunday").text


async def test_a_restart_keeps_the_turn_its_draft_and_its_time(club, home):
    anna, bruno, *_ = await home.holding("KD 5S 6S 7S 9H")
    await club.press(anna, "Lay all", "K♦")
    await club.wait(100)
    before = await home.table()
    await club.restart(down_for=DAY)
    await club.wait(130)
    assert await home.table() == before
    await club.press(anna, "Discard K♢")
    assert "Anna laid 5♤ 6♤ 7♤, discarded K♦" in home.chat(bruno).last.text


async def test_quick_taps_all_count_and_a_429_holds_up_one_chat_only(club, home):
    anna, bruno, *_ = await home.holding("KD 5S 6S 7S 9H")
    message, fault = anna.chat.last, club.tg.fail("editMessageText", anna.chat, retry_after=7)
    first_call = len(club.tg.calls)
    for card in ("5♤", "6♤", "7♤"):
        anna.tap(message, card)
    await club.settle()
    assert (await home.say(bruno, "/help")).text.startswith("Commands")
    await club.wait(6)
    assert (fault.hits, "Picked" in message.text) == (1, False)
    await club.wait(1)
    assert "Picked: 5♤ 6♤ 7♤" in message.text
    assert sum(call.chat_id == anna.id for call in club.tg.calls[first_call:]) == 2


async def test_a_turn_comes_as_a_new_message_that_names_the_home_and_no_card(club, home):
    users = await home.match(3)
    waiting = users[(users.index(club.on_turn(users)) + 1) % 3]
    old = waiting.chat.last
    await club.play_turn(users)
    new = waiting.chat.last
    assert (old.deleted, old.silent, new.silent) == (True, True, False)
    assert new.text.splitlines()[0] == "Your turn · Friday cards · hand 1"


async def test_an_english_speaker_in_an_italian_group(club):
    italians = [await club.person(name, language="it-IT") for name in ("Aldo", "Bea")]
    group, (aldo, _, emma) = await club.gather([*italians, "Emma"])
    await club.send(aldo, group, "/nuova")
    lobby = group.last
    for user in (italians[1], emma):
        await club.tap(user, lobby, "Entra")
    assert (await club.tap(emma, lobby, "Entra")).text == "You already have a seat."
    assert (await club.tap(aldo, lobby, "Entra")).text == "Hai già un posto."
    await club.tap(emma, lobby, "Dai le carte")
    await club.wait(60)
    assert "Pozzo:" in group.last.text
    assert "Pozzo:" in aldo.chat.last.text
    assert "Pile:" in emma.chat.last.text


@pytest.mark.parametrize(
    ("pile", "shown"), [("4C 5C", "Pile: K♦ on top · Stock: 2"), ("4C", "The stock ran out")]
)
async def test_the_stock_runs_short(club, home, pile, shown):
    anna, bruno, *_ = await home.holding("KD 9H")
    hand = position("KD 9H", pile=pile)
    await club.rig(home, hand=replace(hand, stock=(), board=replace(hand.board, stock=0)))
    await club.press(anna, "K♦", "Discard")
    assert home.find(bruno, shown)


async def test_a_joker_added_to_a_run_asks_what_it_is(club, home):
    anna, bruno, *_ = await home.holding("JK KD 9H", ours=["JS QS KS"])
    await club.press(anna, "🃏", "Add")
    assert anna.chat.last.labels[:2] == ["🃏=A♤ to J♤–K♤", "🃏=10♤ to J♤–K♤"]
    await club.press(anna, "🃏=10♤ to", "K♦", "Discard")
    assert "1) 🃏=10♤ J♤ Q♤ K♤" in home.chat(bruno).last.text


async def test_an_opening_of_exactly_150_and_one_of_140(club, home):
    anna, *_ = await home.holding("3H 4H 5H KS KD KC JK 9H", needs=150)
    await club.press(anna, "3♥", "4♥", "5♥", "Meld 3♥ 4♥ 5♥ · 110 of 150", "K♤", "K♦", "K♧", "Meld")
    assert "Opening: 140 of 150" in anna.chat.last.text
    await club.press(anna, "9♥")
    assert not anna.chat.last.find("Discard")
    await club.press(anna, "Undo", "K♤", "K♦", "🃏", "Meld K♤ K♦ 🃏", "9♥", "Discard")
    assert (await home.table()).hand.board.seats[0].laid == 150


async def test_backing_out_and_undoing_put_every_card_back_unseen(club, home):
    anna, bruno, *_ = await home.holding("9H 9C 5S 6S 7S KD", pile="9D", drawn=False)
    calls, labels = len(club.tg.calls_to(home.chat(bruno))), anna.chat.last.labels
    await club.press(anna, "Take pile", "5♤", "6♤", "7♤", "Set aside", "« Back")
    assert anna.chat.last.labels == labels
    await club.press(anna, "Draw two")
    labels = anna.chat.last.labels
    await club.press(anna, "5♤", "6♤", "7♤", "Meld")
    assert len(club.tg.calls_to(home.chat(bruno))) == calls
    for command in ("/table", "/score"):
        text = (await home.say(bruno, command)).text
        assert "5♤" not in text
        assert "laid 20" not in text
    await club.press(anna, "Undo")
    assert anna.chat.last.labels == labels


@pytest.mark.parametrize(("behind", "result"), [(5, "Bruno & Dario win"), (0, "Hand 2")])
async def test_closing_past_2000_does_not_win_by_itself(club, home, behind, result):
    anna, bruno, *_ = await home.holding("5S 6S 7S")
    table = await home.table()
    left = [points(cards) for cards in table.hand.held]
    totals = (2100 - behind - 120 + left[2], 2100 + left[1] + left[3])
    await club.rig(home, match=replace(table.match, totals=totals))
    await club.press(anna, "Lay all")
    assert result.lower() in home.chat(bruno).last.text.lower()
