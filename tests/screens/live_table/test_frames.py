"""What frames say of a whole match."""

import re

import msgspec
import pytest

from bot.computer.review import review
from bot.rhum import read_cards
from bot.screens.live_table import on_request
from bot.screens.live_table.controls import choices
from bot.screens.wording.phrases import feedback_wording
from bot.screens.wording.text import as_line
from bot.table import actions
from bot.table.feedback import Refused
from bot.table.replays import states_of
from bot.table.views import Question, answer_for, steps_of, view_for
from tests.support.frames import WATCHER, Played
from tests.support.games import position
from tests.support.marks import long_after_first
from tests.support.tables import act, audience, lobby, table_with


def test_the_ritual_and_the_moves_can_be_played_back():
    match, told = Played(1, people=2), {}
    for table in match:
        frame, board = match.frame(1), table.hand and table.hand.board
        assert bool(frame.dealer_draw) == (table.phase == "cut" and not match.hands)
        assert bool(frame.cut) == bool(board and board.turn <= 4)
        if frame.cut:
            assert (frame.cut.seat + 1) % 4 == frame.dealer == table.match.dealer
        for move in frame.moves:
            told[frame.hand, move.index] = move
            melded = [card for n in move.melds for card in frame.melds[n - 1].cards]
            assert set(move.cards) <= set(frame.pile if move.kind == "discard" else melded) or (
                frame.moves[-1].seat != move.seat
            )
        assert frame.played == (frame.moves[-1].index + 1 if frame.moves else 0)
    for number, hand in enumerate(match.hands, 1):
        moves = [told[number, index] for index in range(len(hand.record.moves))]
        assert [move.kind for move in moves] == [move.split()[0] for move in hand.record.moves]
        laid = [n for move in moves if move.kind != "add" for n in move.melds]
        assert laid == list(range(1, len(hand.public_hand.board.melds) + 1))
    seats = [(seat.name, seat.robot) for seat in frame.seats]
    assert seats == [("Anna", None), ("Bruno", None), ("Ciro", 2), ("Dino", 3)]
    assert frame.dealer == (match.hands[-1].public_hand.cut.seat + 1) % 4
    assert frame.result.winner == table.match.winner
    assert 2 <= len(frame.result.story) <= 4
    scores = [score.laid - score.caught + score.bonus for score in frame.sheet.scores]
    assert scores == list(match.hands[-1].sheet.scores)
    assert frame.sheet.gains == (scores[0] + scores[2], scores[1] + scores[3])


def test_a_replays_sides_are_those_of_its_hand():
    match = Played(1)
    *_, table = match
    assert len(match.hands) > 1
    for number, (stored, hand) in enumerate(zip(match.stored, match.hands, strict=True), 1):
        steps = steps_of(table, number, stored)
        for at in (0, 999):
            view = view_for(table, 1, True)
            frame = on_request.step_frame(view, number, hand, steps, at, audience())
            for side in frame.sides:
                assert (len(side.hands), sum(side.hands)) == (number - 1, side.total)
                assert side.to_go == 1000 - side.total
            assert (frame.turn, frame.result) == (min(at, frame.last_turn), None)
            assert [button.name for button in frame.commands] == ["close"]
        assert tuple(score.score for score in frame.sheet.scores) == hand.sheet.scores


@pytest.mark.parametrize(("depth", "accepted"), [(0, False), (1, True), (-1, True), (None, False)])
def test_the_pack_can_be_cut_anywhere(depth, accepted):
    match = Played(0)
    table = act(lobby(), actions.Start(1))
    frame = match.frame(cutter := table.person_to_act, table)
    assert [(button.name, button.label) for button in frame.commands] == [("cut", "✂️ Cut")]
    depth = frame.pack if depth is None else depth % frame.pack
    if accepted:
        assert match.frame(1, act(table, actions.Cut(cutter, table.turn, depth))).cut.depth == depth
    else:
        with pytest.raises(Refused, match="CUT_DEPTHS"):
            act(table, actions.Cut(cutter, table.turn, depth))


def test_a_split_has_its_parts_and_only_what_cannot_be_undone_is_final():
    def offered(held, picked, **how):
        table, cards = table_with(position(held, ours=["5H 6H 7H"], **how)), read_cards(picked)
        return choices(answer_for(table, 1, Question(cards)).turn, cards, audience().translator)

    (split,) = offered("KS KH KD 8H 4C 9C", "KS KH KD 8H")
    assert (split.parts, split.final) == ((read_cards("KS KH KD"), read_cards("8H")), False)
    assert offered("KS KH KD 8H", "KS KH KD 8H")[0].final
    assert [(c.kind, c.final) for c in offered("8H 4C 9C", "8H")] == [
        ("add", False),
        ("discard", True),
    ]
    before = offered("4S 4H 9C", "", drawn=False)
    assert [(c.kind, c.final) for c in before] == [("draw", True), ("begin_take", False)]


# A number after one of these could only be a meld's. Cards are sent apart from the text.
NUMBERED = re.compile(r"(?i)(#|→|\b(to|meld|of|a|al|calata|combinazione)) ?[0-9]{1,2}\b(?!%)")
NOT_A_MELD = re.compile(r"(Turn|Turno|out|pile) [0-9]* ?(of|di) [0-9]+|[0-9]+ (card|cart|hand)")


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from texts_in([item for key, item in value.items() if key != "offer"])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from texts_in(item)


def replies(table, _):
    """To every question about one card of the player on turn, and to Ideas."""
    hand, person = table.hand, table.person_to_play
    if not (person and hand.board.drawn):
        return
    targets = (None, "new", "pile", *range(1, len(hand.board.melds) + 2))
    questions = [Question(hand.view().cards[-1:], target) for target in targets]
    for question in (*questions, Question(ideas=True)):
        answer = answer_for(table, person, question)
        yield choices(answer.turn, question.cards, _)
        yield answer.why_not and as_line(feedback_wording(answer.why_not, _))


@pytest.mark.parametrize("language", long_after_first(["en", "it"]))
def test_nothing_that_the_page_is_sent_names_a_meld_by_number(language):
    match, sent, reader = Played(2), [], audience(language)
    for table in match:
        sent += [
            match.frame(person, language=language) for person in (table.person_to_act, WATCHER)
        ]
        sent += replies(table, reader.translator)
    for number, (stored, hand) in enumerate(zip(match.stored, match.hands, strict=True), 1):
        states, steps = states_of(table, number, stored), steps_of(table, number, stored)
        view = view_for(table, 1, True)
        sent += [on_request.step_frame(view, number, hand, steps, s.turn, reader) for s in steps]
        sent.append(on_request.history(hand, reader))
        sent.append(on_request.review(review(states[0], states[-1], 0), hand, reader))
    texts = set(texts_in(msgspec.to_builtins(sent)))
    assert [text for text in texts if NUMBERED.search(NOT_A_MELD.sub("", text))] == []
    assert sum(bool(re.search(r"to the \w+s|\b(ai|agli|alle) ", text)) for text in texts) > 10
