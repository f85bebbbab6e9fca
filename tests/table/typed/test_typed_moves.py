"""What people type is played as they meant it, asked about, or refused with a reason."""

import pytest
from msgspec.structs import replace

from bot.rhum import read_cards
from bot.rhum.faults import Fault
from bot.table.feedback import Refused, Say
from bot.table.turn.offers import Turn
from tests.support.games import position
from tests.support.tables import pick, press, table_with
from tests.support.typing_moves import outcome, refusal, typed, typing

HAND = "7H 8H 9H JK KS KD KC 4C QD"
OURS = ["5S 6S 7S", "QS QH QC", "KS KH KD"]


@pytest.mark.parametrize(
    "text",
    [
        "Draw", "pesca due", "pesca due carte", "draw from stock", "draw 2 from the deck!",
        "I'll draw", "pesco dal mazzo", "take two from the stock", "draw a card", "Draw two.",
        "prendi due carte",
    ],
)  # fmt: skip
def test_ways_to_draw(text):
    assert outcome(typed(HAND, text, drawn=False)) == "draw"


@pytest.mark.parametrize(
    "text",
    ["take the pile", "Take pile (1)", "draw from the pile", "pesca dal pozzo", "prendi il re"],
)
def test_ways_to_look_at_the_pile(text):
    table = typed(HAND, text, drawn=False, pile="KH")
    assert (table.draft.taking, outcome(table)) == (True, "")


