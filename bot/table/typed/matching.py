"""Whether a move answers to what was typed, and whether two moves are the same."""

from collections.abc import Iterable

from bot.rhum.cards import JOKER, Card, Cards, is_wild, lacking, rank_of
from bot.rhum.melds import Meld, check_meld, naturals_of, stands_for
from bot.rhum.moves import Add, Lay, Move, Moves, Take, spent
from bot.rhum.view import View
from bot.table.typed.arguments import CardPattern, Parse, Target
from bot.table.typed.lexer import of_rank


def stood_for(cards: Cards, start: int | None) -> set[Card]:
    """What the wilds of a meld stand for. In a set, that is any card of its rank."""
    if start is None:
        return set(of_rank(rank_of(naturals_of(cards)[0]))) if any(map(is_wild, cards)) else set()
    meanings = zip(cards, stands_for(cards, start), strict=True)
    return {meaning for card, meaning in meanings if is_wild(card)}


def wilds_of(view: View, moves: Moves) -> set[Card]:
    """What the wilds that these moves lay stand for."""
    meanings: set[Card] = set()
    for move in moves:
        if isinstance(move, Take | Lay):
            meanings.update(*(stood_for(m, check_meld(m, view.rules)) for m in move.melds))
        elif isinstance(move, Add):
            before, view = view.board.melds[move.number - 1], view.after(move)
            after = view.board.melds[move.number - 1]
            old = set() if before.start is None else stood_for(before.cards, before.start)
            meanings |= stood_for(after.cards, after.start) - old
    return meanings


def meant(wanted: Iterable[CardPattern], meanings: set[Card]) -> bool:
    return all(one.means & meanings for one in wanted if one.means)


def is_target(target: Target, number: int, meld: Meld) -> bool:
    shown = {*meld.cards, *stood_for(meld.cards, meld.start)}
    return (
        target.number in (None, number)
        and target.run in (None, meld.start is not None)
        and all(cards & shown for cards in target.holds)
    )


def fits_ends(view: View, moves: Moves, target: Target) -> bool:
    """A set has no ends, so any will do for it."""
    return all(
        target.low in (None, move.low) or view.board.melds[move.number - 1].start is None
        for move in moves
        if isinstance(move, Add)
    )


def uses_every_word(view: View, moves: Moves, parse: Parse) -> bool:
    """Whether the moves have the runs, the sets and the number of melds that were spoken of.

    A parse's other words choose the cards and their place, so no reading can leave those out.
    """
    new = [meld for move in moves if isinstance(move, Take | Lay) for meld in move.melds]
    starts = [check_meld(meld, view.rules) for meld in new]
    numbers = {move.number for move in moves if isinstance(move, Add)}
    starts += [meld.start for n, meld in enumerate(view.board.melds, 1) if n in numbers]
    sets = starts.count(None)
    return parse.melds in (0, len(new)) and parse.sets <= sets and parse.runs <= len(starts) - sets


def described(view: View, choices: list[Moves], parse: Parse) -> list[Moves]:
    """Those of the choices on a screen of which all that was said is true."""
    choices = [moves for moves in choices if _describes(view, moves, parse)]
    if (target := parse.target) and target.low is not None and len(choices) > 1:
        # For a new run, "low" is the one that starts lowest.
        if not any(isinstance(moves[0], Add) for moves in choices):
            starts = {moves: sum(_starts(view, moves[0])) for moves in choices}
            end = (min if target.low else max)(starts.values())
            return [moves for moves in choices if starts[moves] == end]
        choices = [m for m in choices if _runs_only(view, m)] or choices
    # A card that a wild could stand for is an answer, even if all the choices hold it elsewhere.
    meanings = [m for m in choices if all(w.cards & wilds_of(view, m) for w in parse.wanted)]
    choices = meanings or choices
    # Melds named in full count for more than the same cards in other melds.
    return [moves for moves in choices if _names_melds(moves[0], parse)] or choices


def _describes(view: View, moves: Moves, parse: Parse) -> bool:
    target = parse.target or Target()
    melds = {m.number: view.board.melds[m.number - 1] for m in moves if isinstance(m, Add)}
    if melds:
        placed = any(is_target(target, *numbered) for numbered in melds.items())
    else:
        placed = target == Target(low=target.low)
    meanings = wilds_of(view, moves)
    shown = {*spent(moves), *meanings, *(card for meld in melds.values() for card in meld.cards)}
    return (
        placed
        and uses_every_word(view, moves, parse)
        and fits_ends(view, moves, target)
        and meant(parse.wanted, meanings)
        and all(one.cards & shown for one in parse.wanted)
    )


def _starts(view: View, move: Move) -> list[int]:
    melds = move.melds if isinstance(move, Take | Lay) else ()
    return [check_meld(meld, view.rules) or 0 for meld in melds]


def _runs_only(view: View, moves: Moves) -> bool:
    added_to = (view.board.melds[move.number - 1] for move in moves if isinstance(move, Add))
    return all(meld.start is not None for meld in added_to)


def _names_melds(move: Move, parse: Parse) -> bool:
    melds = move.melds if isinstance(move, Take | Lay) else ()
    named = ([min(one.cards) for one in group] for group in parse.groups)
    return all(
        any(len(m) == len(cards) and not lacking(m, cards) for m in melds) for cards in named
    )


def canonical(view: View, moves: Moves) -> object:
    """Equal for two moves that leave the same table. Which wild goes where is no choice."""

    def plain(cards: Cards) -> Cards:
        return tuple(sorted(JOKER if is_wild(card) else card for card in cards))

    parts = []
    for move in moves:
        if isinstance(move, Take | Lay):
            parts += [
                (0, at, plain(m)) for at, m in zip(_starts(view, move), move.melds, strict=True)
            ]
        elif isinstance(move, Add):
            parts.append((move.number, int(move.low), plain(move.cards)))
        else:
            parts.append((-1, 0, plain(move.spent)))
    return tuple(sorted(parts))
