"""The table, the race to the target, the winners and a review's cards, as PNG.

The table and the race hold names and numbers and no words, so one upload serves every
language. Drawing is deterministic and may be done from any thread.
"""

from bot.screens.pictures.card_rows import draw_rows
from bot.screens.pictures.layout import TALLEST, Scene
from bot.screens.pictures.names import as_drawn, sentence
from bot.screens.pictures.podium import Medallist, draw_podium
from bot.screens.pictures.race import draw_race
from bot.screens.pictures.table import draw_table
from bot.screens.pictures.winners import Player, Result, draw_winners

__all__ = [
    "TALLEST",
    "Medallist",
    "Player",
    "Result",
    "Scene",
    "as_drawn",
    "draw_podium",
    "draw_race",
    "draw_rows",
    "draw_table",
    "draw_winners",
    "sentence",
]
