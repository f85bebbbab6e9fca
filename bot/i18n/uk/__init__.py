"""Ukrainian. Its texts are in `messages.po`."""

from bot.i18n.language import Language, synonyms
from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, SPADES

LANGUAGE = Language(
    name="Українська",
    descriptions=("92330ac40160", "508ca510bb4d"),
    verbs=synonyms({
        "взяти узяти візьми беру тягнути тягни тягну": "draw",
        "беру_дві тягнути_дві": "draw",
        "забрати забери забираю": "take",
        "викласти виклади викладаю": "meld",
        "докласти доклади докладаю": "add",
        "скинути скинь скидаю": "discard",
        "зняти зніми знімаю": "cut",
        "так": "yes",
        "ні": "no",
    }),
    ranks=synonyms({"валет валета": 11, "дама даму": 12, "король короля": 13, "туз туза": 14}),
    plurals=synonyms(
        {"валети валетів": 11, "дами дам": 12, "королі королів": 13, "тузи тузів": 14}
    ),
    letters={"в": 11, "д": 12, "к": 13, "т": 14, "а": 14},
    suits=synonyms({
        "піка піки пік вино": (SPADES,), "чирва чирви чирв": (HEARTS,),
        "бубна бубни дзвінка": (DIAMONDS,), "трефа трефи треф хрести жир": (CLUBS,),
    }),
    roles=synonyms({
        "джокер джокера": "joker", "до": "to", "і й та": "and", "карти": "cards",
        "відбій": "pile", "колоди": "stock", "з із": "filler",
    }),
)  # fmt: skip
