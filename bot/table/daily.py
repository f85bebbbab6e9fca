"""The day's deal: one hand that each member of a home plays once, alone, with the same cards."""

from datetime import date, datetime, time
from hashlib import sha256
from random import Random

from msgspec import Struct

from bot.computer.levels import Level, plan
from bot.rhum.hand import Hand
from bot.rhum.match import Match
from bot.rhum.seals import salted_shuffle
from bot.structs import replace
from bot.table import hands, lobby
from bot.table.nights import local
from bot.table.people import HOUR, Key, Options
from bot.table.state import SEATS, Pack, Result, Try
from bot.table.step import Step
from bot.table.zones import tzinfo_of

SEAT, DEALER, CUT = 0, SEATS - 1, 52  # so the person plays first
OTHERS: Level = "normal"
# Turns for each seat. With fewer the cards decide alone, and more take over three minutes.
FEWEST_TURNS, MOST_TURNS = 3, 5
GRACE = HOUR  # after midnight, to finish a try


class Deal(Struct, frozen=True, omit_defaults=True):
    """Secret but for `day` and `hard`. Its moments are in Unix time."""

    day: int
    drawn: float
    ends: float
    options: Options
    pack: Pack
    hard: Result  # what `hard` made of the person's seat
    tried: tuple[str, ...] = ()  # the marks of those who have seen its cards

    def mark(self, chat_id: int) -> str:
        """Identifies a person to this deal alone. Unlike their key, it outlasts /forgetme."""
        return sha256(f"{self.pack.salt}:{chat_id}".encode()).hexdigest()[:16]

    def ends_in(self, options: Options) -> float:
        """A change of time zone can lengthen a day, but never bring the next deal sooner."""
        return max(self.ends, moment_of(options, self.day + 1))


def day_of(options: Options, moment: float) -> int:
    return local(options, moment).toordinal()


def moment_of(options: Options, day: int, hour: int = 0) -> float:
    return datetime.combine(date.fromordinal(day), time(hour), tzinfo_of(options.zone)).timestamp()


def played_out(options: Options, pack: Pack, level: Level) -> Hand:
    """The deal to its end, with a computer of this level in the person's seat."""
    hand = Match.new(options.rules, SEATS, DEALER).deal(pack.deck, pack.cut)
    while not hand.board.over and hand.board.turn <= 2 * SEATS * MOST_TURNS:
        for move in plan(level if hand.board.to_play == SEAT else OTHERS, hand.view()):
            hand = hand.play(move, salted_shuffle(pack.salt))
    return hand


def _lasts(hand: Hand, most: int) -> bool:
    return hand.board.over and SEATS * FEWEST_TURNS <= hand.board.turn <= SEATS * most


def draw(home: Options, moment: float, rng: Random) -> Deal:
    """Shuffle until a deal has the right length. It takes some tenths of a second.

    How long a hand lasts depends on how it is played, so it is tried with each level.
    """
    options = Options(home.rules.as_quick("one_hand"), clock=0, ideas=home.ideas)
    day = day_of(home, moment)
    weaker: tuple[Level, ...] = ("normal", "easy")
    while True:
        deck = hands.shuffled(options.rules, rng)
        pack = Pack(deck, f"{rng.getrandbits(128):032x}", CUT)
        if _lasts(best := played_out(options, pack, "hard"), MOST_TURNS) and all(
            _lasts(played_out(options, pack, level), MOST_TURNS + 1) for level in weaker
        ):
            ends = moment_of(home, day + 1)
            return Deal(day, moment, ends, options, pack, Result.of(best.sheet(), SEAT))


def begin_try(step: Step, home: Key, deal: Deal, zone: str, left: float) -> None:
    """`left` is the seconds until the day ends."""
    attempt = Try(home, deal.day, deal.hard, step.now + left + GRACE)
    table = replace(step.table, daily=attempt, options=replace(deal.options, zone=zone))
    for seat in range(SEATS):
        table = lobby.seated(table, table.home if seat == SEAT else None, OTHERS)
    step.table = replace(lobby.begun(table, DEALER), pack=deal.pack, turn=1)  # the cut is a turn
    hands.cut(step, deal.pack.cut)
