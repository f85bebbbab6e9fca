import unicodedata
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.i18n.translator import translator_for
from bot.rhum.faults import Fault
from bot.screens.chat import callback_data
from bot.screens.wording.names import plain_names, tidy
from bot.table.feedback import Say
from tests.fixtures.kept import samples
from tests.support.languages import each_language
from tests.support.tables import audience


@each_language
def test_every_remark_fits_in_a_toast(language):
    assert max(len(translator_for(language)(say.value)) for say in (*Say, *Fault)) <= 160
    assert not set(Say.__members__) & set(Fault.__members__)


@pytest.mark.parametrize(
    ("raw", "shown"),
    [
        ("<b>o_O & *", "<b>o_O & *"),
        ("Anna\u202eevil\u200f", "Annaevil"),
        ("שרה", "\u2068שרה\u2069"),
        ("two\nlines", "two lines"),
        ("👩‍👩‍👧", "👩‍👩‍👧"),
        (" " * 64, ""),
        ("\u3164\u2800\u200b", ""),
        ("/endgame", "/\u2060endgame"),
        ("anna.it", "anna.\u2060it"),
        ("a@b.рф", "a@b.\u2060рф"),
        ("<@anna $EUR", "<@\u2060anna $\u2060EUR"),
        ("Anna R. ...", "Anna R. ..."),
        ("x" * 64, "x" * 23 + "…"),
        ("Z" + "\u0301" * 50, "Z\u0301\u0301"),
    ],
)
def test_a_name_stays_text(raw, shown):
    assert tidy(raw) == shown


def test_people_with_one_name_or_none_can_be_told_apart():
    names = plain_names([1, 2, 3, 9, -1], audience(names=["Anna", " ", "Anna"]))
    assert names == ("Anna (1)", "Player", "Anna (2)", "Former player", "🤖 Ada")


@pytest.mark.parametrize(
    "names",
    [
        ("Marco", "Marco", "Marco (1)"),
        ("🤖 Ada", "Nicco\u0300", "Niccò"),
        ("x" * 30 + "a", "x" * 30 + "b", ""),
    ],
)
def test_no_two_labels_read_alike_and_none_depends_on_who_else_is_shown(names):
    whom, reader = [1, 2, 3, -1], audience(names=names)
    labels = plain_names(whom, reader)
    assert len({unicodedata.normalize("NFC", label) for label in labels}) == 4
    assert labels == tuple(plain_names([who], reader)[0] for who in whom)


SAMPLES = [sample["stored"].split(":") for sample in samples("buttons")]
ODD = ["abc", "1", "-1", "9" * 30, "null", "true", "", "é", "1e3", "a b", "\ud83d"]


@given(st.text())
def test_any_text_is_read_or_rejected_and_never_crashes(data):
    tap = callback_data.read_tap(data)
    assert tap is None or data.split(":")[0] in {parts[0] for parts in SAMPLES}


def test_real_data_with_an_odd_field_is_rejected_or_reads_back():
    read = rejected = 0
    for parts, odd in product(SAMPLES, ODD):
        assert callback_data.read_tap(":".join(parts)).data == ":".join(parts)
        for at in range(1, len(parts) + 1):
            if tap := callback_data.read_tap(":".join([*parts[:at], odd, *parts[at + 1 :]])):
                assert callback_data.read_tap(tap.data) == tap
                assert len(tap.data.encode()) == len(tap.data)
            read, rejected = read + bool(tap), rejected + (not tap)
    assert min(read, rejected) > 200


@pytest.mark.parametrize(
    "data",
    ["c:t:1", "c:t:1:2:3", "c:t:-1:2", "c:t t:1:2", "level:t:-5:hard", "sort:t:size", "C:t:1:2"],
)
def test_data_that_no_button_could_carry_is_rejected(data):
    assert callback_data.read_tap(data) is None
