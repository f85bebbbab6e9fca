"""Any action, by anyone, at any time: an evening always comes to its end."""

from random import Random

import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.chat.outbound.fingerprints import chats_of, fingerprint
from bot.screens.chat.live import live_screen
from bot.screens.chat.pages.evening import podium
from bot.screens.chat.screen import CAPTION_LIMIT, TEXT_LIMIT, length
from bot.screens.wording.phrases import feedback_text
from bot.table import actions
from bot.table.apply import apply
from bot.table.evening.state import MOST_ENTRANTS
from bot.table.feedback import Refused
from bot.table.people import BOT, HOUR
from bot.table.state import Table
from bot.table.views import view_for
from tests.support.evenings import sign_ups
from tests.support.tables import act, audience

anyone = st.integers(1, 26)
ADMIN = 50
LONG_NAMES = [f"{number} {'W' * 30}" for number in range(26)]


def what_the_service_does(table):
    """Its next action on an evening, and the earliest time for it."""
    if not (tables := table.evening.open_tables):
        return actions.Tick(BOT), table.deadline
    assert table.due == 0
    if table.evening.stopped:
        return actions.TablesClosed(BOT), 0
    return actions.Report(BOT, tables[0].table, (table.version * 37 % 900, 400)), 0


class AnyEvening(RuleBasedStateMachine):
    @initialize(
        people=st.sampled_from([1, 5, 6, 9, 24]), circle=st.booleans(), steps=st.integers(0, 20)
    )
    def begin(self, people, circle, steps):
        self.table, self.now = sign_ups(people, circle), 0
        for _ in range(steps):
            self.it_moves_on()

    @property
    def on(self):
        return self.table.evening and self.table.phase != "over"

    def do(self, action, admin=False):
        try:
            step = apply(self.table, action, self.now, Random(self.table.version), admin, True)
        except Refused as refusal:
            assert "{" not in feedback_text(refusal.feedback, audience().translator)  # noqa: PT017
        else:
            self.table = step.table
            assert not self.table.circle or self.table.home not in [
                n.to for n in step.notifications
            ]

    @rule(who=anyone, kind=st.integers(0, 10))
    def someone_acts(self, who, kind):
        choices = (
            *[actions.Join(who), actions.Leave(who)] * 2,
            actions.Kick(ADMIN, who),
            actions.Start(who),
            actions.SetStart(who, round(self.now) + 60 * who),
            actions.SetFormat(who, who),
            actions.Pause(who, True),
            actions.AddComputer(who),
            actions.GoBack(BOT),
        )
        self.do(choices[kind])

    @rule(who=anyone, aye=st.booleans(), admin=st.booleans())
    def someone_would_end_it(self, who, aye, admin):
        ballots = self.table.ballots
        vote = actions.Vote(who, ballots[-1].id, aye) if ballots else actions.Propose(who, "end")
        self.do(vote, admin)

    @rule()
    def it_moves_on(self):
        if self.on:
            action, earliest = what_the_service_does(self.table)
            self.now = max(self.now, earliest)
            self.do(action)

    @rule(seconds=st.sampled_from([30, 900, HOUR]))
    def time_passes(self, seconds):
        self.now += seconds
        self.do(actions.Tick(BOT))

    @invariant()
    def left_alone_it_ends_or_becomes_a_lobby(self):
        table, now = self.table, self.now
        for _ in range(60):
            if table.evening is None or table.phase == "over":
                return
            action, earliest = what_the_service_does(table)
            table = act(table, action, now := max(now, earliest))
        raise AssertionError("it goes on")

    @invariant()
    def nobody_sits_twice_or_stays_after_a_kick(self):
        table = self.table
        assert len(set(table.queue)) == len(table.queue) <= MOST_ENTRANTS
        assert not {*table.queue} & {*table.banned}
        for seatings in table.evening.seatings if table.evening else ():
            people = [who for seating in seatings for who in seating.who if who > 0]
            assert len(set(people)) == len(people)

    @invariant()
    def it_can_be_stored_and_shown(self):
        table, readers = self.table, audience(names=LONG_NAMES, pictures=True)
        assert msgspec.json.decode(msgspec.json.encode(table), type=Table) == table
        for chat in chats_of(table)[:2]:
            if fingerprint(table, chat):
                assert (
                    length(live_screen(view_for(table, chat), "suit", readers).text) <= TEXT_LIMIT
                )
        if table.evening and table.phase == "over":
            screen = podium(view_for(table, None), table.evening, readers)
            assert length(screen.text) <= CAPTION_LIMIT


TestAnyEvening = AnyEvening.TestCase
TestAnyEvening.settings = settings(max_examples=15, stateful_step_count=20)
