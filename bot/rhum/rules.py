"""The house rules, and what follows from them."""

from typing import Literal

from msgspec import Struct

from bot.rhum.cards import CLUBS, HEARTS, JOKER, NAMES, SUITS, TWO, Cards, card_of
from bot.structs import replace

PLAYERS = (2, 3, 4)  # two is head to head, our own variant
HAND_SIZE = 15
SMALLEST_MELD = 3
FEWEST_NATURALS = 2  # in a meld
BIG_OPENING = 150
CLOSE_BONUS = 30
CLOSE_IN_HAND_BONUS = 100
MOST_HANDS = 4  # in a match of a fixed number of hands
# Each style of play is a value of the house rule `sets`.
STYLES = {"classic": "any", "tactical": "distinct_to_lay"}

# A quick game: one hand, or a race to 500. Stored tables and records carry these names.
Quick = Literal["one_hand", "to_500"]


class Rules(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The house rules of one match.

    What a meld may hold is stated here alone: ask the methods, and never compare `wilds`, `ace`
    or `sets` with a value. `adding` tells a set on the table from one that is being laid, and
    may only allow more.
    """

    target: Literal[2000, 1000, 500] = 2000
    twos: Literal["spades_diamonds", "all"] = "spades_diamonds"
    wilds: Literal["half", "one", "any"] = "half"
    ace: Literal["both", "high"] = "both"
    sets: Literal["any", "distinct_suits", "distinct_to_lay"] = "any"
    empty_stock: Literal["reshuffle", "end"] = "reshuffle"
    quick: Quick | None = None  # no house rule: it is chosen at the deal, for one game
    hands: int | None = None  # no house rule: a round of an evening lasts so many

    def as_quick(self, quick: Quick) -> "Rules":
        return replace(self, target=500, quick=quick)

    @property
    def one_hand(self) -> bool:
        """Whether the first hand decides, whatever its totals. A tie still needs another."""
        return self.quick == "one_hand"

    @property
    def is_race(self) -> bool:
        """Whether the target ends the match, and not a number of hands."""
        return not (self.one_hand or self.hands)

    @property
    def pack(self) -> Cards:
        """Every card in play, sorted."""
        left_out = () if self.twos == "all" else (card_of(TWO, HEARTS), card_of(TWO, CLUBS))
        return tuple(
            card for card in NAMES if card not in left_out for _ in range(4 if card == JOKER else 2)
        )

    @property
    def style(self) -> str | None:
        """Which of STYLES these rules are, if any."""
        return next((style for style, sets in STYLES.items() if sets == self.sets), None)

    @property
    def pack_and_sets(self) -> "Rules":
        """These rules' `twos` and `sets`, with the defaults for the rest."""
        return Rules(twos=self.twos, sets=self.sets)

    @property
    def big_opening_from(self) -> int:
        """The total from which a side's openings must be worth 150."""
        return self.target * 65 // 100

    def to_go(self, total: int) -> int:
        """What a side still needs to win."""
        return max(0, self.target - total)

    def most_wilds(self, naturals: int) -> int:
        """How many wilds a meld with this many naturals may hold."""
        if self.wilds == "half":
            return naturals
        return 1 if self.wilds == "one" else 99

    @property
    def ace_may_be_low(self) -> bool:
        """Whether a run may have an ace below its three."""
        return self.ace == "both"

    def set_may_repeat_suit(self, *, adding: bool) -> bool:
        """Whether a set may hold a suit twice."""
        return self.sets == "any" or (adding and self.sets == "distinct_to_lay")

    def largest_set(self, *, adding: bool) -> int | None:
        """How many cards a set may hold, wilds included; None for any number."""
        return None if self.set_may_repeat_suit(adding=adding) else len(SUITS)

    @property
    def sets_grow(self) -> bool:
        """Whether additions may make a set that could not have been laid whole."""
        new, added = (
            (self.set_may_repeat_suit(adding=adding), self.largest_set(adding=adding))
            for adding in (False, True)
        )
        return new != added


# Each house rule's values, the default first.
CHOICES: dict[str, tuple[int | str, ...]] = {
    name: kind.__args__
    for name, kind in Rules.__annotations__.items()
    if name not in ("quick", "hands")
}
