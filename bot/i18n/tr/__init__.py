"""Turkish. Its texts are in `messages.po`."""

from bot.i18n.language import Language, synonyms
from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, SPADES

LANGUAGE = Language(
    name="Türkçe",
    descriptions=("ae1949fee4ec", "9884458787b4", "10b094ded003"),
    verbs=synonyms({
        "çek çekmek çekiyorum kart_çek": "draw",
        "al almak alıyorum yerdekileri_al yerden_al": "take",
        "aç açmak açıyorum": "meld",
        "işle işlemek işliyorum": "add",
        "at atmak atıyorum": "discard",
        "kes kesmek kesiyorum": "cut",
        "evet": "yes",
        "hayır": "no",
    }),
    ranks=synonyms({"vale valeyi": 11, "kız kızı": 12, "papaz papazı": 13, "as ası": 14}),
    suits=synonyms({
        "maça": (SPADES,), "kupa": (HEARTS,), "karo": (DIAMONDS,), "sinek": (CLUBS,),
    }),
    # "2. pere Q♦ işle" names the meld first, as "add 2 QD" does, so "pere" adds nothing.
    roles=synonyms({
        "joker jokeri": "joker", "per": "to", "ve": "and", "alttan": "low", "pere ile": "filler",
    }),
)  # fmt: skip
