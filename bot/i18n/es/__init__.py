"""Spanish. Its texts are in `messages.po`."""

from bot.i18n.language import Language, synonyms
from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, SPADES

LANGUAGE = Language(
    name="Español",
    descriptions=("151352541797", "00aa00b86524"),
    verbs=synonyms({
        "robar roba robo": "draw",
        "tomar toma tomo": "take",
        "bajar baja bajo": "meld",
        "añadir añade añado agregar agrega agrego": "add",
        "descartar descarta descarto tirar tira tiro": "discard",
        "cortar corta corto": "cut",
        "sí": "yes",
        "no atrás": "no",
    }),
    ranks=synonyms({"jota": 11, "reina dama": 12, "rey": 13, "as": 14}),
    plurals=synonyms({"jotas": 11, "reinas damas": 12, "reyes": 13, "ases": 14}),
    suits=synonyms({
        "p picas pica": (SPADES,), "c corazones corazón": (HEARTS,),
        "d diamantes diamante": (DIAMONDS,), "t tréboles trébol": (CLUBS,),
    }),
    roles=synonyms({
        "joker": "joker", "comodín": "wild", "a al": "to", "y": "and", "de": "of",
        "pozo": "pile", "por_abajo": "low", "el la los las con": "filler",
    }),
)  # fmt: skip
