"""What has happened in a hand, in a line for each turn."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from bot.i18n.translator import Translator
from bot.rhum.moves import Add, Discard, Draw, Lay, Take
from bot.rhum.search import worth
from bot.rhum.view import Played
from bot.screens.wording.melds import to_meld
from bot.screens.wording.phrases import melds_text, row
from bot.screens.wording.status import ending_text
from bot.screens.wording.text import Text, as_line, fill, joined
from bot.table.people import Who
from bot.table.views import CutMade, FinishedHandView, HandStep, PublicHand


class TurnLine(NamedTuple):
    turn: int  # 0 for the cut. A reshuffle goes with the turn before it
    full: Text
    brief: Text  # with points for the cards laid, which a picture marks
    terse: Text = ()  # one line of a caption, whose picture tells the rest


def turn_lines(
    public_hand: PublicHand, who: Sequence[Who], names: Sequence[str], _: Translator, since: int = 0
) -> Iterator[TurnLine]:
    if public_hand.cut and since <= 0:
        text = _cut_text(public_hand.cut, names, _)
        yield TurnLine(0, text, text, text)
    reshuffle = (_("🔀 The stock ran out, so the pile was shuffled under it."),)
    reshuffled = (_("🔀 The pile was reshuffled."),)
    if public_hand.reshuffled_on == since:
        yield TurnLine(since - 1, reshuffle, reshuffle, reshuffled)
    # Translators: a line of the history: "Anna drew, laid 5♥ 6♥ 7♥, discarded K♦". Put a colon
    # after the name if the moves are nouns.
    line = _("{name} {moves}")
    melds = public_hand.board.melds
    log = (played for played in public_hand.board.log if played.turn >= since)
    for (turn, seat), moves in groupby(log, key=lambda played: (played.turn, played.seat)):
        name = names[seat]
        if turn in public_hand.computers_turns and who[seat] > 0:
            # Translators: takes the place of a name in the history, when the computer played that
            # turn.
            name = _("🤖 for {name}", name=name)
        played = tuple(moves)
        added_to = (melds[p.move.number - 1] for p in played if isinstance(p.move, Add))
        forms = _turn_text(played, tuple(to_meld(meld, _) for meld in added_to), _)
        yield TurnLine(turn, *(fill(line, name=name, moves=form) for form in forms))
        if public_hand.reshuffled_on == turn + 1:
            yield TurnLine(turn, reshuffle, reshuffle, reshuffled)


@lru_cache(2048)
def _turn_text(
    turn: tuple[Played, ...], to_melds: tuple[str, ...], _: Translator
) -> tuple[Text, ...]:
    """Its three forms. Every seat is shown a turn again at each move of the next round."""
    names = iter(to_melds)
    told = [_played_text(played, names, _) for played in turn]
    brief = _in_brief(turn, told, _)
    # A draw goes without saying, and the discard after a take begins the new pile.
    terse = brief[:2] if isinstance(turn[0].move, Take) else brief[1:] or brief
    return tuple(as_line(joined(", ", parts)) for parts in (told, brief, terse))


def _cut_text(cut: CutMade, names: Sequence[str], _: Translator) -> Text:
    if cut.kept:
        # Translators: {n} is how many cards were lifted. Guess no gender: use the present tense,
        # or a label.
        template = _("✂️ {name} cut {n}, kept {kept}, showed {card}")
    else:
        # Translators: {n} is how many cards were lifted. Guess no gender: use the present tense,
        # or a label.
        template = _("✂️ {name} cut {n}, showed {card}")
    shown = (cut.shown,) if cut.shown else ()
    return fill(template, name=names[cut.seat], n=cut.depth, kept=row(cut.kept), card=shown)


def _in_brief(turn: Sequence[Played], told: Sequence[Text], _: Translator) -> list[Text]:
    pairs = zip(turn, told, strict=True)
    kept = [text for played, text in pairs if isinstance(played.move, Draw | Discard)]
    if isinstance(turn[0].move, Take):
        # Translators: one of the {moves} in "{name} {moves}". {n} is the pile's size. Guess no
        # gender: use the present tense, or a label.
        kept.insert(0, (_("took the pile ({n})", n=len(turn[0].pile)),))
    if laid := worth(tuple(played.move for played in turn)):
        # Translators: one of the {moves} in "{name} {moves}". Guess no gender: use the present
        # tense, or a label.
        kept.insert(1, (_("laid +{points}", points=laid),))
    return kept


def _played_text(played: Played, to_melds: Iterator[str], _: Translator) -> Text:
    match move := played.move:
        case Draw():
            # Translators: one of the {moves} in "{name} {moves}". Guess no gender: use the present
            # tense, or a label.
            return (_("drew"),)
        case Take():
            melds = melds_text(move.melds)
            # Translators: one of the {moves} in "{name} {moves}". {n} is the pile's size. Guess no
            # gender: use the present tense, or a label.
            return fill(_("took the pile ({n}) with {melds}"), n=len(played.pile), melds=melds)
        case Lay():
            # Translators: one of the {moves} in "{name} {moves}". Guess no gender: use the present
            # tense, or a label.
            return fill(_("laid {melds}"), melds=melds_text(move.melds))
        case Add():
            # Translators: one of the {moves} in "{name} {moves}": "added K♥ to the kings". Guess
            # no gender: use the present tense, or a label.
            return fill(_("added {cards} {to_meld}"), cards=row(move.cards), to_meld=next(to_melds))
        case Discard():
            # Translators: one of the {moves} in "{name} {moves}". Guess no gender: use the present
            # tense, or a label.
            return fill(_("discarded {card}"), card=(move.card,))


def step_title(at: int, last: int, _: Translator) -> str:
    return _("Turn {n} of {last}", n=at, last=last) if at else _("The deal")


def step_lines(
    step: HandStep, hand: FinishedHandView, names: Sequence[str], _: Translator
) -> list[TurnLine]:
    """One turn of a finished hand. What came from the stock is no secret any more."""
    told = turn_lines(step.public_hand, hand.who, names, _, step.turn)
    lines = [line for line in told if line.turn == step.turn]
    if step.drawn:
        drawn = fill(_("From the stock: {cards}"), cards=row(step.drawn))
        lines.append(TurnLine(step.turn, drawn, ()))
    if step.public_hand.board.over:
        ending = (ending_text(hand, names, _),)
        lines.append(TurnLine(step.turn, ending, ending))
    return lines
