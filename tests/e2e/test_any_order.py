"""Anything that people can do, in any order, through the real bot, in a group and in a circle.

Each step is followed by `Checks`, and by `Promises` for those who wait.

To hunt further: `WALKS=0:500 STEPS=300 pytest tests/e2e/test_any_order.py`.
"""

import logging
import os
import re
from collections import Counter

import pytest

from bot.screens.chat import callback_data as taps
from bot.table.feedback import Refused
from bot.table.people import DAY, MINUTE
from tests.support.marks import long_after_first
from tests.support.thumb import next_tap, turn_message
from tests.support.verdicts import taps_on
from tests.support.wander import Wander

SEEDS = range(*map(int, os.environ.get("WALKS", "0:2").split(":")))
STEPS = int(os.environ.get("STEPS", "100"))

_REMINDER = re.compile("⏱ .*(left for your turn|per il tuo turno)")
_SKIP_WARNING = re.compile("to skip your turn|saltare il tuo turno")
# A message with one of these is the live message of a lobby, of a match, or of one seat.
_LOBBY, _MATCH, _EVENING = (taps.DealSeenTap,), (taps.MyHandTap,), (taps.LeaveTap,)
_SEAT = (
    taps.RefreshTap,
    taps.SortTap,
    taps.CutTap,
    taps.CardTap,
    taps.OfferTap,
    taps.BackTap,
    taps.NextHandTap,
)
_QUESTIONS = (taps.VoteTap, taps.KickTap, taps.JoinTap, taps.ProposeTap)


