"""The house rules, and what follows from them."""

from typing import Literal

from msgspec import Struct

from bot.rhum.cards import CLUBS, HEARTS, JOKER, NAMES, TWO, Cards, card_of

HAND_SIZE = 15
BIG_OPENING = 150
CLOSE_BONUS = 30
CLOSE_IN_HAND_BONUS = 100


class Rules(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The house rules of one match."""

    target: Literal[2000, 1000, 500] = 2000
    twos: Literal["spades_diamonds", "all"] = "spades_diamonds"
    wilds: Literal["half", "one", "any"] = "half"
    ace: Literal["both", "high"] = "both"
    sets: Literal["any", "distinct_suits"] = "any"
    empty_stock: Literal["reshuffle", "end"] = "reshuffle"

    @property
    def pack(self) -> Cards:
        """Every card in play, sorted."""
        left_out = () if self.twos == "all" else (card_of(TWO, HEARTS), card_of(TWO, CLUBS))
        return tuple(
            card for card in NAMES if card not in left_out for _ in range(4 if card == JOKER else 2)
        )

    @property
    def big_opening_from(self) -> int:
        """The total from which a side's openings must be worth 150."""
        return self.target * 65 // 100

    def most_wilds(self, naturals: int) -> int:
        """How many wilds a meld with this many naturals may hold."""
        if self.wilds == "half":
            return naturals
        return 1 if self.wilds == "one" else 99


# Each rule's values, the default first.
CHOICES: dict[str, tuple[int | str, ...]] = {
    name: kind.__args__ for name, kind in Rules.__annotations__.items()
}
