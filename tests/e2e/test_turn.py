"""A turn, under the thumb."""

import pytest
from msgspec.structs import replace

from bot.rhum import read_cards
from tests.support.games import position
from tests.support.stores import fail_once, refuse
from tests.support.thumb import card_buttons, turn_message

HAND = "5S 6S 7S 8H KD QC 10D 4D"


async def last_moves(club, group, count):
    return [str(played.move) for played in (await club.table(group)).hand.board.log[-count:]]


async def ready_to_draw(club, **kind):
    """The stock's top cards are of no use to this hand."""
    group, anna = await club.holding(HAND, drawn=False, ours=["5H 6H 7H"], **kind)
    hand = (await club.table(group)).hand
    await club.rig(group, hand=replace(hand, stock=read_cards("JH AC") + hand.stock[2:]))
    return group, anna


@pytest.mark.parametrize(
    ("taps", "moves"),
    [
        (["Draw two", "K♦", "Discard K♦"], []),
        (
            [
                "Draw two",
                "5♤",
                "6♤",
                "7♤",
                "Meld 5♤ 6♤ 7♤ · +20",
                "8♥",
                "Add 8♥ to 5♥–7♥",
                "K♦",
                "Discard",
            ],
            ["meld 5S 6S 7S", "add 1 8H"],
        ),
        (["Draw two", "Lay all · +30", "K♦", "Discard"], ["meld 5S 6S 7S", "add 1 8H"]),
    ],
    ids=["3 taps", "9 taps", "4 taps"],
)
async def test_taps_for_a_turn(club, taps, moves):
    group, anna = await ready_to_draw(club)
    await club.press(anna, *taps)
    assert await last_moves(club, group, 9) == ["draw", *moves, "discard KD"]


async def test_cards_keep_their_places_and_no_picture_is_sent_while_picking(club):
    _, anna = await club.holding(HAND + " 3H JK", ours=["5H 6H 7H"], pictures=True)

    def layout():
        rows = enumerate(anna.chat.last.keyboard[::-1])
        return [(height, b.data) for height, row in rows for b in row if b.data.startswith("c:")]

    before, first_call = layout(), len(club.tg.calls)
    for card in ("8♥", "🃏", "8♥", "5♤", "6♤", "K♦"):
        await club.press(anna, card)
        assert layout() == before
    assert {call.method for call in club.tg.calls[first_call:]} == {
        "getUpdates", "answerCallbackQuery", "editMessageCaption"
    }  # fmt: skip
    assert [(b.text, b.style) for b in card_buttons(anna.chat.last)[:3]] == [
        ("✓5♤", "primary"), ("✓6♤", "primary"), ("7♤", None)
    ]  # fmt: skip
    assert "No place yet for K♦" in anna.chat.last.text
    assert "3♥💯" in anna.chat.last.labels


async def test_discard_is_red_and_never_where_meld_was(club):
    _, anna = await club.holding(HAND)
    await club.press(anna, "5♤", "6♤", "7♤")
    assert anna.chat.last.keyboard[0][0].text.startswith("Meld")
    await club.press(anna, "Meld", "K♦")
    assert [(b.text, b.style) for b in anna.chat.last.keyboard[-1]][-1] == ("Discard K♢", "danger")


@pytest.mark.parametrize(
    ("cards", "toast"),
    [
        (["5♤", "6♤"], "One more card"),
        (["5♤", "K♦", "Q♧"], "one rank, or consecutive cards of one suit"),
        (["4♦", "10♦", "K♦"], "A run is consecutive cards"),
        (["8♥"], "Open with a meld of your own"),
    ],
)
async def test_a_selection_that_is_nothing_yet_is_told_what_it_lacks(club, cards, toast):
    _, anna = await club.holding(HAND, ours=["5H 6H 7H"], opened=False)
    assert toast in (await club.press(anna, *cards)).text


