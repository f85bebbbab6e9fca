"""What a person can do at a table, apart from playing cards. The chat and the page draw this list.

A new command needs a name, a place in `commands_for` and a case in `action_for`.
"""

from collections.abc import Iterator
from typing import Literal, assert_never

from msgspec import Struct

from bot.rhum.faults import N_
from bot.table import actions, votes
from bot.table.evening.state import FEWEST_ENTRANTS, FORMATS, Evening
from bot.table.hands import CUT_DEPTHS
from bot.table.lobby import digest
from bot.table.people import CLOCKS, Key
from bot.table.state import Ballot, Table

# Buttons carry these names, so keep their spelling.
CommandName = Literal[
    "deal", "fill", "leave", "cut", "next_hand", "back", "pause", "resume", "skip", "clock", "end",
    "aye", "no", "again", "head_to_head", "together", "one_hand", "to_500", "format",
]  # fmt: skip
Role = Literal["onlooker", "watching", "away", "waiting", "cutting", "playing"]
ANY_LOBBY = -1  # as the value of a deal: do not check whether the lobby has changed


class Command(Struct, frozen=True):
    name: CommandName
    value: int = 0  # a lobby's digest, a cut's depth, the turn to skip, a clock or a ballot
    turn: int = 0  # in which it was offered


class Listed(Struct, frozen=True):
    """A command as a view offers it."""

    command: Command
    label: str  # in English. A clock has none: it is labelled by its length
    # "main" is what the table is waiting for. "menu" holds what is seldom needed.
    section: Literal["main", "menu", "seating", "vote"]


class PlayAgain(Struct, frozen=True):
    """Asks the service for a new table, since one that is over takes no action."""


def action_for(command: Command, by: Key) -> actions.Action | PlayAgain:
    match command.name:
        case "deal" | "fill":
            seen = None if command.value == ANY_LOBBY else command.value
            return actions.Start(by, command.name == "fill", seen)
        case "head_to_head" | "together":
            return actions.Start(by, seen=command.value, two=command.name)
        case "one_hand" | "to_500":
            return actions.Start(by, seen=command.value, quick=command.name)
        case "format":
            return actions.SetFormat(by, command.value)
        case "leave":
            return actions.Leave(by)
        case "cut":
            return actions.Cut(by, command.turn, command.value)
        case "next_hand":
            return actions.NextHand(by, command.turn)
        case "back":
            return actions.Join(by)
        case "pause" | "resume":
            return actions.Pause(by, command.name == "pause")
        case "skip" | "clock":
            return actions.Propose(by, command.name, command.value)
        case "end":
            return actions.Propose(by, "end")
        case "aye" | "no":
            return actions.Vote(by, command.value, command.name == "aye")
        case "again":
            return PlayAgain()


def role_of(table: Table, reader: Key | None) -> Role:
    if reader in table.queue:
        return "watching"
    index = None if reader is None else table.seat_of(reader)
    if index is None or not table.playing or table.seats[index].presence == "kicked":
        return "onlooker"
    if not table.seats[index].attended:
        return "onlooker" if reader in table.removed else "away"
    if index != table.to_act or table.covered or table.paused or table.interval:
        return "waiting"
    return "playing" if table.hand else "cutting"


def commands_for(table: Table, role: Role, seat: int | None) -> tuple[Listed, ...]:
    """A reader with no seat, such as a group, is offered what any of the players could do."""
    match table.phase:
        case "lobby" if table.evening:
            listed = [*_in_evening(table, table.evening)]
        case "over" if table.evening or table.kind.directed:
            return ()
        case "lobby":
            listed = [*_in_lobby(table)]
        case "cut" | "play" if role == "away":
            return (_BACK,)
        case "cut" | "play":
            listed = [*_in_match(table, role, seat)]
        case "over" if table.daily and not table.daily.result:
            return ()
        case "over" if table.rerun and table.rerun.retry and table.rerun.retry.short == 0:
            return ()  # the move was found
        case "over":
            return (Listed(Command("again"), table.kind.again, "main"),)
        case _:
            assert_never(table.phase)
    for ballot in table.ballots:
        # Nobody votes on skipping their own turn: picking a card ends that vote.
        if ballot.motion != "skip" or seat != table.to_act:
            listed += _answers(table, ballot)
    return tuple(listed)


