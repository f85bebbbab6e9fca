"""A practice hand, and its twins: the same hand played on from one different choice.

The cards decide most of a hand, and drown what a choice did. Twins have the same cards, so what
sets their scores apart is the choice.
"""

from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import Literal, NamedTuple

from bot.computer import easy
from bot.computer.choices import Choice, Choices, best
from bot.computer.levels import Level
from bot.computer.network import Moment, Networks
from bot.computer.training.trials import other_reds, ranked, second_thought
from bot.rhum.cards import Cards, points
from bot.rhum.hand import Hand
from bot.rhum.moves import Moves, Take
from bot.rhum.view import count_sides, side_of
from bot.structs import replace

ROUNDS = 3  # of the search for an ending: nearly as good as `hard`, in much less time
SHORTLIST = 6  # endings that a twin weighs again, for a player whose cards are the same


class Step(NamedTuple):
    """One choice of a seat that is learning."""

    when: tuple[int, bool]  # the turn, and whether it had drawn
    moment: Moment
    features: bytes
    ahead: float  # its lead in points laid, this choice's included


class Story(NamedTuple):
    """One seat's choices, one after another."""

    # Of the hand as first played; of a twin, from the choice that differs; or with no fellow.
    kind: Literal["first", "twin", "aside"]
    steps: list[Step]
    lead: float | None  # at the end of the hand; None if the story breaks off before


class _Fork(NamedTuple):
    hand: Hand
    choices: Choices
    found: list[Choice]


def lead(scores: Sequence[int], seat: int) -> float:
    """A side's points, less the other sides' average."""
    players = len(scores)
    ours = sum(p for i, p in enumerate(scores) if side_of(i, players) == side_of(seat, players))
    return ours - (sum(scores) - ours) / (count_sides(players) - 1)


class Practice:
    """One deal, and its stories. The seats of level `hard` are those that learn."""

    def __init__(self, levels: Sequence[Level], networks: Networks, rng: Random) -> None:
        self.levels, self.networks, self.rng = levels, networks, rng
        self.stories: list[Story] = []
        self._shortlists: dict[object, list[Choice]] = {}

    def carelessly(self, hand: Hand, turns: int) -> Hand:
        """After some turns of choosing at random, which lead where good players never go."""
        while hand.board.turn <= turns and not hand.board.over:
            choices = Choices(hand.view(), self.networks)
            found = choices.endings(1) if hand.board.drawn else choices.draws()
            hand = self._after(hand, choices.moves(self.rng.choice(found)))
        return hand

    def play(self, hand: Hand, twins: int, drill: bool = False) -> None:
        """The hand as it is best played, and then up to so many twins.

        A drill's twins all ask whether to lay a red three. That is the dearest question of the
        game, and left to chance it is asked too seldom.
        """
        forks: list[_Fork] = []
        steps: dict[int, list[Step]] = {}
        while not hand.board.over:
            seat = hand.board.to_play
            if self.levels[seat] == "easy":
                hand = self._after(hand, easy.plan(hand.view()))
                continue
            choices = Choices(hand.view(), self.networks)
            choice = best(found := self._weigh(choices))
            if self.levels[seat] == "hard":
                steps.setdefault(seat, []).append(_step(hand, choice))
                if other_reds(found) if drill else len(found) > 1:
                    forks.append(_Fork(hand, choices, found))
            if hand.board.drawn and choice.moment != "closing":
                self.stories.append(_as_if_closing(hand, choices))
            hand = self._after(hand, choices.moves(choice))
        scores = hand.sheet().scores
        self.stories += (Story("first", own, lead(scores, seat)) for seat, own in steps.items())
        for fork in self.rng.sample(forks, min(twins, len(forks))):
            other = other_reds(fork.found) if drill else None
            self.stories.append(self._twin(fork, other or second_thought(fork.found, self.rng)))

    def _twin(self, fork: _Fork, choice: Choice) -> Story:
        """As far as the seat's next discard. Later turns would add more luck than news."""
        hand, choices, _ = fork
        own = hand.board.to_play
        steps, last = [_step(hand, choice)], (hand.board.turn + len(self.levels), True)
        hand = self._after(hand, choices.moves(choice))
        drawing = steps[0]
        while not hand.board.over:
            seat = hand.board.to_play
            if self.levels[seat] == "easy":
                hand = self._after(hand, easy.plan(hand.view()))
                continue
            choices, known = Choices(hand.view(), self.networks), len(self._shortlists)
            choice = best(self._weigh(choices))
            if seat == own:
                steps.append(_step(hand, choice))
                if steps[-1].when == last:
                    return Story("twin", steps, None)
            elif not hand.board.drawn:
                drawing = _step(hand, choice)
            elif self.levels[seat] == "hard" and len(self._shortlists) > known:
                # It has answered the twin's choice in a new way, as by taking a pile that was fed.
                self.stories.append(Story("aside", [drawing, _step(hand, choice)], None))
            hand = self._after(hand, choices.moves(choice))
        return Story("twin", steps, lead(hand.sheet().scores, own))

    def _weigh(self, choices: Choices) -> list[Choice]:
        view, layings = choices.view, choices.layings
        if not view.board.drawn:
            return choices.draws()
        key = view.board.turn, view.cards, layings.table, view.me.opened
        if shortlist := self._shortlists.get(key):
            return [choices.ending(choice.laying, choice.discard) for choice in shortlist]
        if self.levels[view.seat] == "hard":
            found = choices.endings(ROUNDS)
        else:
            found = choices.discards(layings.fullest()[-1])
        self._shortlists[key] = ranked(found)[:SHORTLIST]
        return found

    def _after(self, hand: Hand, moves: Moves) -> Hand:
        for move in moves:
            hand = hand.play(move, self._shuffle)
        # A take has one card of the stock and a draw has two. Burying the second, above the card
        # shown at the cut, leaves every later turn the cards that it has in the twins.
        if isinstance(moves[0], Take) and len(stock := hand.stock) > 2:
            hand = replace(hand, stock=(*stock[1:-1], stock[0], stock[-1]))
        return hand

    def _shuffle(self, cards: Cards, _count: int) -> Cards:
        return tuple(self.rng.sample(cards, len(cards)))


def _packed(features: Sequence[Sequence[int]]) -> bytes:
    """A byte each, after a 1 for the bias."""
    return bytes([1, *(min(number, 255) for number in chain(*features))])


def _step(hand: Hand, choice: Choice) -> Step:
    board = hand.board
    ahead = lead([seat.laid for seat in board.seats], board.to_play) + choice.sure
    return Step((board.turn, board.drawn), choice.moment, _packed(choice.features), ahead)


def _as_if_closing(hand: Hand, choices: Choices) -> Story:
    """What the others would be caught with, which any turn shows as well as a real close."""
    seat = hand.board.to_play
    caught = [0 if i == seat else -points(cards) for i, cards in enumerate(hand.held)]
    step = Step((hand.board.turn, True), "closing", _packed([choices.features.scene()]), 0)
    return Story("aside", [step], lead(caught, seat))