@pytest.mark.parametrize(
    ("card", "why"), [("🃏", "is wild"), ("3♥", "red three"), ("8♥", "could be added")]
)
async def test_a_costly_discard_asks_once_more(club, card, why):
    group, anna = await club.holding("JK 3H 8H KD", ours=["5H 6H 7H"])
    await club.press(anna, card, "Discard")
    assert why in anna.chat.last.text
    assert (await club.table(group)).hand.board.to_play == 0
    await club.press(anna, "Yes, discard")
    assert (await club.table(group)).hand.board.to_play == 1


async def test_every_button_that_would_close_says_so(club):
    group, anna = await club.holding("5S 6S 7S")
    assert anna.chat.last.find("🏁 Lay all and close")
    await club.press(anna, "5♤", "6♤", "7♤", "🏁 Meld 5♤ 6♤ 7♤ and close")
    assert group.find(
        "Anna closed in hand!\n\n      laid left bonus    =\nAnna    20    ·   100 +120"
    )
    assert "Bruno was left with " in anna.chat.find("📋").text


async def test_an_idea_is_one_tap_and_can_be_undone(club):
    _, anna = await club.holding(HAND, ours=["5H 6H 7H"])
    before = anna.chat.last.labels
    await club.press(anna, "Ideas")
    assert anna.chat.last.labels == ["Best melds · +20", "All additions · +10", "« Back"]
    await club.look()
    await club.press(anna, "All additions")
    assert "1) 5♥ 6♥ 7♥ 8♥" in anna.chat.last.text
    await club.look()
    await club.press(anna, "Undo")
    assert anna.chat.last.labels == before


async def test_a_take_of_ones_own_making_uses_the_pile(club):
    group, anna = await club.holding("9H 10D JD KS", pile="9C QS 9D", drawn=False)
    await club.press(anna, "Take pile (3)", "9♥", "9♧", "9♦")
    await club.tap(anna, anna.chat.last, anna.chat.last.keyboard[0][0])
    assert await last_moves(club, group, 1) == ["take 9H 9D 9C"]
    assert "Anna took the pile (3) with 9♥ 9♦ 9♧" in (await club.send(anna, group, "/table")).text
    assert not turn_message(anna).find("Undo")


async def test_the_table_shown_again_after_a_take_has_a_new_picture(club):
    group, anna = await club.holding("9H 9C KS", pile="9D", drawn=False, pictures=True)
    before = group.last.photo
    await club.press(anna, "Take pile", "Take with")
    assert (await club.send(anna, group, "/table")).photo not in (None, before)


async def test_sort_is_remembered(club):
    _, anna = await club.holding("KS 4H JK 5S")
    assert [b.text for b in card_buttons(anna.chat.last)] == ["5♤", "K♤", "4♥", "🃏"]
    await club.press(anna, "Sort")
    await club.restart()
    await club.send(anna, anna.chat, "/hand")
    assert [b.text for b in card_buttons(anna.chat.last)] == ["4♥", "5♤", "K♤", "🃏"]


async def test_typed_moves_show_how_they_were_read(club):
    group, anna = await ready_to_draw(club)
    for text in ("DRAW", "lay all", "undo", "cala 7♤️, 5 di picche, 6s", "add 8h"):
        await club.send(anna, anna.chat, text)
    assert anna.chat.bot_messages[-2].text == "Read as: add 8♥ to 1"
    assert anna.chat.last.text.startswith("Your turn")
    assert "“7x”. Try: draw, meld" in (await club.send(anna, anna.chat, "discard 7x")).text
    assert (await club.send(anna, anna.chat, "discard 9c")).text.startswith("You do not hold 9♧.")
    assert "500" in (await club.send(anna, anna.chat, "discard " + "qc " * 200)).text
    await club.send(anna, anna.chat, "discard qc")
    assert await last_moves(club, group, 3) == ["meld 5S 6S 7S", "add 1 8H", "discard QC"]