# Translators: a button, up to 16 letters. I take my seat back from the computer. Guess no gender.
_BACK = Listed(Command("back"), N_("I'm back"), "main")
_CLOCKS = tuple(Listed(Command("clock", clock), "", "menu") for clock in CLOCKS)


def _in_evening(table: Table, evening: Evening) -> Iterator[Listed]:
    if not evening.seatings:
        if evening.near and len(table.queue) >= FEWEST_ENTRANTS:
            # Translators: a button, up to 16 letters.
            yield Listed(Command("deal"), N_("Begin now"), "main")
        following = FORMATS.index((evening.rounds, evening.hands)) + 1
        # Translators: a button, up to 28 letters.
        yield Listed(Command("format", following), N_("Rounds and hands"), "seating")
    yield Listed(Command("leave"), N_("Leave"), "seating")


def _in_lobby(table: Table) -> Iterator[Listed]:
    seen = digest(table)
    # For one or two people, Deal only asks which of the next two they mean. The page shows those.
    # Translators: a button, up to 16 letters. A verb: give out the cards, and so start the match.
    yield Listed(Command("deal", seen), N_("Deal"), "seating" if table.deal_asks else "main")
    if table.two_to_choose:
        # Translators: a button, up to 28 letters. The two of us play head to head.
        yield Listed(Command("head_to_head", seen), N_("Against each other"), "main")
        # Translators: a button, up to 28 letters.
        yield Listed(Command("together", seen), N_("Together against computers"), "main")
    elif table.deal_asks:
        # Translators: a button, up to 28 letters.
        yield Listed(Command("fill", seen), N_("Play now with computers"), "main")
    if len(table.people) == 1 and len(table.seats) != 2:
        # Translators: a button, up to 28 letters.
        yield Listed(Command("head_to_head", seen), N_("Against one computer"), "main")
    yield Listed(Command("one_hand", seen), N_("⚡ Play one hand"), "seating")
    # Translators: a button, up to 17 letters. A quick game, to 500 points.
    yield Listed(Command("to_500", seen), N_("⚡ Play to 500"), "seating")
    if not table.kind.solo:
        yield Listed(Command("leave"), N_("Leave"), "seating")


def _in_match(table: Table, role: Role, seat: int | None) -> Iterator[Listed]:
    if table.kind.one_move and not table.paused:
        return  # any move ends it
    if role == "cutting":
        for depth in CUT_DEPTHS:
            yield Listed(Command("cut", depth, table.turn), f"✂️ {depth}", "main")
    if table.awaits_next_hand:
        # Translators: a button, up to 16 letters. Go on to the next deal.
        yield Listed(Command("next_hand", turn=table.turn), N_("Next hand"), "main")
    elif seat is not None and table.seats[seat].person in table.unready and not table.paused:
        # Translators: a button, up to 12 letters. I am ready for the next deal. Guess no gender.
        yield Listed(Command("next_hand", turn=table.turn), N_("Ready"), "main")
    if table.kind.directed:
        return
    if table.paused:
        # Translators: a button, up to 14 letters. A verb.
        yield Listed(Command("resume"), N_("Resume"), "main")
    elif not table.kind.guided:
        # Translators: a button, up to 14 letters. A verb.
        yield Listed(Command("pause"), N_("Pause"), "menu")
    if seat is None and any(other.presence in ("away", "left") for other in table.seats):
        yield _BACK
    if seat != table.to_act and votes.can_skip(table):
        # Translators: a button, up to 16 letters.
        yield Listed(Command("skip", table.turn), N_("Skip turn"), "menu")
    if table.kind.clocked:
        yield from _CLOCKS
    yield Listed(Command("end"), table.kind.stop, "menu")


def _answers(table: Table, ballot: Ballot) -> Iterator[Listed]:
    if ballot.motion != "end":
        aye, no = N_("Yes"), N_("No")
    elif table.playing or table.evening:
        # Translators: a button, up to 16 letters. "It" is the match, or the evening.
        aye = N_("Yes, end it")
        # Translators: a button, up to 16 letters, beside "Yes, end it".
        no = N_("No, play on")
    else:
        # Translators: a button, up to 16 letters. So is the next. "It" is the lobby.
        aye, no = N_("Yes, close it"), N_("No, keep it")
    if not votes.only_time_passes(table, ballot.motion):
        yield Listed(Command("aye", ballot.id), aye, "vote")
    yield Listed(Command("no", ballot.id), no, "vote")
