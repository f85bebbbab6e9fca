"""What the buttons offer is what the engine accepts."""

from itertools import combinations, permutations
from random import Random

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from bot.computer.ideas import ideas
from bot.computer.levels import plan
from bot.rhum import read_cards
from bot.rhum.cards import JOKER, is_wild, write_cards
from bot.rhum.moves import Add, Discard, Draw, Lay, Take
from bot.table.feedback import Refused
from bot.table.state import Draft
from bot.table.turn.offers import Turn
from bot.table.turn.takes import ready_takes
from bot.table.views import view_for
from tests.support.games import any_rules, every_card, position, random_hand, seeds
from tests.support.tables import pick, press, table_with


def gist(cards):
    """Which wild takes which place is no choice."""
    return tuple(JOKER if is_wild(card) else card for card in cards)


def left_by(view):
    """What a move is judged by: the melds that it leaves."""
    melds = [
        (
            m.start,
            gist(
                m.cards if m.start is not None else sorted(m.cards, key=lambda c: (is_wild(c), c))
            ),
        )
        for m in view.board.melds
    ]
    return tuple(melds), view.cards


def offered(table):
    """Every offer, those behind a question too."""
    for offer in Turn(table).offers():
        if offer.kind in ("choose_meld", "choose_add", "choose_split", "ask_discard"):
            yield from Turn(press(table, offer.name)).offers()
        else:
            yield offer


@settings(max_examples=25)
@given(any_rules, seeds)
def test_every_offer_is_accepted_and_no_card_goes_astray(rules, seed):
    rng = Random(seed)
    table = table_with(random_hand(seed, rules, rng.choice([2, 3, 4]), rng.choice([0, 1500])))
    for _ in range(150):
        turn = Turn(table)
        offers = turn.offers()
        assert len({offer.name for offer in offers}) == len(offers)
        assert all(turn.view.allows(offer.moves) for offer in offers)
        if turn.picking and not turn.draft.menu and turn.cards and rng.random() < 0.4:
            table = pick(table, [rng.choice(turn.cards)])
            continue
        offer = rng.choice(offers)
        if offer.kind == "ideas" and not ideas(turn.view):
            continue
        closes = view_for(table, table.person_to_play).own_turn.closes(offer)
        table = press(table, offer.name)
        if table.phase != "play":
            assert closes or offer.kind == "discard"
            return
        assert not closes
        assert every_card(table.hand) == rules.pack


@settings(max_examples=20)
@given(any_rules, seeds)
def test_a_selection_is_offered_every_move_that_the_engine_accepts_for_it(rules, seed):
    rng, hand = Random(seed), random_hand(seed, rules, 3)
    for _ in range(rng.randint(8, 25)):
        after = hand.play(plan("easy", hand.view())[0], lambda cards, _: cards)
        hand = hand if after.board.over else after
    if not hand.board.drawn:
        hand = hand.play(Draw(), None)
    table, view = table_with(hand), hand.view()
    cards = sorted(rng.sample(view.cards, min(7, len(view.cards))))
    for picked in {part for size in (1, 2, 3) for part in combinations(cards, size)}:
        tries = []
        for order in set(permutations(picked)):
            tries.append((Lay((order,)),))
            for number, _ in view.board.melds_of(view.side):
                for cut in range(len(order) + 1):
                    ends = (Add(number, order[:cut], True), Add(number, order[cut:]))
                    ends = tuple(move for move in ends if move.cards)
                    tries += [ends, ends[::-1]]
        legal = {left_by(view.after(*moves)) for moves in tries if view.allows(moves)}
        offers = list(offered(replace(table, draft=Draft(picked=picked))))
        laying = [offer.moves for offer in offers if offer.kind in ("meld", "add")]
        assert {left_by(view.after(*moves)) for moves in laying} == legal
        assert any(offer.moves == (Discard(picked[0]),) for offer in offers) == (len(picked) == 1)


@settings(max_examples=12)
@given(any_rules, seeds)
def test_a_whole_hand_of_a_computers_moves_can_be_made_by_buttons(rules, seed):
    table = table_with(random_hand(seed, rules, total=1500 * (seed % 2)), ideas=False)
    while table.phase == "play":
        view = Turn(table).view
        move = plan("easy", view)[0]
        if isinstance(move, Take):
            table = press(table, "begin_take")
        if isinstance(move, Take | Lay):
            # Meld by meld: the move is complete as soon as it is legal.
            for meld in move.melds:
                table = choose(
                    pick(table, meld),
                    lambda o, m=meld: sorted(o.cards) == sorted(m) and o.kind != "add",
                )
                if table.phase != "play" or not table.draft.staged:
                    break
            assert not table.draft.staged
        else:
            goal = left_by(view.after(move))
            table = choose(
                pick(table, move.spent),
                lambda o, v=view, g=goal: o.moves and left_by(v.after(*o.moves)) == g,
            )
    assert len(table.match.hands) == 1


def choose(table, wanted):
    for offer in Turn(table).offers():
        if offer.kind in ("choose_meld", "choose_add", "choose_split", "ask_discard"):
            asked = press(table, offer.name)
            if found := next(filter(wanted, Turn(asked).offers()), None):
                return press(asked, found.name)
        elif wanted(offer):
            return press(table, offer.name)
    pytest.fail("no button makes that move")


def test_taps_cycle_through_a_cards_copies():
    table, seven = table_with(position("7H 7H KS")), read_cards("7H")
    counts = [len((table := pick(table, seven)).draft.picked) for _ in range(4)]
    assert counts == [1, 2, 0, 1]


def test_take_pile_is_offered_only_when_it_is_legal():
    def names(cards, **kind):
        table = table_with(position(cards, pile="9D", drawn=False, **kind))
        return [offer.name for offer in Turn(table).offers()]

    assert names("9H 9C KS") == ["draw", "begin_take"]
    assert names("9H 8C KS", ours=["9S 9S 9C"]) == ["draw"]
    assert names("9H 9C KS", needs=150) == ["draw"]
    with pytest.raises(Refused):
        press(table_with(position("9H KS", pile="9D", drawn=False)), "begin_take")


def test_ready_takes_spare_the_wilds_and_lay_no_more_than_they_must():
    view = position("9H 9C 10D JD JK 4D 5D 6D KS", pile="9D", drawn=False).view()
    assert [write_cards(take.spent) for take in ready_takes(view)] == ["9H 9D 9C", "9D 10D JD"]
    view = position("9H 9C 3H 3D 3S 5C 6C 7C", pile="9D", drawn=False, needs=150).view()
    assert [str(take) for take in ready_takes(view)] == ["take 3S 3H 3D / 9H 9D 9C"]


def test_ideas_are_a_close_an_opening_the_best_melds_and_all_additions():
    def found(cards, **kind):
        view = position(cards, **kind).view()
        return {idea.name: "; ".join(map(str, idea.moves)) for idea in ideas(view)}

    assert found("3H 3D 3S 5C 6C JK KS", needs=150) == {
        "close": "meld 3S 3H 3D / 5C 6C JK; discard KS",
        "opening": "meld 3S 3H 3D",
        "melds": "meld 3S 3H 3D / 5C 6C JK",
    }
    assert found("8H 4C 4D 4S KS QD", ours=["5H 6H 7H"]) == {
        "melds": "meld 4S 4D 4C",
        "additions": "add 1 8H",
    }
    assert found("8H 4C KS") == {}