async def test_chat_in_a_group_gets_no_reply_and_a_move_there_is_answered_in_private(club):
    group, anna = await club.holding(HAND)
    table, calls = group.last, len(club.tg.calls_to(group))
    for text in ("take your time", "discard 9c"):
        await club.send(anna, group, text, reply_to=table)
    assert len(club.tg.calls_to(group)) == calls
    assert "You do not hold 9♧" in anna.chat.last.text


async def on_turn_at_two_tables(club):
    first, anna = await club.holding(HAND + " JK")
    second, users = await club.gather([anna, "Elsa", "Fabio", "Gino"], title="Sunday")
    await club.deal(second, users)
    await club.rig(second, hand=position(HAND + " JK"))
    return first, second, anna


async def test_a_typed_move_asks_which_table_when_that_is_unclear(club):
    first, second, anna = await on_turn_at_two_tables(club)
    question = await club.send(anna, anna.chat, "discard kd")
    assert sorted(question.labels) == ["Friday cards", "Sunday"]
    await club.tap(anna, question, "Sunday")
    assert [await last_moves(club, chat, 1) for chat in (first, second)] == [[], ["discard KD"]]
    await club.send(anna, anna.chat, "discard qc")
    assert await last_moves(club, first, 1) == ["discard QC"]


async def test_the_table_and_the_answer_to_its_question_can_be_typed(club):
    first, second, anna = await on_turn_at_two_tables(club)
    for text in ("discard joker", "sunday", "sì"):
        await club.send(anna, anna.chat, text)
    assert [await last_moves(club, chat, 1) for chat in (first, second)] == [[], ["discard JK"]]


@pytest.mark.logs_errors
async def test_a_move_that_is_not_saved_at_its_table_keeps_its_buttons(club, monkeypatch):
    _, second, anna = await on_turn_at_two_tables(club)
    question = await club.send(anna, anna.chat, "discard kd")
    fail_once(monkeypatch, club, "transact", "UPDATE tables", refuse)
    assert "nothing changed" in (await club.tap(anna, question, "Sunday")).text
    await club.wait(2, step=0.5)
    assert question in anna.chat.messages
    await club.tap(anna, question, "Sunday")
    assert await last_moves(club, second, 1) == ["discard KD"]
    assert question not in anna.chat.messages


async def test_an_answer_in_the_group_is_only_chat(club):
    group, anna = await club.holding("JK KD 5S")
    await club.send(anna, anna.chat, "discard jk")
    before, calls = await club.table(group), len(club.tg.calls_to(anna.chat))
    for text in ("yes", "no", "ok", "5s", "discard", "close", "help"):
        await club.send(anna, group, text, reply_to=group.find(button="My hand"))
    assert (await club.table(group), len(club.tg.calls_to(anna.chat))) == (before, calls)


async def test_the_cut_sort_and_help_can_be_typed(club):
    group, users = await club.gather(3)
    await club.tap(users[0], await club.lobby(group, users), "Deal")
    cutter = club.on_turn(users)
    assert "13, 31, 52, 73, 91" in (await club.send(cutter, cutter.chat, "cut 40")).text
    await club.send(cutter, cutter.chat, "✂️ 31")
    assert group.find("cut 31")
    await club.rig(group, hand=position("KS 4H 5S", players=3))
    anna = users[0]
    sorted_ = await club.send(anna, anna.chat, "Sort")
    assert [b.text for b in card_buttons(sorted_)] == ["4♥", "5♤", "K♤"]
    assert "/newgame" in (await club.send(anna, anna.chat, "help")).text


async def test_an_opening_is_counted_across_taps_and_typing(club):
    _, anna = await club.holding("AS AH AD 8D 8D 2S 4C 10C", needs=150)
    await club.press(anna, "A♤", "A♥", "A♦", "Meld")
    assert "85 of 150" in (await club.send(anna, anna.chat, "meld 8d 8d 2s")).text
    await club.press(anna, "4♧")
    assert not turn_message(anna).find("Discard")
    assert "85 of" in (await club.send(anna, anna.chat, "discard 4c")).text


