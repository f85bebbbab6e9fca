"""Victory points: the gap between a round's two sides decides how they split 20."""

from bisect import bisect_left

AT_STAKE = 20
# By the hands in a round: the largest gap for 10-10, for 11-9, and so on to 19-1.
# `scripts/victory_points.py` prints these.
GAPS = {
    1: (20, 50, 100, 140, 180, 220, 270, 320, 400, 520),
    2: (20, 70, 120, 180, 240, 300, 360, 450, 560, 720),
    3: (40, 100, 150, 220, 280, 360, 440, 540, 680, 860),
    4: (40, 100, 180, 260, 340, 440, 530, 640, 790, 980),
}


def victory_points(lead: int, hands: int) -> int:
    """A side's share. Its `lead` is below zero if it lost."""
    steps = bisect_left(GAPS[hands], abs(lead))
    return AT_STAKE // 2 + (steps if lead > 0 else -steps)
