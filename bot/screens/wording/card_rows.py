"""A move as rows of cards, which each face draws: whole melds, a discard, two from the stock."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from bot.i18n.translator import Translator
from bot.rhum.cards import Cards, is_wild
from bot.rhum.melds import Meld, stands_for
from bot.rhum.moves import Discard, Draw, Moves, Take
from bot.rhum.view import View
from bot.screens.wording.phrases import row
from bot.screens.wording.text import Bold, Text, joined
from bot.structs import replace


class Group(Struct, frozen=True):
    """Cards that stay together."""

    label: str
    cards: Cards
    means: Cards = ()  # what each card of a run stands for
    marked: tuple[bool, ...] = ()  # by card, if any stand out
    backs: int = 0  # cards that lie face down


class CardRow(Struct, frozen=True):
    title: str
    look: Literal["given", "played", "better"]
    groups: tuple[Group, ...]


def marking(cards: Cards, named: Cards) -> Group:
    """Cards with no label, among which those that are named stand out."""
    marked = (cards[:i].count(card) < named.count(card) for i, card in enumerate(cards))
    return Group("", cards, marked=tuple(marked))


def groups_of(view: View, moves: Moves, _: Translator) -> list[Group]:
    """What a move leaves on the table, in whatever order it was laid."""
    if isinstance(moves[0], Draw):
        # Translators: names a move, beside its cards in a review. A verb, up to 16 letters.
        return [Group(_.pgettext("caption", "Draw two"), (), backs=2)]
    after = view.after(*moves).board
    groups = list(_melds(view.board.melds, after.melds, _))
    if isinstance(moves[0], Take):
        groups.sort(key=lambda group: view.board.pile[-1] not in group.cards)
        # Translators: names a move, beside its cards in a review. A verb, up to 16 letters.
        groups[0] = replace(groups[0], label=_.pgettext("caption", "Take the pile"))
    if isinstance(last := moves[-1], Discard):
        if after.over:
            # Translators: names a move, beside its cards in a review. A verb, up to 16 letters.
            caption = _.pgettext("caption", "Discard and close")
        else:
            # Translators: names a move, beside its cards in a review. A verb, up to 16 letters.
            caption = _.pgettext("caption", "Discard")
        groups.append(Group(caption, last.spent))
    return groups


def _melds(before: Sequence[Meld], after: Sequence[Meld], _: Translator) -> Iterator[Group]:
    for number, meld in enumerate(after):
        cards, start = meld.cards, meld.start
        means = () if start is None else stands_for(cards, start)
        if number >= len(before):
            a_set = tuple(sorted(cards, key=lambda card: (is_wild(card), card)))
            # Translators: names a move, beside its cards in a review. A verb, up to 16 letters.
            yield Group(_.pgettext("caption", "Meld"), cards if means else a_set, means)
        elif (old := before[number]) != meld:
            low = 0 if old.start is None or start is None else old.start - start
            added = (not low <= i < low + len(old.cards) for i in range(len(cards)))
            # Translators: names a move, beside its cards in a review. A verb, up to 16 letters.
            yield Group(_.pgettext("caption", "Add"), cards, means, tuple(added))


def rows_text(rows: Sequence[CardRow]) -> Text:
    """The rows where nothing can be drawn. Each meld has a line, so that none is broken."""

    def group(one: Group) -> Text:
        marks = one.marked or (False,) * len(one.cards)
        cards = (
            (Bold((card,)),) if marked else row((card,))
            for card, marked in zip(one.cards, marks, strict=True)
        )
        return joined(": ", ((one.label,) if one.label else (), joined(" ", cards)))

    return joined(
        "\n", (joined("\n  ", ((Bold((r.title,)),), *map(group, r.groups))) for r in rows)
    )
