"""English. Its texts are in the source."""

from bot.i18n.language import Language, synonyms
from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, SPADES

LANGUAGE = Language(
    name="English",
    commands=synonyms(
        {"new play": "newgame", "deal": "startgame", "scores": "score", "cancelgame": "endgame"}
    ),
    verbs=synonyms(
        {"draw": "draw", "take": "take", "meld lay": "meld", "add": "add", "discard": "discard"}
    ),
    phrases={"lay all": "lay_all", "undo": "undo"},
    ranks=synonyms({
        "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
        "t ten": 10, "j jack": 11, "q queen": 12, "k king": 13, "a ace": 14,
    }),
    suits=synonyms({
        "s spade spades": SPADES, "h heart hearts": HEARTS,
        "d diamond diamonds": DIAMONDS, "c club clubs": CLUBS,
    }),
    of="of",
    jokers=("jk", "joker"),
    ends={"low": True, "high": False},
    filler=("the", "to", "on", "and", "with", "pile", "cards", "in", "a"),
)  # fmt: skip
