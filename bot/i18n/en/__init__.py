"""English. Its texts are in the source."""

from bot.i18n.language import Language, synonyms
from bot.rhum.cards import CLUBS, DIAMONDS, HEARTS, SPADES

LANGUAGE = Language(
    name="English",
    descriptions=("466cd7668e72", "11bfa84d2c90", "531655a4a76e", "bd0b1161fdd3"),
    commands=synonyms({
        "newgame new play": "newgame", "startgame deal": "startgame", "score scores": "score",
        "endgame cancelgame": "endgame",
    }),
    periods={"month": "month", "year": "year"},
    verbs=synonyms({
        "draw take_two_cards take_2_cards": "draw",
        "take pick_up pickup grab take_all": "take",
        "meld lay put play open": "meld",
        "set_aside put_aside set_these_aside": "set_aside",
        "add attach lay_off": "add",
        "discard throw throw_away toss": "discard",
        "cut": "cut",
        "lay_all lay_everything lay_down_all lay_them_all meld_all meld_everything": "lay_all",
        "undo undo_that": "undo",
        "clear": "clear",
        "more": "more",
        "other_ways": "other_ways",
        "yes y yeah yep ok okay sure confirm": "yes",
        "no n nope back go_back cancel keep keep_it never_mind": "no",
        "ideas idea hint": "ideas",
        "close close_the_hand go_out": "close",
        "open_with_150": "opening",
        "best_melds": "melds",
        "all_additions add_all add_everything": "additions",
        "sort": "sort",
        "refresh": "refresh",
        "history": "history",
        "next next_hand deal ready": "next_hand",
        "help": "help",
    }),
    ranks=synonyms({
        "two deuce": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
        "nine": 9, "t ten": 10, "j jack": 11, "q queen": 12, "k king": 13, "ace": 14,
    }),
    plurals=synonyms({
        "twos deuces": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6, "sevens": 7,
        "eights": 8, "nines": 9, "tens": 10, "jacks": 11, "queens": 12, "kings": 13, "aces": 14,
    }),
    suits=synonyms({
        "s spade spades": (SPADES,), "h heart hearts": (HEARTS,),
        "d diamond diamonds": (DIAMONDS,), "c club clubs": (CLUBS,),
        "red": (HEARTS, DIAMONDS), "black": (SPADES, CLUBS),
    }),
    numbers={"one": 1},
    ordinals=synonyms({
        "first first_one 1st": 1, "second second_one 2nd": 2, "third third_one 3rd": 3,
        "fourth fourth_one 4th": 4,
    }),
    roles=synonyms({
        "jk joker": "joker", "jokers": "jokers", "wild wildcard": "wild", "wilds": "wilds",
        "of": "of",
        "from": "from", "to on onto into at through": "to",
        "a an another a_card a_new": "one", "pair both": "pair", "all": "many",
        "and plus then": "and",
        "for": "as",
        "low lower bottom start beginning front left": "low", "high upper top right": "high",
        "cards": "cards", "set": "set", "run straight sequence": "run", "melds number": "meld",
        "pile discards discard_pile top_card": "pile", "stock deck draw_pile": "stock",
        "table": "table",
        "the my our with using in card end down new also it i i_ll i_will i_want_to "
        "please pls thanks now anyway these way read_as cards_read_as picked": "filler",
    }),
)  # fmt: skip
