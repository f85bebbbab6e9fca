"""Records: writing a match down, and checking one move by move."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, get_args

import msgspec
from msgspec import Struct

from bot.rhum.cards import Cards, lacking, write_cards
from bot.rhum.faults import IllegalMove
from bot.rhum.hand import Hand, Sheet
from bot.rhum.match import Match
from bot.rhum.moves import BadNotation, quoted, read_cards, read_move
from bot.rhum.record_file import BadRecord, read_json
from bot.rhum.rules import CHOICES, MOST_HANDS, PLAYERS, Quick, Rules
from bot.rhum.seals import salted_shuffle, seal_of
from bot.structs import replace

FORMAT = "rhum-record/1"


class HandRecord(Struct, frozen=True, omit_defaults=True):
    deck: str
    cut: int  # 0 if the match was ended before the cut
    moves: tuple[str, ...]
    reshuffles: tuple[str, ...] = ()
    seal: str | None = None
    salt: str | None = None

    @classmethod
    def of(cls, hand: Hand | None, deck: Cards, cut: int, salt: str | None = None) -> "HandRecord":
        return cls(
            write_cards(deck),
            cut,
            tuple(str(played.move) for played in hand.board.log) if hand else (),
            tuple(map(write_cards, hand.reshuffles)) if hand else (),
            None if salt is None else seal_of(deck, salt),
            salt,
        )

    @property
    def turns(self) -> int:
        """How many turns were begun."""
        return sum(move.startswith(("draw", "take")) for move in self.moves)

    def states(self, match: Match) -> Iterator[Hand]:
        """The hand as it was dealt in this match, and after each move. `replay` checks more."""
        hand = match.deal(read_cards(self.deck), self.cut)
        yield hand
        for move in self.moves:
            hand = hand.play(read_move(move), lambda _, n: read_cards(self.reshuffles[n - 1]))
            yield hand


def write_record(
    players: Sequence[str],
    rules: Rules,
    dealer: int,
    hands: Sequence[HandRecord],
    played_by: Sequence[Sequence[str]] = (),
) -> bytes:
    listed = []
    for hand, names in zip_longest(hands, played_by):
        # Every reader of records requires a cut, and with no move made any will do.
        cut = {} if hand.cut else {"cut": 1, "uncut": True}
        listed.append(({"players": names} if names else {}) | msgspec.to_builtins(hand) | cut)
    record = {"format": FORMAT, "players": players, "rules": rules, "dealer": dealer}
    return msgspec.json.format(msgspec.json.encode(record | {"hands": listed}), indent=1) + b"\n"


class Replay(Struct, frozen=True):
    """A record that has been checked."""

    players: tuple[str, ...]
    match: Match
    sheets: tuple[Sheet, ...]  # of the finished hands
    seals: tuple[str | None, ...]  # of every hand listed, each verified
    unfinished: Hand | None
    played_by: tuple[tuple[str, ...], ...] = ()  # the players of every hand listed
    finished: tuple[tuple[Hand, Hand], ...] = ()  # each such hand as dealt, and as it ended


def replay(record: bytes | str) -> Replay:
    """Check a record's every move. Raises BadRecord with the first fault in playing order."""
    fields = read_json(record)
    try:
        players, match = _read_heading(fields)
        hands = _field(fields, "hands", list[Any], "a list")
    except BadNotation as error:
        raise BadRecord(str(error)) from None
    sheets, seals, played_by, finished = [], [], [], []
    unfinished = None
    for number, listed in enumerate(hands, 1):
        if match.winner is not None:
            raise BadRecord("the match was already won", number)
        if unfinished:
            raise BadRecord("the hand before it is unfinished", number)
        try:
            dealt, hand = _replay_hand(match, listed, number)
        except BadNotation as error:
            raise BadRecord(str(error), number) from None
        seals.append(listed["seal"].lower() if listed.get("seal") else None)
        played_by.append(_players_of(listed, players))
        if hand.board.over:
            finished.append((dealt, hand))
            sheets.append(hand.sheet())
            match = match.scored(sheets[-1])
        else:
            unfinished = hand
    return Replay(
        players, match, tuple(sheets), tuple(seals), unfinished, tuple(played_by), tuple(finished)
    )


def _players_of(hand: dict[str, Any], players: tuple[str, ...]) -> tuple[str, ...]:
    """A hand's own `players`. Anything but a name for each seat is ignored, as it once was."""
    names = hand.get("players")
    fits = isinstance(names, list) and [type(name) for name in names] == [str] * len(players)
    return tuple(hand["players"]) if fits else players


def _field(fields: dict[str, Any], name: str, kind: Any, meaning: str) -> Any:
    if name not in fields:
        near = next((key for key in fields if key.strip().lower() == name), None)
        raise BadNotation(f'"{name}" is missing' + (f': "{near[:30]}" is not it' if near else ""))
    try:
        return msgspec.convert(fields[name], kind)
    except msgspec.ValidationError:
        raise BadNotation(f'"{name}" must be {meaning}') from None


