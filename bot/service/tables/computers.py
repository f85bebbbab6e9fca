"""Computer turns: thought out away from the table, then submitted like anyone's action."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from bot.computer.levels import plan
from bot.rhum.moves import Moves
from bot.service.clock import Clock
from bot.service.people.profiles import Profiles
from bot.service.tables.presence import Presence
from bot.service.tables.tables import Tables
from bot.table import lesson
from bot.table.actions import ComputerActs
from bot.table.feedback import Refused, Say
from bot.table.people import BOT, Person
from bot.table.state import Table

# Seconds before a turn, in which people can read the last one; and before a cut.
TURN_PAUSE, CUT_PAUSE = 3, 1
# The live table shows a turn step by step, so there its pause is split around the draw.
BEFORE_DRAW, AFTER_DRAW = 1.8, 1.2
# What the live table takes to show the draw for the dealer; and the cut with the deal.
DEALER_DRAW, DEAL = 3, 4
CALM = 2  # times as long
OVERRUN = 5.0
log = logging.getLogger(__name__)


class Computers:
    def __init__(
        self, tables: Tables, profiles: Profiles, presence: Presence, clock: Clock, paced: bool
    ) -> None:
        self._profiles, self._presence = profiles, presence
        self._tables, self._clock, self._paced = tables, clock, paced
        # More threads would think no faster, and would take more time from the event loop.
        self._thinker = ThreadPoolExecutor(1, "computer")

    def close(self) -> None:
        self._thinker.shutdown(wait=False, cancel_futures=True)

    async def act(self, table: Table) -> None:
        hand = table.hand
        if self._paced and not table.overtime and (pause := await self._pause(table)):
            await self._clock.sleep(pause)
        moves = await self._think(table) if hand else ()
        action = ComputerActs(BOT, table.turn, len(hand.board.log) if hand else 0, moves)
        try:
            await self._tables.act(table.id, action)
        except Refused as refusal:
            if refusal.say is not Say.OUT_OF_DATE:
                raise

    async def _pause(self, table: Table) -> float:
        board = table.hand.board if table.hand else None
        if not self._presence.at_page(table.id):
            return CUT_PAUSE if board is None else 0 if board.drawn else TURN_PAUSE
        pause: float
        if board is None:
            pause = DEALER_DRAW if table.dealer_draw else CUT_PAUSE
        else:
            pause = AFTER_DRAW if board.drawn else BEFORE_DRAW + (0 if board.log else DEAL)
        # One person's calmer pace must not slow down another's game.
        alone = await self._profiles.get(table.players[0]) if table.solitary else None
        return pause * CALM if isinstance(alone, Person) and alone.calm else pause

    async def _think(self, table: Table) -> Moves:
        if table.kind.guided:
            return lesson.next_moves(table)
        view, level = table.the_hand().view(), table.seats[table.to_act].level
        try:
            async with asyncio.timeout(OVERRUN):
                loop = asyncio.get_running_loop()
                moves = await loop.run_in_executor(self._thinker, plan, level, view, table.turn)
            if not moves or not view.allows(moves):
                raise ValueError("its plan is not legal")
        except Exception:
            log.exception("table %s: the %s computer failed, so easy moves", table.id, level)
            return await asyncio.to_thread(plan, "easy", view)
        return moves