@pytest.mark.parametrize(
    ("cards", "text", "moves"),
    [
        (HAND, "MELD 7h 8H jk / ks,kd,kc", "meld 7H 8H JK / KS KD KC"),
        (HAND, "meld 7h 8h 9h, ks kd kc", "meld 7H 8H 9H / KS KD KC"),
        (HAND, "meld 7h, 8h and 9h and ks, kd and kc", "meld 7H 8H 9H / KS KD KC"),
        (HAND, "meld 9h 7h 8h", "meld 7H 8H 9H"),
        (HAND, "meld jk 7h 8h", "meld JK 7H 8H"),
        (HAND, "meld kc 7h ks 8h kd 9h", "meld 7H 8H 9H / KS KD KC"),
        (HAND, "meld 7h 8h jk ks kd kc", "meld 7H 8H JK / KS KD KC"),
        (HAND, "meld 8h jk 7h", "? meld 7H 8H JK | meld JK 7H 8H"),
        (HAND, "meld 7h 8h joker as 6h", "meld JK 7H 8H"),
        (HAND, "cala 7 di cuori, 8 di cuori, jolly", "meld 7H 8H JK"),
        (HAND, "cala 7 8 9 di cuori", "meld 7H 8H 9H"),
        (HAND, "cala sette, otto e nove di cuori", "meld 7H 8H 9H"),
        (HAND, "calo la scala dal 7 al 9 di cuori", "meld 7H 8H 9H"),
        (HAND, "cala 7 8 9 a cuori", "meld 7H 8H 9H"),
        (HAND, "meld hearts 7 8 9", "meld 7H 8H 9H"),
        (HAND, "meld 7-9 of hearts", "meld 7H 8H 9H"),
        (HAND, "meld 7-8-9h", "meld 7H 8H 9H"),
        (HAND, "meld 789h kkk", "meld 7H 8H 9H / KS KD KC"),
        (HAND, "meld 7h/8h/9h", "meld 7H 8H 9H"),
        (HAND, "lay all my kings", "meld KS KD KC"),
        ("QS QH QD 4S 4H 4D", "cala tutte le donne", "meld QS QH QD"),
        (HAND, "meld 7h8h9h", "meld 7H 8H 9H"),
        (HAND, "meld k k k and 7 8 9 of hearts", "meld KS KD KC / 7H 8H 9H"),
        (HAND, "lay down three kings", "meld KS KD KC"),
        (HAND, "lay all kings", "meld KS KD KC"),
        (HAND, "cala tre re", "meld KS KD KC"),
        (HAND, "cala un tris di re", "meld KS KD KC"),
        (HAND, "metti giù i re con il jolly", "meld KS KD KC JK"),
        (HAND, "cala re di picche, quadri e fiori", "meld KS KD KC"),
        (HAND, "lay all.", "meld 7H 8H 9H / KS KD KC JK"),
        (HAND, "Cala tutto", "meld 7H 8H 9H / KS KD KC JK"),
        (HAND, "meld 7h 8h 9h\nks kd kc\ndiscard qd", "meld 7H 8H 9H / KS KD KC; discard QD"),
        ("5S 6S 7S 7H", "meld 5 6 7 of spades", "meld 5S 6S 7S"),
        ("5S 6S 7S", "cala 5♠6♠7♠", "meld 5S 6S 7S"),
        ("10H JH JK", "meld 10♥️ J♥️ 🃏", "meld 10H JH JK"),
        ("7S 7H 7D", "meld 7 7 7", "meld 7S 7H 7D"),
        ("7S 7H 7D", "meld three 7s", "meld 7S 7H 7D"),
        ("7S 7H 7H 7D", "meld my 7's", "meld 7S 7H 7H 7D"),
        ("7S 7H 7H", "meld 7♠ 7♥²", "meld 7S 7H 7H"),
        ("7S 7H 7H 7D", "meld 7 7 7", "? meld 7H 7H 7D | meld 7S 7H 7D | meld 7S 7H 7H"),
        ("7S 7H 7C", "cala 7h 7s 7c", "meld 7H 7S 7C"),
        ("3H 3D 2S", "meld 3♥💯 3♦💯 2♠★", "meld 3H 3D 2S"),
        ("QS KS JK", "meld Q♠ K♠ 🃏=J♠", "meld JK QS KS"),
        ("QH KH AH JK", "meld qh kh and a joker", "meld QH KH JK"),
        ("QH KH AH", "meld q k a of hearts", "meld QH KH AH"),
        ("AH 3H 4H", "meld a 3 4 hearts", "meld AH 3H 4H"),
        ("3H 4H 5H", "cala tre quattro cinque di cuori", "meld 3H 4H 5H"),
        ("JH QH KH", "cala j q k di cuori", "meld JH QH KH"),
        ("QS QH QD", "cala q q q", "meld QS QH QD"),
        ("7D 8D 9D", "cala 7 q 8 q 9 q", "meld 7D 8D 9D"),
        ("AS AH AD", "meld a a a", "meld AS AH AD"),
        ("AS AH JK", "meld jk as ah", "meld JK AS AH"),
    ],
)
def test_melds(cards, text, moves):
    assert outcome(typed(cards, text)) == moves


