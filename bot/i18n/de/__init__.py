"""German. Its texts are in `messages.po`."""

from bot.i18n.language import Language, synonyms
from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, SPADES

LANGUAGE = Language(
    name="Deutsch",
    descriptions=("43e8861a7cf4", "35bd677fa100"),
    verbs=synonyms({
        "ziehen zieh ziehe": "draw",
        "nehmen nimm nehme": "take",
        "auslegen melden melde": "meld",
        "anlegen": "add",
        "abwerfen ablegen wirf": "discard",
        "abheben": "cut",
        "ja": "yes",
        "nein": "no",
    }),
    ranks=synonyms({"bube buben": 11, "dame": 12, "könig koenig": 13, "ass": 14}),
    plurals=synonyms({"damen": 12, "könige koenige": 13, "asse": 14}),
    letters={"b": 11, "d": 12},
    suits=synonyms({
        "pik": (SPADES,), "herz": (HEARTS,),
        "karo": (DIAMONDS,), "kreuz": (CLUBS,),
    }),
    roles=synonyms({"joker": "joker", "an": "to", "und": "and", "die den das mit": "filler"}),
)  # fmt: skip
