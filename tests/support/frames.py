"""Whole matches without a bot around them, and the frames that the live table is sent of them."""

from random import Random

from bot.computer.levels import plan
from bot.rhum import Rules
from bot.screens.live_table.frame import frame, public_part
from bot.structs import replace
from bot.table import actions, hands
from bot.table.step import Step
from bot.table.views import explained_view, public_view, view_for
from tests.support.tables import act, audience, lobby

WATCHER = 6


class Played:
    """A match to 1000 that goes on one plan at a time. Every seat plays as `level` would."""

    def __init__(self, seed, people=4, level="easy"):
        self.rng, self.level, self.stored, self.hands = Random(seed), level, [], []
        self.table = lobby(people, rules=Rules(target=1000))
        for _ in range(4 - people):
            self.table = act(self.table, actions.AddComputer(1))
            self.table = act(self.table, actions.SetComputer(1, self.table.who[-1], level))
        self.table = replace(self.table, queue=(WATCHER,))

    def __iter__(self):
        """The table in the lobby, and after each change."""
        yield self.table
        self.table = act(self.table, actions.Start(1))
        while self.table.playing:
            yield self.table
            self.advance()
        yield self.table

    def advance(self):
        table = self.table
        step = Step(table, 0, self.rng, at_page=table.people)
        if table.interval:
            hands.end_interval(step)
        elif table.hand is None:
            hands.shuffle(step)  # so that the seed decides the first pack too
            hands.cut(step, self.rng.randrange(1, 100))
        else:
            if table.computer_to_act:
                step.set(computers_turns=(*table.computers_turns, table.hand.board.turn))
            hands.play(step, plan(self.level, table.hand.view()))
        self.table = step.table
        if step.finished:
            self.stored.append(step.finished)
            self.hands.append(explained_view(self.table, len(self.stored), step.finished))

    def frame(self, reader, table=None, language="en"):
        table = table or self.table
        last = self.hands[-1] if self.hands and not (table.hand or table.unfinished) else None
        public = public_part(public_view(table), last, audience(language), self.hands)
        return frame(view_for(table, reader, True), last, "suit", audience(language), public)
