"""Any action, by anyone, at any time: the table can always be moved on or ended."""

from contextlib import suppress
from random import Random

import msgspec
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.chat.outbound.fingerprints import chats_of, fingerprint
from bot.computer.levels import plan
from bot.screens.chat.live import live_screen
from bot.screens.wording.phrases import feedback_text
from bot.table import actions, hands, votes
from bot.table.apply import apply
from bot.table.feedback import Refused
from bot.table.people import BOT, CLOCKS, DAY, WEEK
from bot.table.state import Table
from bot.table.step import Step
from bot.table.turn.offers import Turn
from bot.table.views import view_for
from tests.support.evenings import round_table
from tests.support.games import every_card
from tests.support.tables import act, audience, days_deal, lobby, try_at

anyone = st.integers(1, 6)
ONLOOKER = 7
AT_PAGE = (1, 3, 5)


def computer_move(table):
    if table.hand is None:
        return actions.ComputerActs(BOT, table.turn, 0)
    return actions.ComputerActs(
        BOT, table.turn, len(table.hand.board.log), plan("easy", table.hand.view())
    )


def can_sit(table, person, now):
    with suppress(Refused):
        return person in act(table, actions.Join(person), now).present
    return False


def ended_by(table, people, now):
    table = act(table, actions.Propose(people[0], "end"), now)
    ballot = next(ballot for ballot in table.ballots if ballot.motion == "end")
    for person in people:
        if table.phase != "over":
            table = act(table, actions.Vote(person, ballot.id, True), now)
    return table.phase == "over"


class AnyTable(RuleBasedStateMachine):
    @initialize(
        people=st.integers(1, 4),
        clock=st.sampled_from(list(CLOCKS)),
        deal=st.integers(0, 5),
        circle=st.booleans(),
    )
    def begin(self, people, clock, deal, circle):
        self.table, self.now, self.seen = lobby(people, circle, clock=clock), 0, {}
        if deal and people < 3:
            two = "head_to_head" if deal % 2 else "together" if people == 2 else None
            self.do(actions.Start(1, fill=not two, two=two))
        elif deal:
            self.do(actions.Start(1))

    def do(self, action, admin=False):
        if action.by in self.table.forgotten:
            return  # they would come back under another key
        try:
            rng = Random(self.table.version)
            step = apply(self.table, action, self.now, rng, admin, True, at_page=AT_PAGE)
        except Refused as refusal:
            reason = feedback_text(refusal.feedback, audience().translator)
        else:
            self.table, told = step.table, [(n.to, n.event) for n in step.notifications]
            assert all(told.count(notice) == 1 for notice in told)  # some cannot be hashed
            assert not self.table.circle or self.table.home not in dict(told)
            return
        assert "{" not in reason

    @rule(who=anyone, seat=st.none() | st.integers(0, 4))
    def join(self, who, seat):
        self.do(actions.Join(who, seat))

    @rule(who=anyone, why=st.sampled_from(["left", "left_group", "blocked", "forgotten", None]))
    def leave(self, who, why):
        self.do(actions.Leave(who, why) if why else actions.Kick(ONLOOKER, who))

    @rule(who=anyone, other=st.integers(-4, 6), kind=st.integers(0, 6))
    def arrange(self, who, other, kind):
        lobby_actions = (
            actions.AddComputer(who),
            actions.SetComputer(who, other, None),
            actions.Partner(who, other),
            actions.Start(who),
            actions.Start(who, fill=True),
            actions.Start(who, two="head_to_head"),
            actions.Start(who, two="together"),
        )
        self.do(lobby_actions[kind])

    @rule(who=anyone, paused=st.booleans(), admin=st.booleans())
    def pause(self, who, paused, admin):
        self.do(actions.Pause(who, paused), admin)

    @rule(
        who=anyone,
        motion=st.sampled_from(["end", "skip", "clock"]),
        clock=st.sampled_from(list(CLOCKS)),
    )
    def propose(self, who, motion, clock):
        self.do(
            actions.Propose(who, motion, {"end": 0, "skip": self.table.turn}.get(motion, clock))
        )

    @precondition(lambda self: self.table.ballots)
    @rule(who=anyone, aye=st.booleans())
    def vote(self, who, aye):
        self.do(actions.Vote(who, self.table.ballots[-1].id, aye))

    @precondition(lambda self: self.table.playing)
    @rule(rng=st.randoms(use_true_random=False), stranger=st.none() | anyone)
    def tap_a_few_times(self, rng, stranger):
        for _ in range(6):
            table = self.table
            if not table.playing:
                return
            who = stranger or table.who[table.to_act]
            if table.computer_to_act:
                self.do(computer_move(table))
            elif table.interval:
                self.do(actions.NextHand(stranger or (*table.present, ONLOOKER)[0], table.turn))
            elif table.hand is None:
                self.do(actions.Cut(who, table.turn, 52))
            elif (turn := Turn(table)).picking and turn.cards and not turn.draft.picked:
                self.do(actions.Pick(who, table.turn, rng.choice(turn.cards)))
            else:
                offer = rng.choice(turn.offers())
                self.do(actions.Press(who, table.turn, table.draft.revision, offer.name))

    @precondition(lambda self: self.table.hand and not self.table.held)
    @rule()
    def the_hand_is_played_out(self):
        step = Step(self.table, self.now, Random(0), paced=True)
        while step.table.hand:
            hands.play(step, plan("easy", step.table.hand.view()))
        self.table = step.table

    @rule(seconds=st.sampled_from([30, 130, 300, 3500, DAY]))
    def time_passes(self, seconds):
        self.now += seconds
        self.do(actions.Tick(BOT))

    @invariant()
    def someone_can_move_it_on(self):
        table, now = self.table, self.now
        assert set(table.unready) <= set(table.present if table.interval else ())
        if not table.playing or table.held:
            return
        if table.computer_to_act:
            assert act(table, computer_move(table), now).hand != table.hand or table.hand is None
        elif table.awaits_next_hand:
            assert not act(table, actions.NextHand(table.present[0], table.turn), now).interval
        elif table.interval:
            assert not act(table, actions.Tick(BOT), max(now, table.deadline)).interval
        elif table.deadline is not None:
            late = act(table, actions.Tick(BOT), max(now, table.deadline))
            assert late.covered or late.turn > table.turn
        else:
            assert Turn(table).offers()
            # Any one of the others is enough, unless someone has answered No.
            for person in votes.voters(table, "skip")[:1]:
                table = act(table, actions.Propose(person, "skip", table.turn), now + 120)
                if not table.covered and not any(ballot.noes for ballot in table.ballots):
                    assert act(table, actions.Tick(BOT), max(now + 120, table.due)).covered

    @invariant()
    def a_held_table_can_be_taken_up_again(self):
        table = self.table
        assert not (table.held and (table.runs_out is not None or table.computer_to_act))
        for seat in table.seats if table.held else ():
            if seat.person and seat.person not in (*table.banned, *table.forgotten):
                back = table if seat.attended else act(table, actions.Join(seat.person), self.now)
                back = (
                    act(back, actions.Pause(seat.person, False), self.now) if back.paused else back
                )
                assert not back.held

    @invariant()
    def someone_can_end_it(self):
        table = self.table
        if table.phase != "over":
            assert ended_by(table, [ONLOOKER], self.now + WEEK)
            electors = votes.voters(table, "end")
            assert not electors or ended_by(table, electors, self.now)

    @invariant()
    def someone_can_still_sit_at_it(self):
        table = self.table
        if table.playing and not table.present:
            people = {*table.people, ONLOOKER} - {*table.forgotten}
            assert any(can_sit(table, person, self.now) for person in people)

    @invariant()
    def every_vote_is_undecided_and_closes_by_itself(self):
        table = self.table
        for ballot in table.ballots:
            assert votes.ayes(table, ballot) < votes.majority(table, ballot.motion)
            assert table.due <= table.lapses(ballot)
        if table.ballots and not table.computer_to_act:
            assert not act(table, actions.Tick(BOT), self.now + WEEK).ballots

    @invariant()
    def whoever_waits_has_no_seat_and_can_stop(self):
        table = self.table
        assert not {*table.queue} & {*table.people, *table.banned, *table.forgotten}
        assert not (table.phase == "lobby" and table.queue and table.seats_on_offer)
        for person in table.queue if table.phase != "over" else ():
            assert person not in act(table, actions.Leave(person), self.now).queue

    @invariant()
    def nobody_sees_two_hands(self):
        for index, seat in enumerate(self.table.seats if self.table.match else ()):
            assert seat.person is None or self.seen.setdefault(seat.person, index) == index

    @invariant()
    def it_can_be_stored_and_shown(self):
        table = self.table
        assert msgspec.json.decode(msgspec.json.encode(table), type=Table) == table
        assert table.hand is None or every_card(table.hand) == table.options.rules.pack
        for chat in chats_of(table):
            if fingerprint(table, chat):
                assert live_screen(view_for(table, chat), "suit", audience()).text


