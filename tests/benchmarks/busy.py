"""Many tables on one token: four people each, a turn every 30 seconds, and the send limits on.

The clock is moved by hand, so the figures are of Telegram's limits and our use of them alone.
"""

from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.benchmarks.harness.database import filling
from tests.benchmarks.harness.positions import unfinished
from tests.benchmarks.harness.turns import EVERYONE, taps_of_turn
from tests.benchmarks.harness.venues import club_in
from tests.benchmarks.report import Row, percentile
from tests.support.club import open_club
from tests.support.thumb import turn_message

STEP = 0.1  # seconds
TURN_SECONDS = 30


class Party:
    """They tap only what they have been shown, and spread a turn's taps over its 30 seconds."""

    def __init__(self, club, group, users, start):
        self.club, self.group, self.users = club, group, users
        self.due, self.plan, self.turn, self.awaited = start, [], None, None
        self.waits, self.turns = [], 0
        self.watchers, self.lags = [], []  # those who have yet to see a turn, and how long it took

    def _note_who_has_seen(self, now):
        for watcher in list(self.watchers):
            user, message, before, since = watcher
            if _on_show(user, message) != before:
                self.lags.append(now - since)
                self.watchers.remove(watcher)

    async def go_on(self, now):
        self._note_who_has_seen(now)
        if self.awaited:
            user, message, before, since = self.awaited
            if _on_show(user, message) == before:
                return
            self.waits.append(now - since)
            self.awaited = None
        if now < self.due or not (user := self.club.on_turn(self.users)):
            return
        message, table = turn_message(user), await self.club.table(self.group)
        if not any(f":{table.turn}:" in (button.data or "") for button in message.buttons):
            return
        if table.turn != self.turn:
            self.turn, self.plan = table.turn, taps_of_turn(table, EVERYONE)
            self.gap, self.turns = TURN_SECONDS / len(self.plan), self.turns + 1
            self.due = now + self.gap
        elif self.plan:
            user.forge(message, self.plan.pop(0))
            self.awaited = (user, message, _on_show(user, message), now)
            self.due = now + self.gap * bool(self.plan)
            for other in self.users if not self.plan else ():
                if other is not user and (shown := other.chat.find(button="Refresh")):
                    self.watchers.append((other, shown, _on_show(other, shown), now))


def _on_show(user, message):
    """A cut, or a move that ends the hand, gets a new message in place of an edit."""
    return message.version, message.deleted, user.chat.last.id


@asynccontextmanager
async def _playing(tables, clock):
    rng = Random(0)
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder), limits=False) as club:
            await club.stop()
            club.tg.calls.clear()
            clubs = [club_in(club.tg, 4, rng) for _ in range(tables)]
            path = Path(folder) / "busy.db"
            async with filling(path) as filler:
                filler.pictures = False  # they take the same calls, and much longer to play through
                for state, (group, users) in zip(unfinished(1000), clubs, strict=False):
                    filler.table(state, *filler.club(group, users), clock=clock)
            await club.start(database_url=f"sqlite:///{path}")
            for group, users in clubs:
                for user in users:
                    user.say(user.chat, "/hand")
                users[0].command(group, "/table")
                await club.settle()
            club.tg.limits.enabled = True
            await club.restart(send_limits=True)
            now = club.clock.now()
            yield club, [Party(club, *made, now + rng.uniform(0, TURN_SECONDS)) for made in clubs]


async def _run(club, parties, seconds, step=STEP, done=lambda: False):
    began = club.clock.now()
    while club.clock.now() - began < seconds and not done():
        for party in parties:
            await party.go_on(club.clock.now())
        await club.settle()
        for party in parties:
            await party.go_on(club.clock.now())
        await club.wait(step)
        club.tg.calls.clear()
    return club.clock.now() - began


def _slowest(seconds, what):
    detail = f"median {percentile(seconds, 50):.1f} s, {len(seconds)} {what}"
    return percentile(seconds, 99), detail


async def _waits(tables, seconds=180):
    """From a tap to its edit; and from a turn's last tap to each other player's seeing it."""
    async with _playing(tables, 300) as (club, parties):
        await _run(club, parties, seconds)
    now = club.clock.now()
    unseen = [now - since for party in parties for *_, since in party.watchers]
    return (
        _slowest([wait for party in parties for wait in party.waits], "taps"),
        _slowest([lag for party in parties for lag in party.lags] + unseen, "sightings"),
    )


async def _turns_lost(clock):
    async with _playing(650, clock) as (club, parties):
        await _run(club, parties, 2 * clock + 60, step=1)
        tables = [await club.table(party.group) for party in parties]
    told = sum(bool(user.chat.find("You missed")) for party in parties for user in party.users)
    lost = max(told, sum(seat.missed for table in tables for seat in table.seats))
    return lost, f"of {sum(party.turns for party in parties)} begun"


async def _lobby_during_invitations():
    async with _playing(20, 300) as (club, parties):
        (big, (host,)), (small, (anna,)) = [await club.gather([name]) for name in ("Host", "Anna")]
        home = await club.service.profiles.find(big.id)
        for number in range(5000):
            await club.ask_to_be_told(club.tg.user(f"Fan {number}", started=True), home)
        host.command(big, "/newgame")
        await _run(club, parties, 10)
        anna.command(small, "/newgame")
        await club.settle()
        return await _run(club, parties, 200, done=lambda: small.find(button="Deal"))


async def busy():
    (_, (seen_10, of_10)) = await _waits(10, seconds=600)
    ((at_65, few), (seen_65, of_65)), ((at_100, more), _) = await _waits(65), await _waits(100)
    (slow, of_slow), (fast, of_fast) = [await _turns_lost(clock) for clock in (300, 120)]
    return [
        Row("From a tap to its edit, 99th percentile, 65 tables", at_65, "s", 2.5, 1, few),
        Row("  100 tables", at_100, "s", detail=more),
        Row(
            "A waiting player sees a turn, 99th percentile, 10 tables", seen_10, "s", 3, None, of_10
        ),
        Row("  65 tables", seen_65, "s", detail=of_65),
        Row("Turns lost by prompt players, 650 tables, 5-minute clock", slow, "", 0, None, of_slow),
        Row("  2-minute clock", fast, "", 0, None, of_fast),
        Row(
            "A new lobby during 5,000 invitations, 20 tables",
            await _lobby_during_invitations(),
            "s",
            3,
            1,
        ),
    ]