@pytest.mark.parametrize(
    ("cards", "text", "moves"),
    [
        ("QD", "add qd to meld 2", "add 2 QD"),
        ("QD", "add 2 qd", "add 2 QD"),
        ("KC", "add k 3", "add 3 KC"),
        ("QD", "add qd 2", "add 2 QD"),
        ("QD", "add qd to #2", "add 2 QD"),
        ("QD", "add to 2 the queen", "add 2 QD"),
        ("QD", "put a queen on the queens", "add 2 QD"),
        ("QD", "attacca 2 QQ", "add 2 QD"),
        ("QD", "attacca 2 Q di quadri", "add 2 QD"),
        ("QD", "attacca la donna al tris di donne", "add 2 QD"),
        ("JK", "attacca un jolly al 3", "add 3 JK"),
        ("JK", "attacca la matta ai re", "add 3 JK"),
        ("JK", "add 1 jk", "add 1 JK"),
        ("JK", "add 1 low jk", "add 1 low JK"),
        ("JK", "add 🃏=4♠ to 1", "add 1 low JK"),
        ("JK", "attacca jolly a 1 in basso", "add 1 low JK"),
        ("JK", "attacca 🃏 in basso a 1", "add 1 low JK"),
        ("JK", "add 🃏 at the low end of 1", "add 1 low JK"),
        ("JK", "add jk to the spades", "? add 1 JK | add 1 low JK"),
        ("JK", "add jk", "? add 1 JK | add 1 low JK | add 2 JK | add 3 JK"),
        ("JK QS", "add joker to queens", "add 2 JK"),
        ("2S KS", "add 2s to kings", "add 3 2S"),
        ("2S KS", "add a two to the kings", "add 3 2S"),
        ("4S", "add 1 4s", "add 1 low 4S"),
        ("4S", "add 4s to 5 6 7", "add 1 low 4S"),
        ("4S", "attacca il 4 alla scala di picche", "add 1 low 4S"),
        ("8S", "attacca 1 8 di picche", "add 1 8S"),
        ("8S 9S", "add 8 9 of spades", "add 1 8S 9S"),
        ("8S KC", "add 8s kc", "add 1 8S; add 3 KC"),
        ("8S KC", "add 8s to 1 and kc to 3", "add 1 8S; add 3 KC"),
        ("8S KC", "add 1 8s, 3 kc", "add 1 8S; add 3 KC"),
        ("8S 9S KC QD", "attacca 8p, kf, 9p e qq", "add 1 8S 9S; add 2 QD; add 3 KC"),
    ],
)
def test_additions(cards, text, moves):
    assert outcome(typed(cards, text, ours=OURS)) == moves


@pytest.mark.parametrize(
    ("cards", "text", "language", "moves"),
    [
        ("QC", "discard queen of clubs.", "en", "discard QC"),
        ("KC", "scarta re di fiori", "en", "discard KC"),
        ("8H 8C", "scarta 8c", "en", "discard 8H"),
        ("8H 8C", "discard 8c", "it", "discard 8C"),
        ("AS", "scarto l'asso", "it", "discard AS"),
        ("7D QD", "scarta 7 q", "it", "discard 7D"),
        ("7H AS", "discard a 7", "en", "discard 7H"),
        ("7H 7S", "discard a 7", "en", "? discard 7H | discard 7S"),
        ("AH 5H", "discard a heart", "en", "? discard 5H | discard AH"),
        ("AH 5H", "scarta un cuori", "it", "? discard 5H | discard AH"),
        ("AH 5H", "discard a of hearts", "en", "discard AH"),
        ("AH 5H", "scarta a cuori", "it", "discard AH"),
        ("3H 3S", "discard the black three", "en", "discard 3S"),
        ("7H 7H", "discard 7♥²", "en", "discard 7H"),
    ],
)
def test_discards(cards, text, language, moves):
    assert outcome(typed(cards, text, language=language)) == moves


@pytest.mark.parametrize(
    ("cards", "pile", "text", "moves"),
    [
        ("7H JK", "7S", "prendi il pozzo con 7c, 7p, jolly", "take 7H 7S JK"),
        ("9H 9C", "9D", "take 9h 9c", "take 9D 9H 9C"),
        ("9H 9C", "9D", "take with my nines", "take 9H 9D 9C"),
        ("9H 9C", "9D", "prendi il pozzo e cala 9c 9q 9f", "take 9H 9D 9C"),
        ("9H 9C KS KH KD", "9D", "take ks kh kd and 9h 9c", "take KS KH KD / 9D 9H 9C"),
        ("JD JK", "QD", "take jd qd jk", "? take JD QD JK | take JK JD QD"),
        ("JD JK", "QD", "take J♦ Q♦ 🃏=K♦", "take JD QD JK"),
        (
            "JD JK KS KH KD",
            "QD",
            "take jd qd jk and ks kh kd",
            "? take JD QD JK / KS KH KD | take JK JD QD / KS KH KD",
        ),
        (
            "6H 7H 8H 9S 9D 9C",
            "9H",
            "take 6h 7h 8h 9h 9s 9d 9c",
            "? take 6H 7H 8H / 9H 9S 9D 9C | take 6H 7H 8H 9H / 9S 9D 9C",
        ),
        ("7H 8H KS KD KC", "9H", "take kc 7h ks 8h kd 9h", "? take 7H 8H 9H / KS KD KC"),
    ],
)
def test_takes(cards, pile, text, moves):
    assert outcome(typed(cards, text, pile=pile, drawn=False)) == moves