class AnyRoundTable(AnyTable):
    """One of an evening's tables. It is never held, and only its evening ends it."""

    @initialize(people=st.integers(1, 4))
    def begin(self, people):
        self.table, self.now, self.seen = round_table(people), 0, {}

    @rule()
    def time_is_called(self):
        self.do(actions.CallTime(BOT))

    @invariant()
    def someone_can_end_it(self):
        table = self.table
        assert not any((table.held, table.ballots, table.queue, table.awaits_next_hand))
        if table.playing:
            late = table if table.overtime else act(table, actions.CallTime(BOT), self.now)
            assert late.computer_to_act
            assert act(table, actions.Close(BOT), self.now).phase == "over"

    @invariant()
    def someone_can_still_sit_at_it(self):
        assert not (self.table.playing and can_sit(self.table, ONLOOKER, self.now))


TestAnyRoundTable = AnyRoundTable.TestCase
TestAnyRoundTable.settings = settings(max_examples=12, stateful_step_count=30)
TestAnyTable = AnyTable.TestCase
TestAnyTable.settings = settings(max_examples=80, stateful_step_count=40)


class AnyTry(AnyTable):
    """The day's deal. It is one person's alone, and lapses if they leave it."""

    @initialize()
    def begin(self):
        self.table, self.now, self.seen = try_at(days_deal()), 0, {}

    @invariant()
    def a_held_table_can_be_taken_up_again(self):
        table = self.table
        if table.held and not table.banned:
            back = table if table.present else act(table, actions.Join(1), self.now)
            assert not (act(back, actions.Pause(1, False), self.now) if back.paused else back).held

    @invariant()
    def someone_can_still_sit_at_it(self):
        assert not any(can_sit(self.table, person, self.now) for person in (2, ONLOOKER))

    @invariant()
    def every_vote_is_undecided_and_closes_by_itself(self):
        assert all(self.table.due <= self.table.lapses(ballot) for ballot in self.table.ballots)

    @invariant()
    def it_lapses_and_no_turn_is_played_for_its_player(self):
        table = self.table
        assert (table.covered, table.deadline) == (False, None)
        if table.playing and not table.computer_to_act:
            assert act(table, actions.Tick(BOT), max(self.now, 2 * DAY)).disposable


TestAnyTry = AnyTry.TestCase
TestAnyTry.settings = settings(max_examples=25, stateful_step_count=20)