def _optional(fields: dict[str, Any], name: str, kind: Any, meaning: str) -> Any:
    return None if fields.get(name) is None else _field(fields, name, kind, meaning)


def _read_heading(fields: Any) -> tuple[tuple[str, ...], Match]:
    if not isinstance(fields, dict):
        raise BadNotation("a record is one JSON object")
    if (given := _field(fields, "format", str, f'"{FORMAT}"')) != FORMAT:
        raise BadNotation(f"unknown format {quoted(given)}; this release reads {FORMAT}")
    players = _field(fields, "players", tuple[str, ...], "a list of 2 to 4 names")
    if len(players) not in PLAYERS:
        raise BadNotation('"players" must be a list of 2 to 4 names')
    rules = _read_rules(_optional(fields, "rules", dict[str, Any], "an object") or {})
    seat = f"a seat: a whole number from 0 to {len(players) - 1}"
    if (dealer := _field(fields, "dealer", int, seat)) not in range(len(players)):
        raise BadNotation(f'"dealer" must be {seat}')
    match = Match.new(rules, len(players), dealer)
    meaning = f"{len(match.totals)} whole numbers, one for each side"
    totals = _optional(fields, "totals", tuple[int, ...], meaning)
    if totals is not None and len(totals) != len(match.totals):
        raise BadNotation(f'"totals" must be {meaning}')
    return players, replace(match, totals=totals or match.totals)


def _read_rules(rules: dict[str, Any]) -> Rules:
    known = CHOICES | {"quick": get_args(Quick), "hands": tuple(range(1, MOST_HANDS + 1))}
    for name, value in rules.items():
        if name not in known:
            raise BadNotation(f"unknown house rule {quoted(name)}")
        if value not in known[name] or isinstance(value, float | bool):
            allowed = ", ".join(msgspec.json.encode(choice).decode() for choice in known[name])
            raise BadNotation(f'the house rule "{name}" must be one of {allowed}')
    if "quick" not in rules:
        return Rules(**rules)
    quick = Rules(**rules).as_quick(rules["quick"])
    if rules.get("target", quick.target) != quick.target:
        raise BadNotation(f'in a quick game, "target" must be {quick.target} or left out')
    return quick


def _check_same_cards(cards: Cards, expected: Cards, what: str) -> None:
    if sorted(cards) != sorted(expected):
        faults = (("missing", lacking(cards, expected)), ("extra", lacking(expected, cards[:200])))
        found = "; ".join(f"{word} {write_cards(odd[:8])}" for word, odd in faults if odd)
        raise BadNotation(f"{what} must be its {len(expected)} cards, not {len(cards)}: {found}")


def _checked_salt(fields: dict[str, Any], deck: Cards) -> str | None:
    seal = _optional(fields, "seal", str, "text")
    salt: str | None = _optional(fields, "salt", str, "text")
    if (seal is None) != (salt is None):
        raise BadNotation('"seal" and "salt" go together, and one of them is missing')
    if salt is not None and seal.lower() != seal_of(deck, salt):
        raise BadNotation("the seal does not match: the deck, the salt or the seal was changed")
    return salt


def _replay_hand(match: Match, fields: Any, number: int) -> tuple[Hand, Hand]:
    if not isinstance(fields, dict):
        raise BadNotation("a hand is a JSON object")
    deck = read_cards(_field(fields, "deck", str, "cards separated by spaces"))
    _check_same_cards(deck, match.rules.pack, "the pack")
    depth = f"a whole number from 1 to {len(deck) - 1}"
    if not 0 < (cut := _field(fields, "cut", int, depth)) < len(deck):
        raise BadNotation(f'"cut" must be {depth}')
    salt = _checked_salt(fields, deck)
    moves = _field(fields, "moves", list[Any], "a list")
    reshuffles = _optional(fields, "reshuffles", list[Any], "a list") or []

    def shuffle(cards: Cards, count: int) -> Cards:
        if count > len(reshuffles) or not isinstance(reshuffles[count - 1], str):
            raise BadNotation(f"the stock runs out here, and reshuffle {count} is missing")
        shuffled = read_cards(reshuffles[count - 1])
        _check_same_cards(shuffled, cards, f"reshuffle {count} of the pile")
        if salt is not None and shuffled != salted_shuffle(salt)(cards, count):
            raise BadNotation(f"reshuffle {count} is not in the order that the salt gives")
        return shuffled

    hand = dealt = match.deal(deck, cut)
    for count, text in enumerate(moves, 1):
        try:
            if not isinstance(text, str):
                raise BadNotation('a move is text, such as "draw"')
            hand = hand.play(read_move(text), shuffle)
        except (BadNotation, IllegalMove) as error:
            raise BadRecord(str(error), number, count) from None
    if len(reshuffles) > len(hand.reshuffles):
        raise BadNotation(f"reshuffle {len(hand.reshuffles) + 1} is listed but never happens")
    return dealt, hand
