"""Whatever a player is told a number of has its plural forms."""

import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file

import bot
from bot.i18n.translator import translator_for
from bot.screens.wording.phrases import after_text, duration, feedback_text
from bot.table.feedback import Feedback, Say

SOURCE = Path(bot.__file__).parent
OWNERS = {"admin", "admin.py", "cli", "demo"}
# A blank, at most two words, and something that the game counts: "{n} more such days".
COUNT = re.compile(
    r"\{(?!names?\}|cards?\}|place\}|target\}|\d|[AJQK][A-Z]\})\w+\}(</b>|\*\*)?( [a-z]+){0,2}? "
    r"(card|point|hand|meld|turn|round|match|win|player|member|circle|table|seat|character"
    r"|day|hour|minute|second|time|three|wild|move|mistake)e?s\b"
)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("cuts {n} cards", True),
        ("after <b>{n}</b> more such days", True),
        ("Hand {n} of {hands}", False),
        ("{name} wins", False),
    ],
)
def test_a_count_is_told_from_other_blanks(text, counts):
    assert bool(COUNT.search(text)) == counts


@pytest.mark.long
def test_no_count_is_worded_in_one_form_only():
    paths = [p for p in SOURCE.rglob("*.py") if not OWNERS & set(p.relative_to(SOURCE).parts)]
    texts = [found[1] for path in paths for found in extract_from_file("python", path)]
    single = [text for text in texts if isinstance(text, str)]
    assert len(single) > 500
    assert list(filter(COUNT.search, single)) == []


@pytest.mark.parametrize(
    ("language", "limit", "end"),
    [("en", 1, "1 member."), ("en", 30, "30 members."), ("it", 1, "1 membro.")],
)
def test_feedback_takes_the_form_for_its_number(language, limit, end):
    feedback = Feedback.of(Say.CIRCLE_FULL, limit=limit)
    assert feedback_text(feedback, translator_for(language)).endswith(end)


@pytest.mark.parametrize(
    ("language", "seconds", "alone", "after"),
    [
        ("en", 30, "30 seconds", "after 30 seconds"),
        ("en", 58, "1 minute", "after 1 minute"),
        ("it", 86400, "24 ore", "dopo 24 ore"),
    ],
)
def test_a_duration_is_rounded_to_one_unit(language, seconds, alone, after):
    _ = translator_for(language)
    assert (duration(seconds, _), after_text(seconds, _)) == (alone, after)
