"""Seeded games: what the bot writes can be typed back, and no typing breaks a turn."""

import html
import re
from contextlib import suppress
from itertools import chain
from random import Random
from typing import get_args

import pytest

from bot.computer.levels import plan
from bot.i18n import LANGUAGES, MAIN_LANGUAGES
from bot.i18n.translator import translator_for
from bot.rhum import read_cards
from bot.rhum.cards import NAMES
from bot.rhum.moves import Discard
from bot.screens.chat.callback_data import OfferTap, read_tap
from bot.screens.chat.live import live_screen
from bot.screens.wording.phrases import MARKED, feedback_text
from bot.screens.wording.text import FACES
from bot.table import hands
from bot.table.actions import Typed
from bot.table.apply import apply
from bot.table.feedback import Feedback, Refused, Say
from bot.table.step import Step
from bot.table.turn.offers import Kind, Turn
from bot.table.typed.matching import canonical
from bot.table.typed.parser import read_typed
from bot.table.views import view_for
from tests.support.games import every_card, position, random_hand, random_rules
from tests.support.languages import each_language
from tests.support.tables import audience, pick, press, table_with

languages = pytest.mark.parametrize("language", MAIN_LANGUAGES)


def say(table, text, language):
    return apply(table, Typed(table.person_to_play, read_typed(text, language)), 0, Random(0))


def screen_of(table, language):
    return live_screen(view_for(table, table.person_to_play), "suit", audience(language))


def state(table):
    """What a player would call the same: the melds on the table, and the screen's choices."""
    if table.phase != "play":
        return table.match.totals
    turn = Turn(table)
    melds = sorted(
        (m.side, m.start or 0, sorted(map(plain, m.cards))) for m in turn.view.board.melds
    )
    offers = {
        (offer.kind, canonical(turn.view, turn.moves_of(offer)))
        for offer in (turn.offers() if table.draft.menu else ())
    }
    return melds, sorted(map(plain, turn.cards)), table.turn, table.draft.taking, offers


def plain(card):
    return "JK" if NAMES[card][0] == "2" else NAMES[card]


def positions(seed):
    """The screens of a player who picks a computer's cards, and taps at random."""
    rng = Random(seed)
    table = table_with(random_hand(seed, random_rules(rng), 3, rng.choice([0, 0, 1500])))
    for _ in range(70):
        if table.phase != "play":
            return
        yield table
        turn = Turn(table)
        if turn.picking and not (table.draft.menu or table.draft.picked) and rng.random() < 0.7:
            move = rng.choice(plan("easy", turn.view))
            cards = rng.choice(getattr(move, "melds", [move.spent]))
            with suppress(Refused):
                table = pick(table, cards)
            continue
        offers = turn.offers()
        onward = [offer for offer in offers if offer.kind not in ("undo", "clear", "back")]
        with suppress(Refused):
            table = press(
                table, rng.choice(onward if onward and rng.random() < 0.9 else offers).name
            )
        if rng.random() < 0.1 and table.phase == "play":
            step = Step(table, 0, rng)
            hands.drop_draft(step)
            hands.play(step, plan("easy", table.hand.view()))
            table = step.table


def check_labels(table, language):
    """Returns the kinds of offer that it met."""
    turn, buttons = Turn(table), list(chain(*screen_of(table, language).keyboard))
    labels = [button.text for button in buttons if button.text != "↶"]  # but for laid cards' places
    assert len(set(labels)) == len(labels), f"two buttons read alike: {labels}"
    kinds = set()
    for button in buttons:
        tap = read_tap(button.data)
        if isinstance(tap, OfferTap) and (offer := turn.offer_named(tap.offer)):
            try:
                tapped = press(table, offer.name)
            except Refused:
                continue
            try:
                typed = state(say(table, button.text, language).table)
            except Refused as refusal:
                typed = refusal.feedback
            assert typed == state(tapped), f"typed, {button.text!r} is not its button"
            kinds.add(offer.kind)
    return kinds


@each_language
def test_a_label_typed_does_what_its_button_does(language):
    kinds = set()
    for seed in range(14 if language in MAIN_LANGUAGES else 5):
        for table in positions(seed):
            kinds |= check_labels(table, language)
    kinds |= check_labels(
        pick(table_with(position("5S 6S JK KD")), read_cards("5S 6S JK")), language
    )
    for cards, spare, kind in (
        ("5S 6S JK KS KH KD 8H", "4D QC", {"ours": ["5H 6H 7H"]}),
        ("5S 6S JK KS KH KD", "", {}),
        ("5S 6S JK KS KH KD", "4D QC", {"needs": 150}),
        ("5S 6S JK KS KH KD", "4D QC", {"drawn": False, "pile": "KC"}),
        ("JK", "4D QC", {"ours": ["KS KH KD", "9S 9H 9D"]}),
    ):
        table = table_with(position(f"{cards} {spare}", **kind))
        if "pile" in kind:
            table, cards = press(table, "begin_take"), cards + " KC"
        table = pick(table, read_cards(cards))
        kinds |= check_labels(table, language)
        for offer in Turn(table).offers():
            kinds |= (
                check_labels(press(table, offer.name), language) if offer.is_other_ways else set()
            )
    assert kinds == set(get_args(Kind))