class Checks:
    def __init__(self, walk, caplog):
        self.walk, self.club, self.caplog = walk, walk.club, caplog
        self._calls = 0
        self._seated, self._banned, self._tries = set(), set(), {}

    async def all(self):
        self.nothing_went_wrong()
        await self.only_those_who_may_sit()
        await self.nobody_has_a_second_try()
        for chat in self.walk.chats:
            profile = await self.club.service.profiles.find(chat.id)
            key, messages = profile and profile.key, self.walk.messages(chat)
            await self.no_button_outlives_its_moment(key, messages)
            await self.one_message_for_each_thing(chat, key, messages)
            self.nobody_forgotten_is_named(messages)

    def nothing_went_wrong(self):
        assert not [r for r in self.caplog.get_records("call") if r.levelno >= logging.ERROR]
        calls, self._calls = self.club.tg.calls[self._calls :], len(self.club.tg.calls)
        for call in (call for call in calls if call.status >= 400):
            # The bot keeps neither a message's text nor its date, so it learns these by trying.
            if "message is not modified" in call.description:
                continue
            # Nor does it keep track of those whom it has turned away, or know who is in a group.
            asked = call.chat_id in self.walk.promises.have_asked
            if call.status == 403 and (asked or call.method == "getChatMember"):
                continue
            assert "can't be deleted" in call.description, call
            chat = self.club.tg.state.chats[call.chat_id]
            assert any(call.time - message.date >= 2 * DAY for message in chat.bot_messages), call

    async def _table(self, table_id):
        try:
            table = await self.club.service.tables.get(table_id)
        except Refused:
            return None
        return None if table.phase == "over" else table

    async def only_those_who_may_sit(self):
        service, walk = self.club.service, self.walk
        if (table := await walk.table()) is None or table.phase == "over":
            return
        await self._only_those_who_may_sit_at(table)
        open_ones = (
            [seating.table for seating in table.evening.open_tables] if table.evening else []
        )
        for other in await service.tables.readable(open_ones):
            assert {*other.present} <= {*table.queue}, "someone who has left the evening plays on"
            await self._only_those_who_may_sit_at(other)

    async def _only_those_who_may_sit_at(self, table):
        service, walk = self.club.service, self.walk
        self._banned |= {(table.id, person) for person in table.banned}
        for person in table.participants:
            profile = await service.profiles.get(person)
            assert profile, "someone who was forgotten holds a seat"
            user = self.club.tg.state.users[profile.chat_id]
            assert (table.id, person) not in self._banned, f"{user.name} was removed"
            assert user not in walk.seen_leaving, f"{user.name} is not in the group"
            assert walk.group or user in await walk.members(), f"{user.name} is not in the circle"
            assert user not in walk.barred, f"{user.name} is blocked"
            assert person not in table.present or not user.chat.blocked, (
                f"{user.name} has blocked the bot"
            )

    async def nobody_has_a_second_try(self):
        """By person and not by key, which /forgetme changes."""
        tables = self.club.service.tables
        for user, key in (await self.walk.keys()).items():
            for table in (*await tables.of(key), *await tables.of(key, playing=False)):
                if daily := table.daily:
                    first = self._tries.setdefault((user, daily.home, daily.day), table.id)
                    assert table.id == first, f"{user.name} has had a second try"

    async def no_button_outlives_its_moment(self, key, messages):
        for message in messages:
            for tap in taps_on(message):
                if isinstance(
                    tap,
                    taps.RematchTap
                    | taps.ScoreTap
                    | taps.SheetTap
                    | taps.ChartTap
                    | taps.ExportTap
                    | taps.HistoryTap
                    | taps.ReviewTap
                    | taps.StepTap
                    | taps.RerunAnywayTap
                    | taps.RetryTap
                    | taps.RerunTap,
                ):
                    continue  # these look back
                table = await self._table(tap.table)
                holds = table and _holds(tap, table, key)
                assert holds, f"{tap} is still on {message!r}"

    async def one_message_for_each_thing(self, chat, key, messages):
        tables, private = self.club.service.tables, chat is not self.walk.group
        own = [] if key is None else await (tables.of if private else tables.newest)(key)
        wanted, shown = Counter(), Counter()
        for table in (table for table in own if table.phase != "over"):
            seated = key in table.people and key not in (*table.banned, *table.removed)
            gone = (await self.club.service.profiles.get(table.home)).excludes(key)
            if gone and table.circle and not table.round:
                seated = False  # their message has no button: only the circle's link leads back
            at_home = key == table.home or (table.circle and key in table.participants)
            wanted["live", table.id] = int(at_home or (table.playing and seated))
            for ballot in table.ballots:
                wanted["vote", table.id, ballot.id] = int(key == table.home)
                wanted["warning"] += ballot.motion == "skip" and table.person_to_play == key
            wanted["reminder"] += table.reminded and table.person_to_play == key
        for message in messages:
            if live := taps_on(message, _LOBBY + _MATCH + _EVENING + _SEAT * private):
                shown["live", live[0].table] += 1
            elif votes := taps_on(message, taps.VoteTap):
                shown[box := ("vote", votes[0].table, votes[0].ballot)] += 1
                # In a circle it goes to the asker too, and stays with a voter who has left.
                wanted[box] |= (await tables.get(votes[0].table)).kind.chatless
            if self.club.clock.now() - message.date < 2 * DAY:  # or no bot could delete it
                shown["reminder"] += bool(_REMINDER.match(message.text))
                shown["warning"] += bool(_SKIP_WARNING.search(message.text))
        assert not shown - wanted, f"{shown - wanted} too many among {messages[-3:]}"
        # What was asked while the bot could not write is not asked again.
        missing = [thing for thing in wanted - shown if thing[0] == "live"]
        assert not missing, f"missing in {chat!r}: {missing}"

    def nobody_forgotten_is_named(self, messages):
        for message in messages:
            if self.walk.erased_names and taps_on(
                message, _LOBBY + _MATCH + _EVENING + _SEAT + _QUESTIONS
            ):
                shown = " ".join((message.text, *message.labels))
                assert not [name for name in self.walk.erased_names if name in shown], message


