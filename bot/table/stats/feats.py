"""Feats, worked out from a table's records. Only what a person played themselves counts."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from bot.rhum.cards import is_red_three, is_wild
from bot.rhum.rules import CLOSE_IN_HAND_BONUS
from bot.rhum.view import Board, side_of
from bot.table.people import Key
from bot.table.replays import states_of
from bot.table.state import Earned, Feat, FinishedHand, Table
from bot.table.stats.credit import Credit

RED_THREES, BIG_HAND, BIG_PILE, LONG_RUN = 4, 500, 10, 8
FAR_BEHIND, HANDS_OF_A_SWEEP, LONG_STREAK = 500, 3, 7


def earned(table: Table, hands: Sequence[FinishedHand], since: int = 1) -> list[Earned]:
    """The feats of a table's hands from number `since` on, and those of its result."""
    if not (table.is_match or table.daily):  # in any other, the player was shown the way
        return []
    found = [*_of_result(table, hands)]
    for number, hand in enumerate(hands[since - 1 :], since):
        states = states_of(table, number, hand)
        for seat, who in enumerate(hand.who if states else ()):
            if who > 0:
                found += (Earned(Key(who), feat) for feat in _of_seat(hand, states[-1].board, seat))
    return list(dict.fromkeys(found))


def _of_seat(hand: FinishedHand, board: Board, seat: int) -> Iterator[Feat]:
    sat_on = hand.sat_on[seat] if hand.sat_on else 0
    moves = [played for played in board.log if played.seat == seat]
    own = [p for p in moves if p.turn >= sat_on and p.turn not in hand.computers_turns]
    turns = {played.turn for played in own}
    laid = [
        card
        for meld in board.melds
        for card, turn in zip(meld.cards, meld.laid_on, strict=True)
        if turn in turns
    ]
    closed = hand.sheet.closer == seat and board.turn in turns
    runs = (meld for meld in board.melds if meld.start is not None)
    done: dict[Feat, bool] = {
        "close_in_hand": closed and hand.sheet.bonus == CLOSE_IN_HAND_BONUS,
        "close_without_wilds": closed and own == moves and not any(map(is_wild, laid)),
        "red_threes": sum(map(is_red_three, laid)) == RED_THREES,
        "big_hand": own == moves and hand.sheet.scores[seat] >= BIG_HAND,
        "big_pile": any(len(played.pile) >= BIG_PILE for played in own),
        "long_run": any(sum(turn in turns for turn in run.laid_on) >= LONG_RUN for run in runs),
    }
    return (feat for feat in done if done[feat])


def _of_result(table: Table, hands: Sequence[FinishedHand]) -> Iterator[Earned]:
    if daily := table.daily:
        if daily.result and daily.result.lead > daily.hard.lead:
            yield Earned(table.home, "daily_above_hard")
        if daily.streak >= LONG_STREAK:
            yield Earned(table.home, "daily_streak")
        return
    match = table.the_match()
    if (winner := match.winner) is None:
        return

    def lead(points: Sequence[int]) -> int:
        return points[winner] - max(p for side, p in enumerate(points) if side != winner)

    running = zip(*map(accumulate, zip(*match.hands, strict=True)), strict=True)
    won = [side_of(seat, match.players) == winner for seat in range(match.players)]
    rivals = [seat for seat, wins in zip(table.seats, won, strict=True) if not wins]
    done: dict[Feat, bool] = {
        "win": True,
        "win_against_hard": all(not seat.sitters and seat.level == "hard" for seat in rivals),
        "comeback": min(map(lead, running)) <= -FAR_BEHIND,
        "sweep": len(match.hands) >= HANDS_OF_A_SWEEP and min(map(lead, match.hands)) > 0,
    }
    parts = Credit(table, hands).parts
    for seat, wins in zip(table.seats, won, strict=True):
        for person in seat.sitters if wins else ():
            if parts.get(person) == "played":
                yield from (Earned(person, feat) for feat in done if done[feat])
