"""Self-play: a hand, and rollouts that play the same hand on from one different choice.

The cards decide most of a hand, and drown what a choice did. A rollout has the same cards as the
main line, so what sets their scores apart is the choice.
"""

from collections.abc import Sequence
from itertools import chain
from operator import attrgetter
from random import Random
from typing import Literal, NamedTuple

import msgspec

from bot.computer import easy
from bot.computer.card_counts import REDS
from bot.computer.choices import Choice, Choices, best
from bot.computer.levels import Level
from bot.computer.network import Moment, Networks
from bot.rhum.cards import JOKER, Cards, is_red_three, points
from bot.rhum.hand import Hand
from bot.rhum.match import Match
from bot.rhum.moves import Moves, Take
from bot.rhum.rules import CHOICES, STYLES, Rules
from bot.rhum.view import count_sides, side_of
from bot.structs import replace

ROUNDS = 3  # of the search for an ending: nearly as good as `hard`, in much less time
SHORTLIST = 6  # endings that a rollout weighs again, for a player whose cards are the same

ROLLOUTS = 3  # of each hand
# Shares of the hands.
THREE_PLAYERS = 0.18
TACTICAL = 0.25
HOUSE_RULES = 0.06
BIG_OPENING = 0.25  # for each side
RANDOM_START = 0.08  # begin with turns played at random
# The learner's rivals: not everyone that it meets will play as it does.
RIVALS: dict[Level, float] = {"easy": 0.5, "normal": 0.08, "hard": 0.42}

BLUNDERS = 0.12  # of the rollouts: a review must put a price on moves that no computer makes
NEAR = 20  # points behind the best at which a choice is tried a quarter as often


class ChoiceMade(NamedTuple):
    """One choice of a seat that is learning."""

    when: tuple[int, bool]  # the turn, and whether it had drawn
    moment: Moment
    features: bytes
    ahead: float  # its lead in points laid, this choice's included


class Trajectory(NamedTuple):
    """One seat's choices, one after another."""

    # The hand as first played; a rollout, from the choice that differs; or neither.
    kind: Literal["main", "rollout", "unpaired"]
    steps: list[ChoiceMade]
    lead: float | None  # at the end of the hand; None if it breaks off before


class _Fork(NamedTuple):
    hand: Hand
    choices: Choices
    found: list[Choice]


def lead(scores: Sequence[int], seat: int) -> float:
    """A side's points, less the other sides' average."""
    players = len(scores)
    ours = sum(p for i, p in enumerate(scores) if side_of(i, players) == side_of(seat, players))
    return ours - (sum(scores) - ours) / (count_sides(players) - 1)


class SelfPlay:
    """One deal, and its trajectories. The seats of level `hard` are those that learn."""

    def __init__(self, levels: Sequence[Level], networks: Networks, rng: Random) -> None:
        self.levels, self.networks, self.rng = levels, networks, rng
        self.trajectories: list[Trajectory] = []
        self._shortlists: dict[object, list[Choice]] = {}

    def random_turns(self, hand: Hand, turns: int) -> Hand:
        """The hand after some random turns, which lead where good players never go."""
        while hand.board.turn <= turns and not hand.board.over:
            choices = Choices(hand.view(), self.networks)
            found = choices.endings(1) if hand.board.drawn else choices.draws()
            hand = self._after(hand, choices.moves(self.rng.choice(found)))
        return hand

    def play(self, hand: Hand, rollouts: int, drill: bool = False) -> None:
        """The hand as it is best played, and then up to so many rollouts.

        A drill's rollouts all ask whether to lay a red three. That is the dearest question of the
        game, and left to chance it is asked too seldom.
        """
        forks: list[_Fork] = []
        steps: dict[int, list[ChoiceMade]] = {}
        while not hand.board.over:
            seat = hand.board.to_play
            if self.levels[seat] == "easy":
                hand = self._after(hand, easy.plan(hand.view()))
                continue
            choices = Choices(hand.view(), self.networks)
            choice = best(found := self._weigh(choices))
            if self.levels[seat] == "hard":
                steps.setdefault(seat, []).append(_step(hand, choice))
                if red_three_alternative(found) if drill else len(found) > 1:
                    forks.append(_Fork(hand, choices, found))
            if hand.board.drawn and choice.moment != "closing":
                self.trajectories.append(_as_if_closing(hand, choices))
            hand = self._after(hand, choices.moves(choice))
        scores = hand.sheet().scores
        self.trajectories += (
            Trajectory("main", own, lead(scores, seat)) for seat, own in steps.items()
        )
        for fork in self.rng.sample(forks, min(rollouts, len(forks))):
            other = red_three_alternative(fork.found) if drill else None
            self.trajectories.append(
                self._rollout(fork, other or alternative(fork.found, self.rng))
            )

    def _rollout(self, fork: _Fork, choice: Choice) -> Trajectory:
        """Plays on as far as the seat's next discard. Later turns would add more luck than news."""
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
                    return Trajectory("rollout", steps, None)
            elif not hand.board.drawn:
                drawing = _step(hand, choice)
            elif self.levels[seat] == "hard" and len(self._shortlists) > known:
                # A rival has answered the choice in a new way, as by taking a pile that was fed.
                self.trajectories.append(
                    Trajectory("unpaired", [drawing, _step(hand, choice)], None)
                )
            hand = self._after(hand, choices.moves(choice))
        return Trajectory("rollout", steps, lead(hand.sheet().scores, own))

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
        # shown at the cut, leaves every later turn the cards that it has in the rollouts.
        if isinstance(moves[0], Take) and len(stock := hand.stock) > 2:
            hand = replace(hand, stock=(*stock[1:-1], stock[0], stock[-1]))
        return hand

    def _shuffle(self, cards: Cards, _count: int) -> Cards:
        return tuple(self.rng.sample(cards, len(cards)))