@pytest.mark.parametrize(
    ("texts", "moves"),
    [
        (["discard jk", "yes"], "discard JK"),
        (["scarta jolly", "Sì!"], "discard JK"),
        (["discard jk", "Yes, discard 🃏"], "discard JK"),
        (["discard jk", "discard jk"], "? discard JK"),
        (["yes, discard jk"], "? discard JK"),
        (["discard jk", "yes, discard 9h"], "discard 9H"),
        *((["add 4s", "discard jk", no], "add 1 low 4S") for no in ("no", "back", "annulla")),
        (["meld 8h jk 7h", "6"], "meld JK 7H 8H"),
        (["meld 8h jk 7h", "nove di cuori"], "meld 7H 8H JK"),
        (["meld 8h jk 7h", "low"], "meld JK 7H 8H"),
        (["meld 8h jk 7h", "the second one"], "meld 7H 8H JK"),
        (["add jk", "3"], "add 3 JK"),
        (["add jk", "meld 2"], "add 2 JK"),
        (["add jk", "to the kings"], "add 3 JK"),
        (["add jk", "1", "alto"], "add 1 JK"),
        (["add jk", "low"], "add 1 low JK"),
        (["discard a heart", "8"], "discard 8H"),
        (["discard a spade", "4s"], "? discard 4S"),
        (["7h 8h 9h", "meld"], "meld 7H 8H 9H"),
        (["ideas", "All additions"], "add 1 low 4S; add 1 8S; add 2 JK"),
        (["lay all", "undo"], ""),
    ],
)
def test_questions_are_answered_by_typing(texts, moves):
    table = typed("7H 8H 9H JK 4S 8S", *texts, ours=OURS)
    assert sorted(outcome(table).split("; ")) == sorted(moves.split("; "))


