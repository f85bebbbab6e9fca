"""A button's label, typed: it is found in the sender's catalogue, and put back into English.

So a translation may have any grammar. The main languages do without this, since their labels are
made of words that the lexer knows.
"""

import re
from collections.abc import Iterator
from functools import cache

from bot.i18n import MAIN_LANGUAGES
from bot.i18n.catalogue import forms, translated
from bot.table.typed.lexer import plain

_SETS = "threes fours fives sixes sevens eights nines tens jacks queens kings aces"
_TO_MELD = ("to {low}–{high}", *(f"to the {ranks}" for ranks in _SETS.split()))
LABELS = (
    "Draw two", "Take pile ({n})", "Take with {meld}", "Take with {n} meld · +{points}",
    "Take with these", "Meld", "Meld {cards}", "Meld {meld} · {worth} of {need}", "Lay these",
    "Lay all", "Set aside {meld}", "Set these aside", "Add …", "Add {cards} …", "Add {to_meld}",
    "Add {cards} {to_meld}", "{cards} {to_meld}", "Discard {card}", "Yes, discard {card}",
    "🏁 {action} and close", "Other ways …", "Way {n}", "Ideas", "Close the hand", "Open with 150",
    "Best melds", "All additions", "Undo", "Clear", "« Back", "More »  ({n} of {pages})", "Sort",
    "History", "Refresh", "Next hand", *_TO_MELD,
)  # fmt: skip
_LONGEST = 150
# Cards only as the bot shows them: a suit's letter does not mean the same in English.
_CARD = "(?:(?:10|[2-9jqka])[♠♤♥♡♦♢♣♧]|🃏)"
_CARDS = f"{_CARD}(?:{_CARD}|[ =…/★💯-])*"
_BLANKS = {
    **dict.fromkeys(("card", "cards", "meld"), _CARDS),
    **dict.fromkeys(("low", "high"), _CARD),
    "action": ".+",
    "number": "(?:#[0-9]+)?",
}
_TAIL = "(?P<tail>(?: ?…)?(?: ?· ?\\+[0-9]+)?)"


def english_label(text: str, language: str) -> str | None:
    """None unless the whole text is a label of that language."""
    if language in MAIN_LANGUAGES or len(text) > _LONGEST:
        return None
    text = " ".join(plain(text, language).split())
    if label := _in_english(text, language):
        return label
    additions = [_in_english(part, language) or "" for part in text.split(", ")]
    return ", ".join(additions) if all(additions) else None


def _in_english(text: str, language: str) -> str | None:
    for pattern, english in _patterns(language):
        if found := pattern.fullmatch(text):
            values = found.groupdict()
            if action := values.get("action"):
                values["action"] = _in_english(action.strip(), language)
            if None not in values.values():
                return english.format(**values) + values["tail"]
    return None


@cache
def _patterns(language: str) -> list[tuple[re.Pattern[str], str]]:
    return [(_pattern(label, language), english) for label, english in _labels(language)]


def _labels(language: str) -> Iterator[tuple[str, str]]:
    """Each label with its English. One that names a meld comes once for each name."""
    pairs = [
        (label, forms(message.id)[-1])
        for message in translated(language, LABELS)
        if message.id
        for label in forms(message.string)
    ]
    names = [pair for pair in pairs if pair[1] in _TO_MELD]
    for pair in pairs:
        if "{to_meld}" not in pair[1]:
            yield pair
            continue
        for name in names:
            label, english = (
                text.replace("{to_meld}", f"{to_meld} {{number}}")
                for text, to_meld in zip(pair, name, strict=True)
            )
            yield label, english


def _pattern(label: str, language: str) -> re.Pattern[str]:
    """Its words must be typed, and its marks may be."""
    parts = ["🏁?"]
    for blank, word, mark in re.findall(r"\{(\w+)\}|(\w+)|(\S)", plain(label, language)):
        if blank:
            parts.append(f"(?P<{blank}>{_BLANKS.get(blank, '[0-9]+')})")
        else:
            parts.append(word or f"{re.escape(mark)}?")
    return re.compile(" ?".join(parts) + _TAIL)
