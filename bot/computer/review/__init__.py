"""The review of a finished hand: where a seat lost points, judged by what it could see."""

from bot.computer.review.findings import BestMove, Deal, Mistake, Review
from bot.computer.review.whole_hand import MOMENTS, review

__all__ = ["MOMENTS", "BestMove", "Deal", "Mistake", "Review", "review"]
