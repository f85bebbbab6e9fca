"""What a seat can work out about the cards that it cannot see."""

from functools import cache
from typing import NamedTuple

from bot.computer.card_counts import NATURALS, ONE, REDS, WILDS_AT, copies, tally
from bot.computer.growth import melding_under, plain
from bot.rhum.cards import JOKER, SUITS, Card, card_of, is_red_three, rank_of, suit_of
from bot.rhum.melds import PLACES, lowest_place, rank_at
from bot.rhum.moves import Discard, Draw, Take
from bot.rhum.rules import HAND_SIZE, Rules
from bot.rhum.view import View

# How much less likely a player is to hold a card that they could have laid, or of a rank
# that they have thrown away or left on the pile.
_IF_LAYABLE = 0.3
_IF_UNWANTED = 0.5
# How often a red three stays in the hand of a player who has opened, and of one who could not.
_RED_STAYS = {True: 0.3, False: 0.8}
_RED_THREES = tuple(filter(is_red_three, NATURALS))


class Other(NamedTuple):
    """Another seat, and its side's melds."""

    seat: int
    known: int  # a tally
    share: float  # the chance that it holds any one unseen card
    melds: int
    fits: int  # masks, as in Growth
    nearly: int
    room: int  # melds with room for a wild


class Danger(NamedTuple):
    """The chances that the next player can meld a discard."""

    natural: float  # with no wild
    company: float  # given a wild
    overall: float


class Reading:
    def __init__(self, view: View) -> None:
        board = view.board
        self.view = view
        self.pile = tally(board.pile)
        seen = [*view.cards, *board.pile]
        for meld in board.melds:
            seen += meld.cards
        for seat, standing in enumerate(board.seats):
            if seat != view.seat:
                seen += standing.known
        if board.shown is not None:
            seen.append(board.shown)
        pack, size = _pack(view.rules)
        self.unseen_tally = pack - tally(seen)
        self.unseen = copies(self.unseen_tally)
        self.unseen_wilds = self.unseen_tally >> WILDS_AT
        self.unseen_count = size - len(seen)

        players = len(board.seats)
        self.next = self._other((view.seat + 1) % players)
        self.previous = self._other((view.seat - 1) % players)
        self.partner = self._other((view.seat + 2) % players) if players == 4 else None
        self.thrown: set[int] = set()  # the ranks that the next player has discarded
        self.passed: set[int] = set()  # and those that they did not take
        self._drawn = [0] * players
        self._read_log()
        # Head to head, the next player is also the previous one, and must count once.
        self.others = list(dict.fromkeys(filter(None, (self.next, self.previous, self.partner))))
        self.reds = self._reds_held()
        self._sure = self.next.known + self.pile
        self._opened = board.seats[self.next.seat].opened
        wild = self.next.share * (_IF_LAYABLE if self._opened else 1)
        self.next_has_wild = 1 if self._sure >> WILDS_AT else 1 - (1 - wild) ** self.unseen_wilds
        self._chances: dict[Card, tuple[float, float]] = {}

    def _other(self, seat: int) -> Other:
        board, growth = self.view.board, melding_under(self.view.rules).growth
        standing, side = board.seats[seat], board.side_of(seat)
        melds = fits = nearly = room = 0
        for meld in board.melds:
            if meld.side == side:
                grown = growth(plain(meld.cards))
                melds, room = melds + 1, room + grown.room
                fits, nearly = fits | grown.fits, nearly | grown.nearly
        share = (standing.held - len(standing.known)) / max(1, self.unseen_count)
        return Other(seat, tally(standing.known), share, melds, fits, nearly, room)

    def _read_log(self) -> None:
        top = None
        for played in self.view.board.log:
            move, theirs = played.move, played.seat == self.next.seat
            if isinstance(move, Discard):
                top = rank_of(move.card)
                if theirs:
                    self.thrown.add(top)
            elif isinstance(move, Take):
                self._drawn[played.seat] += 1
            elif isinstance(move, Draw):
                self._drawn[played.seat] += 2
                if theirs and top:
                    self.passed.add(top)

    def _reds_held(self) -> dict[int, dict[Card, float]]:
        """By seat, the chance that it holds any one unseen copy of each red three.

        Nobody throws one away, so what counts is how many cards a player has had, more than
        how many they still hold.
        """
        board, others = self.view.board, self.others
        chances: dict[int, dict[Card, float]] = {other.seat: {} for other in others}
        for red in _RED_THREES:
            odds = {}
            for other in others:
                standing, drawn = board.seats[other.seat], self._drawn[other.seat]
                stays = _RED_STAYS[standing.opened] if drawn else 1
                if standing.opened and other.fits & ONE[red]:
                    stays /= 6
                hidden = standing.held - len(standing.known)
                odds[other.seat] = min((HAND_SIZE + drawn) * stays, 3 * hidden)
            total = max(1, board.stock + sum(odds.values()))
            for seat, weight in odds.items():
                chances[seat][red] = weight / total
        return chances

    def expected_reds(self, other: Other | None) -> float:
        chances = self.reds[other.seat].items() if other else ()
        return sum(each * (self.unseen & 3 * ONE[red]).bit_count() for red, each in chances)

    def _chance(self, card: Card) -> tuple[float, float]:
        """That the next player has none of this card to meld with, and exactly one."""
        if card not in self._chances:
            bits = 3 * ONE[card]
            each = self.next.share
            if bits & REDS:
                each = self.reds[self.next.seat][card]
            elif self._opened and self.next.fits & bits:
                each *= _IF_LAYABLE
            elif rank_of(card) in self.thrown or rank_of(card) in self.passed:
                each *= _IF_UNWANTED
            count = (self.unseen & bits).bit_count()
            none = (1 - each) ** count
            if sure := self._sure & bits:
                self._chances[card] = 0, none if sure == ONE[card] else 0
            else:
                self._chances[card] = none, count and count * each * (1 - each) ** (count - 1)
        return self._chances[card]

    def danger(self, card: Card) -> Danger:
        if card == JOKER:
            return Danger(1, 1, 1)
        rules = self.view.rules
        repeats = rules.set_may_repeat_suit(adding=False)  # a take needs a new meld
        rank, pairs, near = _companions(card, lowest_place(rules), repeats)
        none, one = 1.0, 0.0
        for other in rank:
            lacks, has_one = self._chance(other)
            none, one = none * lacks, one * lacks + none * (has_one if repeats else 1 - lacks)
        safe = none + one
        has = {other: 1 - self._chance(other)[0] for other in near}
        for first, second in pairs:
            safe *= 1 - has[first] * has[second]
        for chance in has.values():
            none *= 1 - chance
        return Danger(1 - safe, 1 - none, 1 - safe + max(0, safe - none) * self.next_has_wild)


@cache
def _pack(rules: Rules) -> tuple[int, int]:
    return tally(rules.pack), len(rules.pack)


@cache
def _companions(
    card: Card, lowest: int, repeats: bool
) -> tuple[list[Card], list[tuple[Card, Card]], list[Card]]:
    """The cards for a set with this one, the pairs for a run, and the cards of those pairs."""
    rank = [card_of(rank_of(card), suit) for suit in SUITS if repeats or suit != suit_of(card)]
    line = [card_of(rank_at(place), suit_of(card)) for place in range(lowest, PLACES)]
    runs = (line[i : i + 3] for i in range(len(line) - 2))
    others = ([other for other in run if other != card] for run in runs if card in run)
    pairs = [(first, second) for first, second in others]
    return rank, pairs, [other for other in NATURALS if any(other in pair for pair in pairs)]
