"""A position as small whole numbers, for the networks to weigh.

They come in four groups, so that a choice recounts only what it changes. weights.json follows
their order: put a new one at the end of its group, and train again. Older weights then still play
as they did, since a network ignores the features that it has no weights for.
"""

from bot.computer.card_counts import ACES, ALL, BLACK_THREES, HIGH, ONE, REDS, WILDS_AT, copies
from bot.computer.card_reading import Other, Reading
from bot.computer.growth import melding_under
from bot.computer.layings import Laying
from bot.rhum.cards import JOKER, Card, rank_of
from bot.rhum.rules import FEWEST_NATURALS
from bot.rhum.view import View

Numbers = tuple[int, ...]

_NOBODY = (0,) * 13
# Roughly, the chance that a player closes in their next turn, by the cards that they hold.
_CLOSES = (0, 0.4, 0.35, 0.3, 0.25, 0.2, 0.16, 0.12, 0.09, 0.07, 0.05, 0.04, 0.03)


class Features:
    def __init__(self, view: View) -> None:
        self.view = view
        self.reading = reading = Reading(view)
        melding = melding_under(view.rules)
        self._links, self._growth = melding.links, melding.growth
        self._unseen = reading.unseen
        self._unseen_reds = reading.unseen & REDS
        self._rivals = sum(other.known for other in reading.others if other != reading.partner)
        self._partners = copies(reading.partner.known) if reading.partner else 0
        self._partners_share = reading.partner.share if reading.partner else 0
        reds = max(1, self._unseen_reds.bit_count())
        self._partners_reds = reading.expected_reds(reading.partner) / reds
        goes_on = 1.0
        for other in reading.others:
            goes_on *= 1 - _CLOSES[min(view.board.seats[other.seat].held, len(_CLOSES) - 1)]
        self._threat = round(16 * (1 - goes_on))  # that the hand ends before our next turn

    def scene(self) -> Numbers:
        """What no choice of this turn changes."""
        board, rules, reading = self.view.board, self.view.rules, self.reading
        players = len(board.seats)
        return (
            reading.partner is None,
            not rules.set_may_repeat_suit(adding=True),  # a second copy is of no use to a set
            rules.most_wilds(FEWEST_NATURALS) == 1,
            board.stock // 2,
            max(0, 2 * players + 2 - board.stock) * (1 + (rules.empty_stock == "end")),
            min(board.turn, 24),
            self._unseen_reds.bit_count(),
            reading.unseen_wilds,
            (self._unseen & BLACK_THREES).bit_count(),
            min(seat.held for i, seat in enumerate(board.seats) if i != self.view.seat),
            *self._seat(reading.next),
            *self._seat(reading.previous),
            *(self._seat(reading.partner) if reading.partner else _NOBODY),
            *self._their_melds(reading.next),
            *self._their_melds(reading.previous),
            round(16 * reading.expected_reds(reading.next)),
            round(16 * reading.expected_reds(reading.previous)),
            round(16 * reading.expected_reds(reading.partner)),
            rules.sets_grow,
            self._threat,
            len(reading.passed),
            *self._in_store(reading.next),
            *self._in_store(reading.previous),
            *(self._in_store(reading.partner) if reading.partner else (0, 0, 0)),
        )

    def _in_store(self, other: Other) -> Numbers:
        """Of a seat's known cards: those that it could lay, and those that lack one card."""
        known = copies(other.known)
        run, near, _, two, three = self._links(other.known)
        ready = known & (run | three | other.fits)
        linked = known & (near | two) & ~ready
        return ready.bit_count(), linked.bit_count(), (linked & REDS).bit_count()

    def _seat(self, other: Other) -> Numbers:
        standing, known = self.view.board.seats[other.seat], copies(other.known)
        reds = self._unseen_reds
        return (
            standing.held,
            max(0, 4 - standing.held),
            max(0, 8 - standing.held),
            standing.opened,
            not standing.opened and standing.needs > 0,
            len(standing.known),
            (known & REDS).bit_count(),
            other.known >> WILDS_AT,
            round(16 * other.share * reds.bit_count()),
            round(16 * other.share * (reds & other.fits).bit_count()),
            round(8 * other.share * self.reading.unseen_wilds * (not standing.opened)),
            (known & other.fits).bit_count(),
            # Still to play for the first time: the hand is as it was dealt.
            standing.held == 15 and not standing.opened,
        )

    def _their_melds(self, other: Other) -> Numbers:
        return (
            other.melds,
            (self._unseen & other.fits).bit_count(),
            (self._unseen_reds & other.fits).bit_count(),
            (self._unseen_reds & other.nearly & ~other.fits).bit_count(),
        )

    def table(self, laying: Laying, opened: bool, pile: int) -> tuple[Numbers, int, int]:
        """Our melds after a laying, and our hopes of the pile. Also the melds' two masks."""
        fits = nearly = room = 0
        for grown in map(self._growth, laying.melds):
            fits |= grown.fits
            nearly |= grown.nearly
            room += grown.room
        nearly &= ~fits
        unseen, reds, lying = self._unseen, self._unseen_reds, copies(pile)
        both = laying.hand + pile
        run, near, one, two, three = self._links(both)
        usable = run | three | fits
        wild = both >> WILDS_AT > 0
        numbers = (
            opened,
            not opened and self.view.me.needs > 0,
            len(laying.melds),
            min(room, 2),
            (unseen & fits).bit_count(),
            (unseen & nearly).bit_count(),
            (reds & fits).bit_count(),
            (reds & nearly).bit_count(),
            round(16 * self._partners_share * (reds & fits).bit_count()),
            round(4 * self._partners_share * (unseen & fits).bit_count()),
            (self._partners & fits).bit_count(),
            (self._partners & fits & REDS).bit_count(),
            (self._partners & nearly & REDS).bit_count(),
            (lying & usable).bit_count(),
            (lying & fits & REDS).bit_count(),
            (lying & usable & REDS).bit_count(),
            (lying & (near | two) & REDS).bit_count(),
            # Of the cards that might be thrown to us, the twentieths that would win the pile.
            20
            * (unseen & (run | two | near | one if wild else run | two)).bit_count()
            // max(1, self.reading.unseen_count),
            round(16 * self._partners_reds * (reds & fits).bit_count()),
            (reds & fits & self.reading.next.fits).bit_count(),
        )
        return numbers, fits, nearly

    def hand(self, hand: int, size: int, fits: int, nearly: int, needs: int) -> Numbers:
        """The cards kept. `needs` is what an opening must still be worth."""
        unseen, unseen_reds = self._unseen, self._unseen_reds
        held, wilds = (hand | hand >> 1) & ALL, hand >> WILDS_AT
        # Ready cards could be laid now. Of the loose ones, the linked lack one card or a wild.
        run, near, one, two, three = self._links(hand)
        melds, company = run | two, near | one
        layable = run | three | fits
        ready = held & layable
        loose = held ^ ready
        if ready:
            run, near, one, two, three = self._links(hand & ~layable)
        pairs, linked = loose & two, loose & (near | two)
        single = loose ^ linked
        outs = unseen & (run | two)  # what would make a meld of loose cards
        count, links = loose.bit_count(), linked.bit_count()
        joined = min(2 * wilds, links)
        stuck = red_outs = red_hopes = 0
        if reds := loose & REDS:
            stuck = (reds & single if wilds else reds).bit_count()
            _, by_run, by_rank, _, _ = self._links(hand & ~layable & REDS)
            hopes = unseen & (by_run | by_rank)
            red_hopes = hopes.bit_count()
            red_outs = (hopes if wilds else hopes & (melds | fits)).bit_count()
            if reds & (linked | nearly):
                red_outs += self.reading.unseen_wilds
        short = 0  # of the opening, in fives
        if needs:
            cards = ready & ~fits | linked if wilds else ready & ~fits
            worth = cards.bit_count() + (cards & HIGH).bit_count() + 4 * wilds
            short = max(0, needs // 5 - worth - 19 * (cards & REDS).bit_count())
        threat = self._threat
        return (
            size,
            size < 3 and 3 - size,
            size < 6 and 6 - size,
            wilds,
            wilds > 0,
            (held & HIGH).bit_count(),
            (held & ACES).bit_count(),
            (hand & ALL & ALL << 1).bit_count(),
            ready.bit_count(),
            (ready & HIGH).bit_count(),
            (ready & fits).bit_count(),
            pairs.bit_count(),
            links,
            (linked & HIGH).bit_count(),
            (loose & nearly).bit_count(),
            joined,
            max(0, 4 - count + joined),  # how near it is to closing
            max(0, 3 - single.bit_count()),
            outs.bit_count(),
            (unseen & melds).bit_count(),
            (unseen & (near | one)).bit_count() // 2,
            wilds and (unseen & company).bit_count() // 2,
            (held & BLACK_THREES).bit_count(),
            (held & REDS).bit_count(),
            (ready & REDS).bit_count(),
            (linked & REDS).bit_count(),
            (reds & nearly).bit_count(),
            stuck,
            red_outs,
            red_hopes,
            (unseen_reds & melds & ~fits).bit_count(),
            (unseen_reds & company & ~fits).bit_count(),
            wilds and (unseen_reds & (company | nearly) & ~fits).bit_count(),
            short,
            needs and not short and 1,
            (single & HIGH).bit_count(),
            (pairs & near).bit_count(),
            min(wilds, (linked & REDS).bit_count()),
            threat * (size + (held & HIGH).bit_count()) // 16,
            threat * ready.bit_count() // 8,
            threat * wilds // 2,
            threat * (held & REDS).bit_count() // 2,
            not loose,
            count - joined < 2,
            max(0, wilds - (links + 1) // 2),  # with no pair to join
            outs.bit_count() if count - joined < 5 else 0,
        )

    def lying(self, pile: int, size: int) -> Numbers:
        """The pile as we leave it."""
        cards, theirs, before = copies(pile), self.reading.next, self.reading.previous
        return (
            min(size, 30),
            (cards & HIGH).bit_count(),
            (cards & REDS).bit_count(),
            pile >> WILDS_AT,
            (cards & theirs.fits).bit_count(),
            (cards & before.fits).bit_count(),
            (cards & theirs.fits & REDS).bit_count(),
            (cards & before.fits & REDS).bit_count(),
        )

    def discard(self, discard: Card) -> Numbers:
        """The pile with this card on top, and what that offers the others."""
        reading, unseen = self.reading, self._unseen
        pile, card, danger = reading.pile, ONE[discard], reading.danger(discard)
        size, top = len(self.view.board.pile) + 1, 3 * card & ALL
        reds, wilds = (copies(pile + card) & REDS).bit_count(), pile + card >> WILDS_AT
        _, near, rank, _, _ = self._links(card)
        company = near | rank
        theirs, before = reading.next, reading.previous
        risk = 10 * danger.overall
        standing = self.view.board.seats[theirs.seat]
        run, _, _, _, three = self._links(pile + card + theirs.known)
        gift = copies(pile + card) & (run | three | theirs.fits)  # what a taker lays at once
        return (
            *self.lying(pile + card, size),
            discard == JOKER,
            top & REDS > 0,
            top & BLACK_THREES > 0,
            top & HIGH > 0,
            top & theirs.fits > 0,
            rank_of(discard) in reading.thrown,
            round(20 * danger.natural),
            round(20 * danger.company),
            round(2 * risk),
            round(risk * min(size, 20)),
            round(risk * reds),
            round(risk * min(wilds, 4)),
            round(risk * max(0, 7 - standing.held)),
            (unseen & rank).bit_count(),
            (unseen & near).bit_count(),
            (copies(pile) & company).bit_count(),
            (self._partners & company).bit_count(),
            (copies(before.known) & company).bit_count(),
            (self._unseen_reds & company).bit_count(),
            (copies(pile + self._rivals) & company & REDS).bit_count(),
            rank_of(discard) in reading.passed,
            round(risk * reading.expected_reds(theirs) * (company & REDS > 0)),
            gift.bit_count(),
            round(risk * gift.bit_count()),
            round(risk * (gift & REDS).bit_count()),
            round(risk * (not standing.opened)),
            round(risk * (standing.still_needs > 0)),
            (self._partners & top).bit_count(),
        )
