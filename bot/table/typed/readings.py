"""Which readings of a typed move count, and whether one may be played without a question."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.rhum.faults import Fault, IllegalMove
from bot.rhum.moves import Moves
from bot.table.feedback import Refused, Say
from bot.table.turn.offers import Turn
from bot.table.typed.arguments import Parse
from bot.table.typed.matching import canonical, uses_every_word
from bot.table.typed.parser import Intent
from bot.table.typed.resolver import Resolver


class Readings(NamedTuple):
    moves: list[Moves]
    sure: bool  # if there is only one, it may be played unasked


def readings_of(turn: Turn, intent: Intent, parses: Sequence[Parse], final: bool) -> Readings:
    """The moves as they were typed; else what they could have meant; else the refusal.

    A reading that leaves a word out, or does what its verb does not say, is only ever offered.
    """
    resolver, search = Resolver(turn, final), _Search(turn)

    def as_typed(parse: Parse) -> list[Moves]:
        if intent.verb == "discard":
            return resolver.discards(parse)
        if intent.verb in ("add", "answer") or parse.target:
            if not turn.view.board.drawn:
                raise Refused(Fault.DRAW_FIRST)
            return resolver.additions(parse)
        return resolver.layings(parse, with_top=intent.verb == "take")

    if not (found := search.whole(parses, as_typed)):
        refusals = list(search.refusals)  # those of a second guess would only confuse
        found = search.whole(intent.plurals, as_typed)
        # "Play 7♣" may be said of a card that fits a meld.
        may_add = intent.verb == "meld" and turn.view.board.drawn
        added = search.whole(parses, resolver.additions) if may_add else []
        if added or not found:
            if offered := [*found, *added] or list(search.in_part.values()):
                return Readings(offered, sure=False)
            # A number that names no meld was more likely a card.
            raise min(refusals, key=lambda refusal: refusal.say is Fault.NO_SUCH_MELD)
    unasked_for = resolver.guessed or intent.verb == "set_aside"
    return Readings(found, sure=not (unasked_for and turn.offer_for(found[0]).kind == "take"))


class _Search:
    """Tries parses, and keeps what it passes over: refusals, and readings that leave a word out."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.refusals: list[Refused] = []
        self.in_part: dict[object, Moves] = {}

    def whole(self, parses: Sequence[Parse], read: Callable[[Parse], list[Moves]]) -> list[Moves]:
        """The different moves that use all of a parse's words, if the buttons would allow them."""
        view = self._turn.view
        found: dict[object, Moves] = {}
        for parse in parses:
            for moves in self._tried(parse, read):
                if objection := self._turn.objection(moves):
                    self.refusals.insert(0, objection)
                else:
                    kept = found if uses_every_word(view, moves, parse) else self.in_part
                    kept.setdefault(canonical(view, moves), moves)
        return list(found.values())

    def _tried(self, parse: Parse, read: Callable[[Parse], list[Moves]]) -> list[Moves]:
        try:
            return read(parse)
        except IllegalMove as illegal:
            self.refusals.append(Refused(illegal.fault, illegal.cards, **illegal.figures))
        except Refused as refusal:
            if refusal.say is Say.TOO_VAGUE:
                raise
            self.refusals.append(refusal)
        return []
