"""Polish. Its texts are in `messages.po`."""

from bot.i18n.language import Language, synonyms
from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, SPADES

LANGUAGE = Language(
    name="Polski",
    descriptions=("47ee6042348b", "c19db847c14c", "d5fc17a53613"),
    verbs=synonyms({
        "dobierz dobieram dobrać ciągnę dobierz_dwie_karty": "draw",
        "weź biorę wziąć": "take",
        "wyłóż wykładam wyłożyć": "meld",
        "dołóż dokładam dołożyć": "add",
        "zrzuć zrzucam zrzucić odrzuć wyrzuć": "discard",
        "przełóż przekładam przełożyć": "cut",
        "tak": "yes",
        "nie": "no",
    }),
    ranks=synonyms({"walet waleta": 11, "dama damę": 12, "król króla": 13, "as asa": 14}),
    plurals=synonyms({"walety": 11, "damy": 12, "króle": 13, "asy": 14}),
    letters={"w": 11, "d": 12},
    suits=synonyms({
        "pik piki wino": (SPADES,), "kier kiery serce": (HEARTS,),
        "karo kara dzwonek": (DIAMONDS,), "trefl trefle żołądź": (CLUBS,),
    }),
    roles=synonyms({
        "joker jokera dżoker dżokera": "joker", "do": "to", "i oraz": "and",
        "stos": "pile", "od_dołu": "low", "na z": "filler",
    }),
)  # fmt: skip
