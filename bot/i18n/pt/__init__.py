"""Brazilian Portuguese. Its texts are in `messages.po`."""

from bot.i18n.language import Language, synonyms
from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, SPADES

LANGUAGE = Language(
    name="Português",
    descriptions=("d02b2a498a93", "1ce21ed4874a"),
    verbs=synonyms({
        "comprar compra compro compre comprar_duas compro_duas": "draw",
        "pegar pega pego pegue": "take",
        "baixar baixa baixo baixe": "meld",
        "encaixar encaixa encaixo encaixe adicionar": "add",
        "descartar descarta descarto descarte": "discard",
        "cortar corta corto corte": "cut",
        "sim": "yes",
        "não": "no",
    }),
    ranks=synonyms({"valete": 11, "dama": 12, "rei": 13, "ás": 14}),
    plurals=synonyms({"valetes": 11, "damas": 12, "reis": 13, "ases": 14}),
    # Left out, C would be English's clubs and P Italian's spades. E and O are words.
    suits=synonyms({
        "espadas espada": (SPADES,), "c copas copa": (HEARTS,),
        "ouros ouro": (DIAMONDS,), "p paus": (CLUBS,),
    }),
    roles=synonyms({
        "curingão coringão": "joker", "curinga coringa": "wild",
        "em no na ao": "to", "nos nas": "to_many", "e": "and", "de": "of", "início": "low",
        "lixo": "pile", "monte": "stock", "o os do com": "filler",
    }),
)  # fmt: skip
