"""French. Its texts are in `messages.po`."""

from bot.i18n.language import Language, synonyms
from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, SPADES

LANGUAGE = Language(
    name="Français",
    descriptions=("f5f8f48ca577", "e4b85e1338b4", "5fefb098551c", "59bc936c7203"),
    verbs=synonyms({
        "piocher pioche piocher_deux pioche_deux tirer tire": "draw",
        "ramasser ramasse prendre prends": "take",
        "poser pose étaler étale": "meld",
        "ajouter ajoute j'ajoute rajouter rajoute": "add",
        "jeter jette défausser défausse": "discard",
        "couper coupe": "cut",
        "oui": "yes",
        "non annuler": "no",
    }),
    ranks=synonyms({
        "deux": 2, "trois": 3, "quatre": 4, "cinq": 5, "six": 6, "sept": 7, "huit": 8,
        "neuf": 9, "dix": 10, "valet": 11, "dame reine": 12, "roi": 13, "as": 14,
    }),
    plurals=synonyms({"valets": 11, "dames reines": 12, "rois": 13}),
    letters={"v": 11, "d": 12, "r": 13},
    # C begins both cœur and carreau. K, which some write for carreau, is the king.
    suits=synonyms({
        "p pique piques": (SPADES,), "co cœur cœurs": (HEARTS,),
        "ca carreau carreaux": (DIAMONDS,), "t trèfle trèfles": (CLUBS,),
        "c rouge rouges": (HEARTS, DIAMONDS), "noir noire noirs noires": (SPADES, CLUBS),
    }),
    roles=synonyms({
        "joker": "joker", "à au sur": "to", "aux": "to_many", "et puis": "and", "de": "of",
        "au_début": "low", "série brelan": "set", "suite": "run", "pot": "pile", "talon": "stock",
        "cartes": "cards", "je le la les l' mon ma mes avec": "filler",
    }),
)  # fmt: skip
