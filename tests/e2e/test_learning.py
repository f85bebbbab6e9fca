"""Practice, the guided hand, and the pages that explain."""

import pytest

from bot.i18n import ALIASES, MAIN_LANGUAGES
from bot.screens.chat.pages.help import COMMANDS
from bot.screens.wording.phrases import hollow

GUIDED = [
    ("tap Draw two", ["Draw two"]),
    ("are a run", ["5♤", "6♤", "7♤", "Meld"]),
    ("are wild", ["K♥", "K♦", "🃏", "Meld"]),
    ("red three", ["3♥", "3♦", "3♧", "Meld"]),
    ("ends with a discard", ["J♥", "Discard"]),
    ("take the whole pile", ["Take pile", "Take with 9♥ 9♦ 9♧"]),
    ("add cards", ["8♤", "Add"]),
    ("Lay all", ["Lay all"]),
    ("close the hand", ["J♥", "🏁 Discard J♥ and close"]),
]


async def test_the_guided_hand_has_the_pupil_do_each_thing(club):
    anna = await club.person("Anna")
    await club.press(anna, "Play the guided hand")
    for guidance, taps in GUIDED:
        assert guidance in anna.chat.last.text.partition("🎓")[2]
        await club.press(anna, *taps)
    assert anna.chat.find("Anna closed.")
    assert "That is Rhum" in anna.chat.last.text
    assert "No figures yet" in (await club.send(anna, anna.chat, "/stats")).text


async def test_the_guide_keeps_the_pupil_on_its_path(club):
    anna = await club.person("Anna")
    await club.press(anna, "Play the guided hand")
    assert not anna.chat.last.find("Take pile")
    await club.press(anna, "Draw two")
    await club.press(anna, "K♥")
    assert not anna.chat.last.find("Discard")
    assert "🎓 line" in (await club.send(anna, anna.chat, "discard kh")).text
    assert (await club.send(anna, anna.chat, "/newgame")).text.startswith("🃏 Practice match")


async def guided_until(club, step):
    anna = await club.person("Anna")
    await club.press(anna, "Play the guided hand")
    for _, taps in GUIDED[:step]:
        await club.press(anna, *taps)
    return anna


def hint(anna):
    return anna.chat.last.text.partition("🎓")[2]


@pytest.mark.parametrize("cards", ["5♤ 6♤ 7♤ 8♤", "K♥ K♦ 🃏", "5♤ 6♤ 🃏"])
async def test_the_guide_calls_a_meld_a_meld(club, cards):
    anna = await guided_until(club, 1)
    assert "not this step's" in (await club.press(anna, *cards.split())).text
    assert not anna.chat.last.find("Meld")
    assert "Tap Clear" in hint(anna)


async def test_each_hint_names_what_is_on_the_screen(club):
    anna = await guided_until(club, 5)
    await club.press(anna, "Take pile")
    assert "Take pile" not in hint(anna)
    assert anna.chat.last.find(hollow(hint(anna).partition("Tap ")[2].rstrip(".")))
    await club.press(anna, "9♥")
    assert "Take with" not in hint(anna)
    await club.press(anna, "9♦", "9♧", "Take with", "8♤", "Add", "4♦")
    assert "Lay all" in hint(anna)
    await club.press(anna, "Lay all")
    assert "Discard your last card" in hint(anna)


@pytest.mark.parametrize("text", ["discard jk", "meld 6s jk 5s", "ideas", "lay all"])
async def test_the_guide_asks_no_question_that_has_no_answer(club, text):
    anna = await guided_until(club, 1)
    assert "🎓 line" in (await club.send(anna, anna.chat, text)).text
    assert not anna.chat.find(button="« Back")


async def test_the_guided_hand_can_be_typed(club):
    anna = await guided_until(club, 0)
    for text in (
        "draw two", "meld 5 6 7 of spades", "meld my kings with the joker", "cala tre tre",
        "discard the jack", "take the pile", "yes", "add the 8 to the spades", "lay all.",
        "discard jh and close",
    ):  # fmt: skip
        await club.send(anna, anna.chat, text)
    assert anna.chat.find("Anna closed.")


async def test_a_practice_match_against_computers(club):
    anna = await club.person("Anna")
    lobby = await club.send(anna, anna.chat, "/newgame")
    assert lobby.text.count("🤖") == 6
    await club.tap(anna, lobby, "Deal")
    await club.wait(60)
    assert "already on" in (await club.send(anna, anna.chat, "/newgame")).text
    await club.play_until([anna], lambda: anna.chat.find("📋"))
    assert sum("📋 Hand 1" in message.text for message in anna.chat.messages) == 1
    await club.tap(anna, await club.send(anna, anna.chat, "/leave"), "Yes")
    await club.look()
    await club.press(anna, "Rematch")
    assert anna.chat.last.find("Deal")


@pytest.mark.parametrize("language", MAIN_LANGUAGES)
async def test_every_command_answers_in_a_group_and_in_private(club, language):
    anna = await club.person("Anna", language=language)
    group, _ = await club.gather([anna])
    aliases = ALIASES.items()
    names = [name for main in COMMANDS for name in (main, *(a for a, of in aliases if of == main))]
    for chat in (group, anna.chat):
        for name in reversed(names):
            calls = len(club.tg.calls)
            await club.send(anna, chat, f"/{name}")
            assert any(call.chat_id for call in club.tg.calls[calls:]), name
    rules, pages = await club.send(anna, anna.chat, "/rules"), set()
    for _ in range(7):
        pages.add(rules.text)
        await club.tap(anna, rules, "»")
    assert len(pages) == 6
    assert max(map(len, pages)) < 700
    assert not club.tg.refused


async def test_rules_in_private_are_those_of_the_table_that_they_name(club):
    group, users = await club.gather(3)
    await club.forge(users[0], await club.lobby(group, users), "set:twos:all:null")
    await club.send(users[0], group, "/deal")
    await club.wait(1)
    await club.send(users[0], users[0].chat, "/newgame")
    rules = (await club.send(users[0], users[0].chat, "/rules")).text
    assert "20: 🃏 2♤ 2♥ 2♦ 2♧" in rules
    assert "page 1 of 6 · Friday cards" in rules


async def test_help_typed_in_a_practice_match_is_the_help(club):
    anna = await club.person("Anna")
    await club.tap(anna, await club.send(anna, anna.chat, "/newgame"), "Deal")
    wanted = (await club.send(anna, anna.chat, "/help")).text
    typed = anna.say(anna.chat, "help")
    await club.settle()
    assert anna.chat.find(wanted, after=typed)


async def test_a_practice_lobby_can_be_dealt_after_blocking_the_bot_for_a_while(club):
    anna = await club.person("Anna")
    await club.send(anna, anna.chat, "/newgame")
    anna.block()
    await club.settle()
    anna.unblock()
    await club.settle()
    await club.press(anna, "Deal")
    assert (await club.table(anna.chat)).playing