def _packed(features: Sequence[Sequence[int]]) -> bytes:
    """A byte each, after a 1 for the bias."""
    return bytes([1, *(min(number, 255) for number in chain(*features))])


def _step(hand: Hand, choice: Choice) -> ChoiceMade:
    board = hand.board
    ahead = lead([seat.laid for seat in board.seats], board.to_play) + choice.sure
    return ChoiceMade((board.turn, board.drawn), choice.moment, _packed(choice.features), ahead)


def _as_if_closing(hand: Hand, choices: Choices) -> Trajectory:
    """What the others would be caught with, which any turn shows as well as a real close."""
    seat = hand.board.to_play
    caught = [0 if i == seat else -points(cards) for i, cards in enumerate(hand.held)]
    step = ChoiceMade((hand.board.turn, True), "closing", _packed([choices.features.scene()]), 0)
    return Trajectory("unpaired", [step], lead(caught, seat))


def _rules(rng: Random) -> Rules:
    chosen: dict[str, int | str] = {}
    if rng.random() < HOUSE_RULES:
        # One rule at a time: every set of rules has its own tables of melds to build.
        name = rng.choice([name for name in CHOICES if name != "target"])
        chosen[name] = rng.choice(CHOICES[name][1:])
    elif rng.random() < TACTICAL:
        chosen["sets"] = STYLES["tactical"]
    return msgspec.convert(chosen, Rules)


def play_deal(networks: Networks, seed: str, drill: bool) -> list[Trajectory]:
    """One deal, at a table that follows from the seed."""
    rng = Random(seed)
    rules, players = _rules(rng), 3 if rng.random() < THREE_PLAYERS else 4
    rival = rng.choices(list(RIVALS), list(RIVALS.values()))[0]
    levels: list[Level] = [rival if side_of(seat, players) else "hard" for seat in range(players)]
    sides = range(count_sides(players))
    totals = tuple(rules.big_opening_from * (rng.random() < BIG_OPENING) for _ in sides)
    deck = tuple(rng.sample(rules.pack, len(rules.pack)))
    match = Match(rules, players, rng.randrange(players), totals)
    hand = match.deal(deck, rng.randrange(1, len(deck)))
    game = SelfPlay(levels, networks, rng)
    if rng.random() < RANDOM_START:
        hand = game.random_turns(hand, rng.randint(1, 12))
    game.play(hand, ROLLOUTS, drill)
    return game.trajectories


def ranked(found: list[Choice]) -> list[Choice]:
    return sorted(found, key=attrgetter("gain"), reverse=True)


def alternative(found: list[Choice], rng: Random) -> Choice:
    """Any choice but the best: mostly a near rival, sometimes a blunder."""
    top, *others = ranked(found)
    if rng.random() < BLUNDERS:
        wasteful = list(filter(_wasteful, others))
        return rng.choice(wasteful if wasteful and rng.random() < 0.6 else others)
    # Small variations are many, and would crowd out the one question of each kind: to take or
    # to draw, to close or to play on, and which card to throw.
    unlike = [choice for choice in others if _kind(choice) != _kind(top)]
    thrown = [choice for choice in others if choice.laying == top.laying]
    if unlike and rng.random() < 0.6:
        others = unlike
    elif thrown and rng.random() < 0.4:
        others = thrown
    nearness = [NEAR * NEAR / (NEAR * NEAR + (gap := top.gain - c.gain) * gap) for c in others]
    return rng.choices(others, [near * near for near in nearness])[0]


def red_three_alternative(found: list[Choice]) -> Choice | None:
    """The best way to end the turn that lays more red threes than the very best, or fewer."""
    top = best(found)
    others = [choice for choice in found if (choice.laying.hand ^ top.laying.hand) & REDS]
    return best(others) if others and top.moment != "drawing" else None


def _wasteful(choice: Choice) -> bool:
    return choice.discard is not None and (choice.discard == JOKER or is_red_three(choice.discard))


def _kind(choice: Choice) -> tuple[str, bool]:
    return choice.moment, choice.moment == "drawing" and choice.sure > 0
