"""The taps of a real turn: the easy computer's choices, made with a person's buttons."""

from random import Random

from bot.computer.easy import least_connected
from bot.rhum.cards import without
from bot.rhum.moves import Lay, spent
from bot.rhum.search import best_laying
from bot.screens.chat.callback_data import CardTap, CutTap, NextHandTap, OfferTap
from bot.table.actions import Pick, Press
from bot.table.apply import apply
from bot.table.turn.offers import LAYING, Turn

# Which seats lay their melds card by card. The others use Lay all.
HALF, EVERYONE, NOBODY = (0, 1), (0, 1, 2, 3), ()
AT_ONCE = "at once"  # in their place: everyone picks all that they lay, and lays it with one button


def taps_of_turn(table, by_card=HALF):
    """The data of each button that the person on turn taps, until the turn has passed."""
    person, turn = table.seats[table.to_act].person, table.turn
    if table.awaits_next_hand:
        return [NextHandTap(table.id, turn).data]
    if table.phase == "cut":
        return [CutTap(table.id, turn, 52).data]
    taps, rng = [], Random(0)  # it only shuffles for the next hand, which is thrown away
    while table.playing and table.turn == turn:
        way = by_card if by_card == AT_ONCE else table.to_act in by_card
        choice, revision = _choose(Turn(table), way), table.draft.revision
        if isinstance(choice, str):
            taps.append(OfferTap(table.id, turn, revision, choice).data)
            action = Press(person, turn, revision, choice)
        else:
            taps.append(CardTap(table.id, turn, choice).data)
            action = Pick(person, turn, choice)
        table = apply(table, action, 0, rng).table
    return taps


def _choose(turn, by_card):
    """A card to pick, or the name of an offer to press."""

    def first(*kinds):
        offers = turn.offers()
        return next(offer.name for kind in kinds for offer in offers if offer.kind == kind)

    if turn.draft.menu:
        return first("meld", "stage", "add", "discard")
    if not turn.view.board.drawn:
        return first("ready_take", "begin_take", "draw")
    laying = best_laying(turn.view)
    if not laying:
        cards, kinds = (least_connected(turn.cards),), ("discard", "ask_discard")
    elif not by_card:
        return "lay_all"
    elif by_card == AT_ONCE:
        cards, kinds = spent(laying), ("split", *LAYING)
    elif isinstance(laying[0], Lay):
        cards, kinds = laying[0].melds[len(turn.draft.staged)], ("meld", "stage", "choose_meld")
    else:
        cards, kinds = laying[0].cards, ("add", "choose_add")
    missing = without(cards, turn.draft.picked)
    return missing[0] if missing else first(*kinds)
