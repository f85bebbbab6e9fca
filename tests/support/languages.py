"""Running a test in each language. `-k "[ru]"` selects one."""

import pytest

from bot.i18n import ENGLISH, LANGUAGES, MAIN_LANGUAGES

OTHERS = [code for code in LANGUAGES if code not in MAIN_LANGUAGES]
TRANSLATIONS = [code for code in LANGUAGES if code != ENGLISH]


def in_each(codes, quick=MAIN_LANGUAGES):
    long = pytest.mark.long
    return pytest.mark.parametrize(
        "language", [pytest.param(code, marks=() if code in quick else long) for code in codes]
    )


each_language = in_each(LANGUAGES)
each_translation = in_each(TRANSLATIONS)


def assert_none(faults, advice):
    """Fails with every fault on a line of its own, which pytest's comparison would cut short."""
    if faults := list(dict.fromkeys(faults)):
        pytest.fail("\n".join([f"{advice} ({len(faults)}):", *faults]), pytrace=False)
