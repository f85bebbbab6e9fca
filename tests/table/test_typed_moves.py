import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rhum.cards import write_cards
from bot.table.actions import Typed
from bot.table.remarks import Refused, Say
from bot.table.turn.offers import Turn
from bot.table.turn.parsing import read_typed
from tests.support.games import position
from tests.support.tables import act, table_with


def reading(text, language="en"):
    intent = read_typed(text, language)
    parts = (
        intent.verb,
        intent.number,
        "low" * bool(intent.low),
        " / ".join(map(write_cards, intent.groups)),
    )
    return " ".join(str(part) for part in parts if part)


@pytest.mark.parametrize(
    ("text", "language", "read"),
    [
        ("Draw", "en", "draw"),
        ("pesca due", "it", "draw"),
        ("take the pile", "en", "take"),
        ("prendi il pozzo con 7c, 7p, jolly", "it", "take 7H 7S JK"),
        ("MELD 7h 8H jk / ks,kd,kc", "en", "meld 7H 8H JK / KS KD KC"),
        ("meld 7h 7s 7d, ks kd kc", "en", "meld 7H 7S 7D / KS KD KC"),
        ("meld 10♥️ J♥️ 🃏", "en", "meld 10H JH JK"),
        ("cala 5♠6♠7♠", "it", "meld 5S 6S 7S"),
        ("cala 7 di cuori, asso di picche e qq", "it", "meld 7H AS QD"),
        ("discard queen of clubs.", "en", "discard QC"),
        ("discard 7c", "en", "discard 7C"),
        ("discard 7c", "it", "discard 7H"),
        ("scarta re di fiori", "en", "discard KC"),
        ("add 3 low 5H 6H", "en", "add 3 low 5H 6H"),
        ("add 10H to 12", "en", "add 12 10H"),
        ("add 3 qs", "en", "add 3 QS"),
        ("attacca 3 7 di cuori", "it", "add 3 7H"),
        ("attacca 8f a 2 in basso", "it", "add 2 low 8C"),
        ("attacca 2 QP", "it", "add 2 QS"),
        ("attacca 2 Q di picche", "it", "add 2 QS"),
        ("attacca 7 q", "it", "add 7D"),
        ("pesca due carte", "it", "draw"),
        ("Cala tutto", "it", "lay_all"),
    ],
)
def test_how_moves_are_read(text, language, read):
    assert reading(text, language) == read


@pytest.mark.parametrize(
    ("text", "say", "values"),
    [
        ("hello there", Say.UNKNOWN_WORD, {"word": "hello"}),
        ("meld 7h 7x 7s", Say.UNKNOWN_WORD, {"word": "7x"}),
        ("discard 11h", Say.UNKNOWN_WORD, {"word": "11h"}),
        ("draw 7h", Say.UNKNOWN_WORD, {"word": "7h"}),
        ("meld", Say.NAME_CARDS, {}),
        ("discard 7h 8h", Say.DISCARD_ONE, {}),
        ("draw" + " " * 497, Say.TOO_LONG, {"limit": 500}),
    ],
)
def test_what_cannot_be_read_is_named(text, say, values):
    with pytest.raises(Refused) as refusal:
        read_typed(text, "en")
    assert (refusal.value.say, refusal.value.remark.values) == (say, values)


def typed(text, cards="7H 8H 9H JK KS KD KC 4C QD", **kind):
    table = table_with(position(cards, **kind))
    return Turn(act(table, Typed(1, read_typed(text, "en"))))


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("meld 9h 7h 8h", ["meld 7H 8H 9H"]),
        ("meld jk 7h 8h", ["meld JK 7H 8H"]),
        ("meld kc 7h ks 8h kd 9h", ["meld 7H 8H 9H / KS KD KC"]),
        ("add 1 4c", ["add 1 low 4C"]),
        ("add 4c", ["add 1 low 4C"]),
        ("add 1 jk", ["add 1 JK"]),
        ("lay all", ["meld 7H 8H 9H / KS KD KC JK", "add 1 low 4C"]),
    ],
)
def test_cards_may_come_in_any_order(text, moves):
    assert [str(move) for move in typed(text, ours=["5C 6C 7C"]).drafted] == moves


@pytest.mark.parametrize(
    ("text", "menu"), [("meld 8h jk 7h", "meld"), ("add jk", "add"), ("discard jk", "discard")]
)
def test_where_there_is_a_choice_it_asks(text, menu):
    turn = typed(text, ours=["5C 6C 7C"])
    assert (turn.draft.menu, turn.drafted) == (menu, ())


WORDS = "draw take meld add discard low 1 2 99 7h 8h 9h jk ks kd kc 4c / , di ♥ 🃏 re"


@settings(max_examples=400)
@given(
    st.one_of(st.text(), st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join)),
    st.booleans(),
)
def test_any_text_is_played_or_refused_and_never_crashes(text, drawn):
    try:
        outcome = typed(text, ours=["5C 6C 7C"], drawn=drawn).table.version
    except Refused as refusal:
        outcome = refusal.remark.template
    assert outcome
