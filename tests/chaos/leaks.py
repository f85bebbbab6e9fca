"""Every card that a chat was shown must be one that it could know of by then."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate

from bot.screens.wording.text import FACES
from tests.chaos.daily import DailyPlayer
from tests.chaos.evidence import turns_of

# After "=" comes what a wild stands for, which is no card in anyone's hand.
_CARD = re.compile(r"(?<![=\d])(?:10|[2-9JQKA])[♤♥♦♧♡♢]|🃏")
# So may be either end of a run on the table, where a label names it by its ends.
_NO_CARDS = re.compile(
    rf"★ and 🃏 are wild|\A🃏|\bto (?:{_CARD.pattern})–(?:{_CARD.pattern})"
    "|🃏 (?:Sit at the|Go to the|My) table"
)
SOLID = str.maketrans("♡♢", "♥♦")  # as the text writes what buttons leave hollow
_DEALER_DRAW = re.compile(r"(?:.*\n(?:🏆 Round .*\n.*\n\n)?)?The draw for dealer\n")
_HAND = re.compile(r"[Hh]and (\d+)")


def no_hand_leaks(evidence):
    by_chat = defaultdict(list)
    for seen in evidence.seen:
        by_chat[seen.chat_id].append(seen)
    for party in evidence.parties:
        stored = [evidence.stored[table] for table in party.tables]
        knowledge = [_Knowledge(one, party.taps) for one in stored]
        for group in party.groups if isinstance(party, DailyPlayer) else ():
            for seen in by_chat[group.id]:
                if _CARD.search(_NO_CARDS.sub("", seen.text)):
                    yield f"chat {group.id} was shown a card of the day's deal: {seen.text!r}"
        for chat_id in {chat.id for chat in (*party.places, *party.users)}:
            # An evening's table may be shown to its own players alone.
            matches = [
                (opened, match)
                for one, opened, match in zip(stored, party.opened, knowledge, strict=True)
                if not one.table.round or chat_id in one.chat_ids
            ]
            for seen in by_chat[chat_id]:
                cards = set(_CARD.findall(_NO_CARDS.sub("", seen.text).translate(SOLID)))
                if not cards or _DEALER_DRAW.match(seen.text):
                    continue
                # A notice can be late, so the match before the latest is looked at too.
                begun = [match for opened, match in matches if opened <= seen.time][-2:]
                unknown = [cards - known for match in begun for known in match.known(seen)]
                if secret := min(unknown, key=len, default=cards):
                    yield f"chat {chat_id} was shown {sorted(secret)}: {seen.text!r}"


def no_picture_of_a_hand_leaks(evidence):
    """By their bytes, so a second upload is caught as well as a file's id used again."""
    owners = {each.photo: each.chat_id for each in evidence.pictures if each.has_hand}
    for chat_id, photo, _ in evidence.pictures:
        if (owner := owners.get(photo, chat_id)) != chat_id:
            yield f"chats {chat_id} and {owner} were shown the same picture of a hand"


class _Knowledge:
    def __init__(self, stored, taps):
        self._chat_ids, self._turns = stored.chat_ids, turns_of(stored)
        own = [tapped for tapped in taps if tapped.data.table == stored.table.id]
        self._times = [tapped.tap.time for tapped in own]
        self._reached = list(accumulate((tapped.data.turn for tapped in own), max))
        self._stops = [t.number for t in self._turns if t.before and stored.chat_ids[t.seat]]
        self._sheets = [hand.sheet for hand in stored.hands]
        self._spans = {}  # each hand's first and last turn
        # By turn: the cards seen so far in the hand, by everyone and by each seat.
        self._before, self._after = {}, {}
        for turn in self._turns:
            if turn.before is None:
                known = [frozenset()] * (len(stored.chat_ids) + 1)
                continue
            self._spans[turn.hand] = (self._spans.get(turn.hand, [turn.number])[0], turn.number)
            known = self._before[turn.number] = _with(known, turn.before)
            for state in turn.states:
                known = self._after[turn.number] = _with(known, state)

    def known(self, seen):
        """For each hand that the message may be about, the cards that its chat may know."""
        tapped = bisect_right(self._times, seen.time)
        reached = self._reached[tapped - 1] if tapped else 0
        # The table cannot have gone past the start of the next turn that waits for a person.
        later = bisect_right(self._stops, reached)
        limit = self._stops[later] if later < len(self._stops) else len(self._turns) + 1
        seat = self._chat_ids.index(seen.chat_id) if seen.chat_id in self._chat_ids else -1
        named = _HAND.search(seen.text.partition("\n")[0])
        for hand, (first, last) in self._spans.items():
            if first > limit or (named and int(named[1]) != hand):
                continue
            if seen.text.startswith("📋") and last < limit:
                caught = {FACES[card] for left in self._sheets[hand - 1].left for card in left}
                yield self._after[last][-1] | caught
            else:
                known = self._after[last] if last < limit else self._before[limit]
                yield known[-1] | known[seat]


def _with(known, hand):
    board = hand.board
    public = [*board.pile, *(card for meld in board.melds for card in meld.cards)]
    public += [card for seat in board.seats for card in seat.known]
    public += [] if board.shown is None else [board.shown]
    return [
        old | {FACES[card] for card in new}
        for old, new in zip(known, (*hand.held, public), strict=True)
    ]
