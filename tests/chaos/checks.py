"""The promises, checked once the run is over. Each check yields what is wrong."""

import re
from collections import defaultdict

from bot.rhum import BadRecord, replay
from bot.rhum.cards import NAMES
from bot.screens.chat.callback_data import CardTap, CutTap
from bot.screens.wording.phrases import hollow
from bot.screens.wording.text import FACES
from bot.table.stats.careers import record_of
from tests.chaos.evidence import turns_of
from tests.chaos.leaks import no_hand_leaks, no_picture_of_a_hand_leaks
from tests.chaos.retracing import lead_to_the_record

_NAME_OF = {hollow(FACES[card]): name for card, name in NAMES.items()}
# What follows from a call whose answer was lost, or from a process that died.
_HARMLESS = re.compile("not modified|to (delete|edit) not found|query is too old|other getUpdates")


def every_match_ends(evidence):
    for table, hands, _ in evidence.stored.values():
        decided = table.daily.result if table.daily else table.match and table.match.winner
        if table.phase != "over" or decided is None:
            yield f"table {table.id} has no winner after {len(hands)} hands"


def every_record_replays(evidence):
    for table, hands, _ in evidence.stored.values():
        try:
            match = replay(record_of(table, hands, [""] * len(table.seats))).match
        except BadRecord as bad:
            yield f"table {table.id}: {bad}"
            continue
        if table.match and match != table.match:
            yield f"table {table.id}: its record gives {match}, but it holds {table.match}"


def every_move_counts_once(evidence):
    taps = defaultdict(list)
    for party in evidence.parties:
        for tapped in party.taps:
            taps[tapped.data.table, tapped.data.turn].append(tapped)
    for table, _, chat_ids in (stored := evidence.stored).values():
        for turn in turns_of(stored[table.id]):
            made = taps.pop((table.id, turn.number), [])
            for fault in faults_of_turn(turn, chat_ids[turn.seat], made, evidence.outages):
                yield f"table {table.id}, turn {turn.number} {turn.moves}: {fault}"
    for (table_id, number), made in taps.items():
        if any(map(acknowledged, made)):
            yield f"table {table_id}: turn {number} was acknowledged, and is not in the record"


def acknowledged(tapped):
    """A refusal always gives a reason, so an answer without words is a yes."""
    return tapped.tap.answer is not None and not tapped.tap.answer.text


def _possible(tapped):
    """A kill can lose an answer, and a pick that counts may be answered with a hint."""
    return tapped.tap.answer is None or acknowledged(tapped) or isinstance(tapped.data, CardTap)


def _may_be_lost(tapped, taps, outages):
    """A pick is no move, so an outage before the turn's last tap may undo it."""
    last = max(other.tap.time for other in taps)
    return isinstance(tapped.data, CardTap) and any(
        tapped.tap.time <= outage.ended and outage.began <= last for outage in outages
    )


def _in_record(tapped, turn):
    """By the label alone, so that a button which does not do what it says is caught too."""
    label = tapped.label.removeprefix("🏁 ")
    if isinstance(tapped.data, CutTap):
        return turn.moves == [f"cut {tapped.data.depth}"]
    if label.startswith("Draw two"):
        return turn.moves[0] == "draw"
    if label.startswith("Take with"):
        return turn.moves[0].startswith("take")
    if label.startswith("Lay all"):
        return any(move.startswith(("meld", "add")) for move in turn.moves)
    # The live table asks about a costly discard by itself.
    discards = "discard" if tapped.cards is None else ("discard", "ask_discard")
    if not isinstance(tapped.data, CardTap) and tapped.data.offer.startswith(discards):
        [face] = (word for word in label.split() if word in _NAME_OF)
        return turn.moves[-1] == f"discard {_NAME_OF[face]}"
    return True  # it changes only the draft, which the retracing covers


def faults_of_turn(turn, chat_id, taps, outages):
    if any(acknowledged(tapped) and tapped.tap.user.id != chat_id for tapped in taps):
        yield "a tap was acknowledged out of turn"
    if chat_id is None:
        return
    sure = [t for t in taps if acknowledged(t) and not _may_be_lost(t, taps, outages)]
    unsure = [t for t in taps if _possible(t) and t not in sure]
    for tapped in sure:
        if not _in_record(tapped, turn):
            yield f"{tapped.label!r} was acknowledged, and is not in the record"
    # A button for an action names the draft's revision, so only one tap on it can count.
    revisions = [getattr(t.data, "revision", 0) for t in sure if not isinstance(t.data, CardTap)]
    if len(set(revisions)) < len(revisions):
        yield "two taps on one button were acknowledged"
    if turn.before is None:
        return  # the bot cuts for whoever takes a minute
    if all(isinstance(tapped.data, CardTap) for tapped in (*sure, *unsure)):
        yield "nobody tapped for these moves"
    elif not lead_to_the_record(turn, sure, unsure):
        answers = [(t.data.data, t.tap.answer and t.tap.answer.text) for t in taps]
        yield f"its taps, each counted once, do not lead to it: {answers}"


def no_clock_runs_against_the_untold(evidence):
    """Players cut as soon as they are asked, so the bot can have cut for one only too early."""
    tapped = {(t.data.table, t.data.turn) for party in evidence.parties for t in party.taps}
    for table, _, chat_ids in evidence.stored.values():
        for turn in turns_of(evidence.stored[table.id]):
            if (
                turn.before is None
                and chat_ids[turn.seat]
                and (table.id, turn.number) not in tapped
            ):
                yield f"table {table.id}: hand {turn.hand} was cut for someone who was not asked"


def each_has_one_try_at_the_same_cards(evidence):
    tries = defaultdict(list)
    for table, hands, _ in evidence.stored.values():
        if table.daily:
            tries[table.daily.home, table.daily.day].append((table.home, hands))
    for deal, made in tries.items():
        if len({person for person, _ in made}) < len(made):
            yield f"someone had a second try at deal {deal}"
        if len({hand.record.deck for _, hands in made for hand in hands}) > 1:
            yield f"deal {deal} was played with different cards"


def telegram_refuses_nothing(evidence):
    yield from {reason for reason in evidence.refused if not _HARMLESS.search(reason)}


def nothing_crashes(evidence):
    for number, line in enumerate(evidence.log):
        if "Traceback" in line or line.startswith("rhum: "):
            yield "\n".join(evidence.log[max(0, number - 1) : number + 30])


CHECKS = (
    every_match_ends,
    every_record_replays,
    every_move_counts_once,
    no_hand_leaks,
    no_picture_of_a_hand_leaks,
    each_has_one_try_at_the_same_cards,
    no_clock_runs_against_the_untold,
    telegram_refuses_nothing,
    nothing_crashes,
)