async def test_meld_and_add_side_by_side_both_show_what_they_do(club):
    _, anna = await club.holding("8S 9S 10S KD QC", ours=["5S 6S 7S"])
    await club.press(anna, "8♤", "9♤", "10♤")
    assert [b.text for b in anna.chat.last.keyboard[-3]] == ["Meld · +30", "Add to 5♤–7♤"]


async def test_ready_takes_go_once_the_player_builds_their_own(club):
    cards = "3S 3H 3C KS KH KD 9H 9C JD QD 4C"
    group, anna = await club.holding(cards, pile="9D", drawn=False, needs=150)

    def takes():
        return [label for label in anna.chat.last.labels if label.startswith("Take with")]

    def rows_from_the_first_card():
        rows = anna.chat.last.keyboard
        return len(rows) - next(i for i, row in enumerate(rows) if row[0].data.startswith("c:"))

    await club.press(anna, "Take pile")
    ready, rows = takes(), rows_from_the_first_card()
    assert ready == ["Take with 9♡ 9♢ 9♧ … · +170"]
    await club.press(anna, "3♤")
    assert (takes(), rows_from_the_first_card()) == ([], rows)
    await club.press(anna, "3♥", "3♧", "Meld", "K♤", "K♥", "K♦", "Meld", "9♥", "9♦", "9♧")
    assert takes() == ["Take with 3 melds · +170"]
    await club.press(anna, "Take with")
    assert await last_moves(club, group, 1) == ["take 3S 3H 3C / KS KH KD / 9H 9D 9C"]


async def test_a_turn_uploads_a_picture_for_its_draw_and_each_meld_and_none_for_the_others(club):
    group, users = await club.match(4, pictures=True)
    await club.rig(group, hand=position(HAND, drawn=False))
    anna, bruno = users[:2]

    def others():
        return bruno.chat.last.photo, group.find(button="My hand").photo

    before, first_call = others(), len(club.tg.calls)
    await club.press(anna, "Draw two")
    drawn = turn_message(anna).photo
    await club.press(anna, "5♤", "6♤", "7♤", "Meld")
    assert turn_message(anna).photo != drawn
    await club.send(bruno, group, "/pause")
    await club.send(bruno, group, "/resume")
    assert others() == before
    await club.press(anna, "Undo", "Sort")
    assert turn_message(anna).photo == drawn
    # The third is Anna's own, with her hand, while the match was paused.
    assert sum(call.uploaded for call in club.tg.calls[first_call:]) == 3


async def test_ideas_show_the_hand_as_it_now_is(club):
    _, anna = await club.holding(
        HAND,
        ours=["5H 6H 7H"],
    )
    await club.press(anna, "8♥", "Add", "Ideas")
    suits = "\n".join(("5♤ 6♤ 7♤", "4♦ 10♦ K♦", "Q♧"))
    assert f"Your hand (7) · −55 if it is left\n{suits}" in anna.chat.last.text


async def test_a_tap_is_answered_before_its_screen_is_drawn(club, monkeypatch):
    _, anna = await club.holding("KD 5S 9H")
    request, order = club.host._request, []
    do_request = request.do_request

    def noting(url, **rest):
        order.append(url.rpartition("/")[2])
        return do_request(url, **rest)

    monkeypatch.setattr(request, "do_request", noting)
    await club.tap(anna, anna.chat.last, "K♦")
    answer, edit = (method for method in order if method != "getUpdates")
    assert (answer, edit[:11]) == ("answerCallbackQuery", "editMessage")


async def test_lay_all_gives_way_to_cards_that_are_being_picked(club):
    _, anna = await club.holding(HAND)
    await club.press(anna, "5♤", "K♦")
    assert "Not a meld yet" in turn_message(anna).text
    assert [button for button in turn_message(anna).buttons if button.style == "success"] == []
    await club.press(anna, "Clear")
    assert turn_message(anna).find("Lay all")
