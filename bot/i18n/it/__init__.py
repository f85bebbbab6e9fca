"""Italian. Its texts are in `messages.po`."""

from bot.i18n.language import Language, synonyms
from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, SPADES

LANGUAGE = Language(
    name="Italiano",
    commands={
        "nuova": "newgame", "entra": "join", "esci": "leave", "tavolo": "table", "mano": "hand",
        "punti": "score", "pausa": "pause", "riprendi": "resume", "termina": "endgame",
        "impostazioni": "settings", "regole": "rules", "aiuto": "help",
    },
    verbs=synonyms({
        "pesca pesco": "draw", "prendi prendo raccogli": "take", "cala calo": "meld",
        "attacca attacco aggiungi": "add", "scarta scarto": "discard",
    }),
    phrases={"cala tutto": "lay_all", "annulla": "undo"},
    ranks=synonyms({
        "due": 2, "tre": 3, "quattro": 4, "cinque": 5, "sei": 6, "sette": 7, "otto": 8, "nove": 9,
        "dieci": 10, "fante": 11, "donna regina": 12, "re": 13, "asso": 14,
    }),
    suits=synonyms(
        {"p picche": SPADES, "c cuori": HEARTS, "q quadri": DIAMONDS, "f fiori": CLUBS}
    ),
    of="di",
    jokers=("jolly", "matta"),
    ends=synonyms({"basso sotto": True, "alto sopra": False}),
    filler=(
        "carte", "il", "lo", "la", "l", "al", "alla", "su", "sul", "sulla", "e", "con", "pozzo",
        "in", "a",
    ),
)  # fmt: skip
