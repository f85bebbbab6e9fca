"""Russian. Its texts are in `messages.po`."""

from bot.i18n.language import Language, synonyms
from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, SPADES

LANGUAGE = Language(
    name="Русский",
    descriptions=("002126b8fb22", "55be7df3ac3b"),
    verbs=synonyms({
        "взять возьми беру беру_две тяну": "draw",
        "забрать забери забираю взять_сброс беру_сброс": "take",
        "выложить выложи выкладываю": "meld",
        "добавить добавь добавляю": "add",
        "сбросить сбрось сбрасываю сброс": "discard",
        "снять сними снимаю": "cut",
        "да": "yes",
        "нет": "no",
    }),
    ranks=synonyms({
        "валет валета вальта": 11, "дама даму": 12, "король короля": 13, "туз туза": 14,
    }),
    plurals=synonyms({
        "валеты валетов валетам": 11, "дамы дам дамам": 12, "короли королей королям": 13,
        "тузы тузов тузам": 14,
    }),
    letters={"в": 11, "д": 12, "к": 13, "т": 14, "а": 14},
    suits=synonyms({
        "пик пики": (SPADES,), "червей черви червы": (HEARTS,),
        "бубен бубны буби": (DIAMONDS,), "треф трефы крести крестей": (CLUBS,),
    }),
    roles=synonyms({
        "джокер джокера": "joker", "к": "to", "и": "and", "снизу": "low", "с под": "filler",
    }),
)  # fmt: skip
