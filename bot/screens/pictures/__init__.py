"""The table and the race to the target, as PNG.

The pictures hold names and numbers but no words, so one upload serves every language.
Drawing is deterministic and may be done from any thread.
"""

from bot.screens.pictures.layout import Scene
from bot.screens.pictures.names import as_drawn
from bot.screens.pictures.race import draw_race
from bot.screens.pictures.table import draw_table

__all__ = ["Scene", "as_drawn", "draw_race", "draw_table"]
