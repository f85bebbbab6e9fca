"""Computer players at one table, on deals that follow from a seed."""

from collections.abc import Callable, Sequence
from random import Random

from bot.rhum.cards import Cards
from bot.rhum.hand import Hand
from bot.rhum.match import Match
from bot.rhum.moves import Moves
from bot.rhum.rules import Rules
from bot.rhum.view import View

Player = Callable[[View], Moves]


def play_hand(match: Match, players: Sequence[Player], seed: str) -> Hand:
    """The match's next hand, played to its end. The players have no say in the deal."""
    rng = Random(seed)

    def shuffle(cards: Cards, _count: int = 0) -> Cards:
        return tuple(rng.sample(cards, len(cards)))

    deck = shuffle(match.rules.pack)
    hand = match.deal(deck, rng.randrange(1, len(deck)))
    while not hand.board.over:
        for move in players[hand.board.to_play](hand.view()):
            hand = hand.play(move, shuffle)
    return hand


def play_match(rules: Rules, players: Sequence[Player], seed: str) -> Match:
    match = Match.new(rules, len(players), Random(seed).randrange(len(players)))
    while match.winner is None:
        match = match.scored(play_hand(match, players, f"{seed}/{len(match.hands)}").sheet())
    return match