def _holds(tap, table, chat):
    """Whether the table is still as it must be for this button, in this chat."""
    match tap:
        case taps.VoteTap():
            return tap.ballot in [ballot.id for ballot in table.ballots]
        case taps.ResumeTap():
            return table.paused and (chat == table.home or table.holds_seat(chat))
        case taps.KickTap() if table.evening:
            return tap.person in table.queue
        case taps.KickTap():
            return tap.person in table.people and tap.person not in table.banned
        case taps.JoinTap() if table.playing:
            return tap.seat in (None, *table.seats_on_offer)  # with none on offer, it queues
        case taps.StopWaitingTap():
            return chat in table.queue
        case taps.BackTap():
            gone = {*table.forgotten, *table.banned, *table.present}
            return any(p not in gone and chat in (p, table.home) for p in table.people)
        case taps.CommandTap():
            return table.has(chat) or (table.kind.chatless and tap.command != "leave")
        case taps.AtTableTap():
            return table.person_to_act == chat
        case taps.CutTap() | taps.CardTap() | taps.OfferTap():
            return (table.person_to_act, table.turn) == (chat, tap.turn)
        case taps.AnyCommandTap(name="together"):
            return table.two_to_choose
        case taps.DealSeenTap():
            return table.phase == "lobby"
    return True


async def user_of(club, person):
    return club.tg.state.users[(await club.service.profiles.get(person)).chat_id]


async def play_on(walk):
    """With nothing but what the chats offer, a turn is played."""
    club, guest = walk.club, await walk.club.person("Zeno")
    walk.people.append(guest)
    await walk.bring_back(guest)
    for user in walk.people:
        welcome = await walk.send(user, user.chat, "/help")
        await club.wait(1)
        await club.forge(user, welcome, taps.SetTap("language", "en").data)
    while (table := await walk.table()) and table.evening and table.phase != "over":
        await club.wait(10 * MINUTE)  # it ends by itself, or becomes a lobby
    if table is None or table.phase == "over":
        await walk.new_game(guest)
    for user in await walk.speakers():
        if not (await walk.table()).present:
            reply = await walk.say(user, "/join")
            if reply and any(tap.seat is not None for tap in taps_on(reply, taps.JoinTap)):
                await walk.press(user, reply, reply.buttons[0])
    table = await walk.table()
    assert table.present, "nobody can sit down"
    player = await user_of(club, table.present[0])
    if table.phase == "lobby":
        lobby = walk.home.chat(player).find(
            lambda m: any(t.table == table.id for t in taps_on(m, _LOBBY))
        )
        deal = next(b for b in lobby.buttons if isinstance(taps.read_tap(b.data), _LOBBY))
        await walk.press(player, lobby, deal)
        await walk.choose_whom_to_play(player)
    await walk.say(player, "/resume")
    turn = (await walk.table()).turn
    for _ in range(60):
        if (table := await walk.table()).turn > turn + 1 or table.phase == "over":
            return
        if person := table.present[0] if table.awaits_next_hand else table.person_to_act:
            user = await user_of(club, person)
            message = turn_message(user, walk.title)
            await walk.press(user, message, next_tap(message, walk.rng))
        else:
            await club.wait(2)
    raise AssertionError(f"the table does not go on: {player.chat.bot_messages[-2:]}")


async def end_it(walk):
    if (table := await walk.table()) and table.phase != "over":
        await walk.end()
        assert (await walk.table()).phase == "over"
    await walk.new_game(await walk.admin())
    assert (await walk.table()).phase == "lobby"


async def let_everyone_in(walk):
    club, owner = walk.club, walk.owner
    if club.settings.access != "open":
        await walk.door()
    for user in [user for user in walk.people if user in walk.barred]:
        card = await club.send(owner, owner.chat, f"/admin {user.id}")
        await walk.decide(card, user.id, "Unblock")
    if walk.group and not walk.group.has_bot:
        await walk.add_bot()
    for user in walk.people:
        await walk.bring_back(user)
    await walk.promises.the_door_is_answered()


@pytest.mark.parametrize("seed", long_after_first(SEEDS))
async def test_whatever_people_do_nothing_is_left_hanging(home, owner, caplog, seed):
    walk = await Wander.begin(home, owner, seed)
    checks = Checks(walk, caplog)
    try:
        for _ in range(STEPS):
            await walk.step()
            await checks.all()
        await let_everyone_in(walk)
        endings = (play_on, end_it) if seed % 2 else (end_it, play_on)
        for ending in endings if await walk.members() else ():  # an emptied circle is no more
            await checks.all()
            await ending(walk)
        await checks.all()
    except Exception as failure:
        failure.add_note("\n".join(["The last steps:", *walk.story[-20:]]))
        raise
