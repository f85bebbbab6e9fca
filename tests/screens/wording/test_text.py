"""One wording, as each face renders it."""

from bot.rhum import read_cards
from bot.screens.chat.screen import as_html
from bot.screens.wording.text import Time, as_line, as_plain, fill, joined

SEVEN, JOKER = read_cards("7H JK")


def test_each_face_renders_cards_emphasis_and_times_in_its_own_way():
    when = (Time(90, "soon"),)
    text = fill("**{name}** lays {7H} & {card} {when}", name="Anna", card=(JOKER,), when=when)
    assert as_plain(text) == "Anna lays 7♥ & 🃏 soon"
    assert as_line(text) == ("Anna lays ", SEVEN, " & ", JOKER, " soon")
    tag = '<tg-time unix="90" format="r">soon</tg-time>'
    assert as_html(text) == f"<b>Anna</b> lays 7♥ &amp; 🃏 {tag}"


def test_a_name_or_a_number_is_never_taken_for_markup_or_a_card():
    text = fill("{name} has {n}", name="<b>**7♥ {JK}", n=SEVEN)
    assert as_line(text) == (f"<b>**7♥ {{JK}} has {SEVEN}",)
    assert as_html(text) == f"&lt;b&gt;**7♥ {{JK}} has {SEVEN}"


def test_joining_leaves_out_what_is_empty():
    assert joined(", ", [(), ("a",), (), (SEVEN,)]) == ("a", ", ", SEVEN)