@pytest.mark.parametrize(
    ("text", "say", "values"),
    [
        ("hello there", Say.UNKNOWN_WORD, {"word": "hello"}),
        ("meld 7h 7x 7s", Say.UNKNOWN_WORD, {"word": "7x"}),
        ("discard 11h", Say.UNKNOWN_WORD, {"word": "11h"}),
        ("draw 7h", Say.UNKNOWN_WORD, {"word": "7h"}),
        ("draw 3", Say.UNKNOWN_WORD, {"word": "3"}),
        ("don't discard qd", Say.UNKNOWN_WORD, {"word": "don"}),
        ("no discard qd", Say.UNKNOWN_WORD, {"word": "no discard qd"}),
        ("discard qd?", Say.UNKNOWN_WORD, {"word": "?"}),
        ("discard qd to 2", Say.UNKNOWN_WORD, {"word": "to"}),
        ("discard a card", Say.NAME_CARDS, {}),
        ("discard 4 cards", Say.UNKNOWN_WORD, {"word": "cards"}),
        ("meld", Say.NAME_CARDS, {}),
        ("discard 7h 8h", Say.DISCARD_ONE, {}),
        ("discard qd and meld 7h 8h 9h", Say.DISCARD_LAST, {}),
        ("discard qd and close", Say.CANNOT_CLOSE, {}),
        ("meld 7 7 7", Say.NO_SUCH_CARDS, {}),
        ("meld 7h 8h jk=10h", Fault.NOT_CONSECUTIVE, {}),
        ("meld 7h 8h 10h", Fault.NOT_HELD, {}),
        ("add jk to the aces", Say.NO_SUCH_TARGET, {}),
        ("add qd to kings", Fault.DOES_NOT_FIT, {"number": 3}),
        ("add 9 qd", Fault.NO_SUCH_MELD, {"number": 9}),
        ("yes", Say.NO_QUESTION, {}),
        ("draw" + " " * 497, Say.TOO_LONG, {"limit": 500}),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_reason(text, say, values):
    refused = refusal(HAND, text, ours=OURS)
    assert (refused.say, refused.feedback.values) == (say, values)


@pytest.mark.parametrize("answer", ["king", "high", "jk=kd", "first"])
def test_a_take_with_two_readings_is_made_as_it_is_answered(answer):
    table = typed("JD JK KS KH KD", "take jd qd jk and ks kh kd", answer, pile="QD", drawn=False)
    assert outcome(table) == "take JD QD JK / KS KH KD"


def test_yes_chooses_nothing_where_there_are_two_answers():
    assert refusal(HAND, "meld 8h jk 7h", "yes").say is Say.WHICH_ONE


def test_a_meld_that_cannot_be_undone_is_asked_about():
    both = "? meld 7H 8H JK | meld JK 7H 8H"
    assert outcome(typed(HAND, "meld 7h 8h jk, discard qd")) == both
    assert outcome(typing(table_with(position("7H 8H JK")), "meld 7h 8h jk")) == both


def test_a_move_after_the_draw_tells_nothing_of_the_stock():
    hand = position(HAND, drawn=False)
    for stock in ("5D 5D", "AC AC"):
        table = table_with(replace(hand, stock=read_cards(stock) + hand.stock[2:]))
        assert outcome(typing(table, "draw, discard 5d")) == "draw"


def set_aside(cards, *melds, **kind):
    table = table_with(position(" ".join((cards, *melds)), needs=150, **kind))
    table = table if table.hand.board.drawn else press(table, "begin_take")
    for meld in melds:
        table = pick(table, read_cards(meld))
        table = press(table, next(o.name for o in Turn(table).offers() if o.kind == "stage"))
    return table


def test_typed_melds_count_towards_the_opening():
    table = typing(set_aside("8D 8D 2S 3H 3S 3C 4C", "QS KS AS JK"), "meld 8d 8d 2s")
    assert (Turn(table).staged_worth, outcome(table)) == (95, "")
    assert outcome(typing(table, "meld 3 3 3")) == "meld JK QS KS AS / 8D 8D 2S / 3S 3H 3C"


def test_a_typed_discard_meets_the_buttons_guard():
    table = set_aside("4C 9H", "3H 3S 3C", "KS KH KD")
    refusals = []
    for attempt in (lambda: typing(table, "discard 4c"), lambda: press(table, "discard")):
        with pytest.raises(Refused) as refused:
            attempt()
        refusals.append(refused.value.feedback)
    assert refusals[0] == refusals[1]
    assert refusals[0].values == {"worth": 140, "need": 150}


@pytest.mark.parametrize("text", ["take 9h 9d 9c", "take 3s 3h 3c / ks kh kd / 9h 9d 9c"])
def test_a_typed_take_keeps_what_is_set_aside(text):
    table = set_aside("9H 9C 4C", "3H 3S 3C", "KS KH KD", pile="9D", drawn=False)
    assert outcome(typing(table, text)) == "take 3S 3H 3C / KS KH KD / 9H 9D 9C"


@pytest.mark.parametrize(
    ("text", "language"),
    [("7 8 9 di cuori", "it"), ("scala 7 8 9 di cuori", "it"), ("run 7 8 9 of hearts", "en")],
)
def test_bare_cards_are_picked_even_if_the_first_could_number_a_meld(text, language):
    table = typed(HAND, text, language=language)
    assert table.draft.picked == tuple(sorted(read_cards("7H 8H 9H")))
