"""A short chaos run on each database; then each check is given evidence that must fail it."""

import re
from copy import copy
from dataclasses import replace

import pytest
from msgspec.structs import replace as edit

from bot.demo import Answer, Tap
from tests.chaos import checks
from tests.chaos.checks import acknowledged
from tests.chaos.run import Plan, open_run
from tests.chaos.screens import stale_screens
from tests.support.marks import long_after_first

SHORT = Plan(kills=2, tables=4, daily=2, targets=(500,), gap=0.3, think=0.01, brief=True)


@pytest.mark.parametrize("database_url", long_after_first(["sqlite", "postgres"]), indirect=True)
async def test_the_promises_hold_and_each_check_can_fail(database_url, tmp_path, request):
    server = request.getfixturevalue("postgres") if database_url.startswith("postgres") else None
    async with open_run(SHORT, tmp_path, database_url, server) as run:
        await run.play()
        assert {name: found for name, found in run.faults().items() if found} == {}
        assert run.fleet.kills == SHORT.kills
        assert {len(stored.table.seats) for stored in run.evidence.stored.values()} == {2, 3, 4}

        group = run.parties[0].group
        while result := group.find(button="Rematch"):
            group.delete(result)
        [fault], _ = await stale_screens(run)
        assert "lacks the result" in fault

    for check, spoiled, fault in spoiled_copies(run.evidence):
        assert fault in "\n".join(check(spoiled)), fault


def spoiled_copies(evidence):
    party = evidence.parties[0]
    stored = evidence.stored[party.tables[0]]

    def with_stored(**changes):
        return replace(
            evidence, stored=evidence.stored | {stored.table.id: stored._replace(**changes)}
        )

    def with_taps(taps):
        spoiled = copy(party)
        spoiled.taps = taps
        return replace(evidence, parties=[spoiled, *evidence.parties[1:]])

    def with_seen(seen):
        return replace(evidence, seen=[seen])

    unwon = edit(stored.table, match=edit(stored.table.match, winner=None))
    yield checks.every_match_ends, with_stored(table=unwon), "has no winner"

    first, *rest = stored.hands
    twice = edit(first, record=edit(first.record, moves=first.record.moves[:1] * 2))
    yield checks.every_record_replays, with_stored(hands=[twice, *rest]), "hand 1, move 2"
    yield checks.every_record_replays, with_stored(hands=stored.hands[:-1]), "its record gives"

    once, taps = checks.every_move_counts_once, party.taps
    discard = next(t for t in taps if t.label.startswith("Discard") and acknowledged(t))
    turn = [
        t for t in taps if (t.data.table, t.data.turn) == (discard.data.table, discard.data.turn)
    ]
    others = [t for t in taps if t not in turn]
    refused = [t._replace(tap=Tap("", None, "", 0, Answer("No."))) for t in turn]
    late = discard._replace(data=edit(discard.data, turn=10_000))
    yield once, with_taps([*taps, discard]), "two taps on one button"
    yield once, with_taps([*taps, discard._replace(label="Discard 2♡")]), "is not in the record"
    yield once, with_taps([*taps, late]), "turn 10000 was acknowledged"
    yield once, with_taps([*others, discard]), "do not lead to it"  # more counted than were made
    yield once, with_taps([*others, *refused]), "nobody tapped"

    uncut = with_taps([t for t in taps if not t.label.startswith("✂️")])
    yield checks.no_clock_runs_against_the_untold, uncut, "was not asked"

    turns = (s for s in evidence.seen if s.text.startswith("Your turn · Table 1"))
    hand = next(s for s in turns if len(re.findall("[♤♡♢♧]", s.text)) > 10)  # on its buttons
    neighbour = next(user.id for user in party.users if user.id != hand.chat_id)
    for chat_id in (party.group.id, neighbour):
        yield checks.no_hand_leaks, with_seen(hand._replace(chat_id=chat_id)), "was shown"

    paged = evidence.parties[1]
    frame = next(
        s for s in paged.frames if s.text.startswith("frame of hand 1") and "| playing |" in s.text
    )
    yield checks.no_hand_leaks, with_seen(frame._replace(chat_id=paged.users[0].id)), "was shown"

    daily = evidence.parties[-1]
    tried, one_try = evidence.stored[daily.tables[0]], checks.each_has_one_try_at_the_same_cards
    yield one_try, replace(evidence, stored=evidence.stored | {"again": tried}), "a second try"
    other = tried._replace(table=edit(tried.table, home=1), hands=stored.hands)
    yield one_try, replace(evidence, stored=evidence.stored | {"other": other}), "different cards"
    yield checks.no_hand_leaks, with_seen(hand._replace(chat_id=daily.groups[0].id)), "day's deal"

    yield checks.telegram_refuses_nothing, replace(evidence, refused=["too long"]), "too long"
    yield checks.nothing_crashes, replace(evidence, log=["Traceback (most"]), "Traceback"