@each_language
@pytest.mark.parametrize(
    ("text", "hand"),
    [
        ("meld 7 7 7", position("7S 7H 7D 7C KD")),
        ("discard a heart", position("3H 8H KH 4C", ours=["5H 6H 7H"])),
        ("add 8s jk kc", position("8S JK KC 4C 9D", ours=["5S 6S 7S", "KS KH KD"])),
        ("take jd qd jk, ks kh kd", position("JD JK KS KH KD 4C", pile="QD", drawn=False)),
        ("take 6h 7h 8h 9h 9s 9d 9c", position("6H 7H 8H 9S 9D 9C", pile="9H", drawn=False)),
        ("meld 7 7 7", position("7S 7H 7D 7C KD", needs=150)),
    ],
)
def test_the_answers_to_a_typed_move_can_be_typed(text, hand, language):
    table = say(table_with(hand), text, language).table
    assert table.draft.menu == "readings"
    assert len(check_labels(table, language)) > 1


@languages
def test_ideas_and_what_was_read_can_be_typed(language):
    _, lines = translator_for(language), 0
    for seed in range(20, 30):
        for table in positions(seed):
            turn = Turn(table)
            ideas = re.findall("💡.*", re.sub("<.*?>", "", screen_of(table, language).text))
            for offer in (offer for offer in turn.offers() if offer.moves):
                if offer.kind == "ask_discard" or (
                    turn.staged and offer.kind in ("idea", "lay_all")
                ):
                    continue
                texts = [feedback_text(Feedback.of(Say.READ_AS, moves=offer.moves), _)]
                texts += [html.unescape(ideas.pop(0))] if offer.kind == "idea" else []
                for text in texts:
                    after = say(table, text, language).table
                    if after.draft.menu == "discard" and isinstance(offer.moves[-1], Discard):
                        after = say(after, "ok", language).table
                    assert state(after) == state(press(table, offer.name)), text
                    lines += 1
    assert lines > 300


@each_language
def test_each_card_reads_back_however_it_is_shown(language):
    for card in NAMES:
        for text in (FACES[card], MARKED[card], "✓" + MARKED[card]):
            assert read_typed(text, language).cards == (card,)


def vocabulary(language):
    words = LANGUAGES[language]
    return [*words.ranks, *words.plurals, *words.suits, *words.ordinals, *words.roles]


MARKS = [*"/,=-→…()²·+#?:'\n\0é🃏1237aq", "10", "99", "1)", "as", "kkk"]


@languages
def test_random_words_are_played_asked_about_or_refused(language):
    rng, outcomes = Random(language), []
    verbs = list(LANGUAGES[language].verbs)
    for table in (table for seed in range(30, 34) for table in positions(seed)):
        held = [name(card) for card in Turn(table).cards for name in (NAMES.get, MARKED.get)]
        sources = [held or MARKS, vocabulary(language), MARKS, verbs]
        for _ in range(25):
            words = [rng.choice(s) for s in rng.choices(sources, (5, 3, 3, 1), k=rng.randrange(6))]
            text = rng.choice([" ", " ", " ", ""]).join([rng.choice(verbs + [""] * 9), *words])
            try:
                step = say(table, text, language)
            except Refused as refusal:
                feedback_text(refusal.feedback, translator_for(language))  # it has all its values
                outcomes.append(refusal.say)
                continue
            outcomes.append(None)
            if step.table.phase == "play":
                assert every_card(step.table.hand) == table.hand.board.rules.pack, text
                assert len(Turn(step.table).offers()) > 1 or not step.table.draft.menu, text
                assert screen_of(step.table, language).keyboard
            # A word that means nothing is never passed over.
            words.insert(rng.randint(0, len(words)), "zzz")
            with pytest.raises(Refused):
                read_typed(" ".join([text, *words]), language)
    assert outcomes.count(None) > 150
    assert len(set(outcomes)) > 15


@pytest.mark.parametrize(
    "text", ["meld hearts spades clubs", "add " + "hearts " * 9, "take " + "3 4 5 6 7 8 9 " * 8]
)
def test_a_vague_move_with_a_huge_hand_is_refused(text):
    hand = position(random_hand(1).stock[:40], ours=["5H 6H 7H"], drawn="take" not in text)
    with pytest.raises(Refused):
        say(table_with(hand), text, "en")


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        *((text, "undo") for text in ("Annulla", "Ritira")),
        *((text, "clear") for text in ("Deseleziona", "Togli ✓", "togli")),
        *((text, "close") for text in ("Chiudi", "Chiudi la mano")),
        *((text, "next_hand") for text in ("Nuova smazzata", "Prossima mano")),
        ("Lascia stare", "no"),
    ],
)
def test_italian_labels_old_and_new_can_be_typed(text, verb):
    assert read_typed(text, "it").verb == verb
