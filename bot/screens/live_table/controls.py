"""What the page offers a player: choices of cards, commands, votes, and the prompt above them."""

from typing import Literal

from msgspec import Struct

from bot.i18n.translator import Translator
from bot.rhum.cards import Cards
from bot.rhum.moves import Add, Lay
from bot.screens.audience import Audience
from bot.screens.wording.evening import round_result
from bot.screens.wording.labels import cards_of_parts, label, parts_of
from bot.screens.wording.names import plain_names, plain_place
from bot.screens.wording.phrases import command_label, discard_warning, feedback_text, plan_text
from bot.screens.wording.status import (
    away_text,
    between_hands,
    opening_text,
    result_text,
    tally_text,
    vote_count,
    vote_question,
)
from bot.screens.wording.text import Line, Text, as_line, as_plain, fill, joined
from bot.table.commands import Command, Listed
from bot.table.feedback import Say, cannot_take
from bot.table.views import BallotView, Kind, Offer, TableView, Target, TurnView

_LAYS = ("meld", "stage", "split", "take")


class Choice(Struct, frozen=True):
    offer: str  # with the cards, this is what the page sends back
    kind: Kind
    cards: Cards
    target: Target | None  # where the cards can be dropped to make it
    end: Literal["low", "high"] | None  # of a run
    label: Line
    detail: Line  # tells it from the others, where the label does not
    warning: Line  # a question to ask first
    parts: tuple[Cards, ...]  # of a split: each new meld, and each meld's additions
    final: bool  # it cannot be undone


def choices(turn: TurnView, cards: Cards, _: Translator) -> tuple[Choice, ...]:
    """The turn's offers, for the cards asked about. With no cards, each choice names its own."""
    return tuple(_choice(offer, turn, cards, _) for offer in turn.offers)


def _choice(offer: Offer, turn: TurnView, cards: Cards, _: Translator) -> Choice:
    kind, first = offer.kind, offer.moves[0] if offer.moves else None
    target: Target | None = None
    end: Literal["low", "high"] | None = None
    detail: Text = ()
    warning: Text = ()
    if kind == "add" and isinstance(first, Add):
        cards, target = offer.cards, first.number
        if turn.drafted.board.melds[target - 1].start is not None and len(offer.moves) == 1:
            end = "low" if first.low else "high"
    elif first and kind in ("discard", "ask_discard"):
        cards, target = first.spent, "pile"
        if kind == "ask_discard" and not turn.closes(offer):
            warning = discard_warning(cards[0], cards[:1], _)
        kind = "discard"
    elif kind in _LAYS:
        # Before the draw, the pile's top card has been picked for them.
        target = "pile" if len(turn.picked) > len(cards) else "new"
    if kind in (*_LAYS, "add"):
        detail = joined(" / ", parts_of(offer, turn, _, numbered=False))
    elif kind == "idea" or (first and kind == "ready_take" and len(first.spent) > 5):
        detail = plan_text(offer.moves, turn.drafted, _)
    text = label(offer, turn, _, brief=kind in ("meld", "add", "split"), numbered=False)
    if detail and as_plain(detail) in as_plain(text):
        detail = ()
    return Choice(
        offer=offer.name,
        kind=kind,
        cards=cards,
        target=target,
        end=end,
        label=as_line(text),
        detail=as_line(detail),
        warning=as_line(warning),
        parts=cards_of_parts(offer, turn) if offer.is_split else (),
        final=turn.closes(offer) or not all(isinstance(move, Lay | Add) for move in offer.moves),
    )


class Button(Struct, frozen=True):
    name: str  # of a table's command, or of one that the page obeys by itself
    label: str
    value: int


class Ballot(Struct, frozen=True):
    id: int
    text: str
    answers: tuple[Button, ...]


def buttons(section: Literal["main", "menu"], view: TableView, _: Translator) -> tuple[Button, ...]:
    commands = [listed for listed in view.commands if listed.section == section]
    others = _buttons([listed for listed in commands if listed.command.name != "cut"], view, _)
    if view.role == "cutting" and section == "main":
        # One button for the chat's five: the page may send any depth in place of this one.
        # Translators: a button, up to 14 letters. A verb: cut the pack.
        return (Button("cut", _("✂️ Cut"), len(view.options.rules.pack) // 2), *others)
    return others


def _buttons(commands: list[Listed], view: TableView, _: Translator) -> tuple[Button, ...]:
    return tuple(
        Button(listed.command.name, command_label(listed, _), listed.command.value)
        for listed in commands
        if listed.command != Command("clock", view.options.clock)
    )


def ballots(view: TableView, audience: Audience) -> tuple[Ballot, ...]:
    return tuple(_ballot(ballot, view, audience) for ballot in view.ballots)


def _ballot(ballot: BallotView, view: TableView, audience: Audience) -> Ballot:
    where = (plain_place(view, audience),) if view.kind.chatless else ()
    lines = (
        where,
        (vote_question(ballot.box, view, audience),),
        vote_count(ballot, view, audience),
    )
    text = as_plain(joined("\n", lines))
    answers = [] if view.seat is None else view.answers(ballot.id)  # a watcher has no say here
    return Ballot(ballot.id, text, _buttons(answers, view, audience.translator))


def prompt(view: TableView, audience: Audience) -> Text:
    _ = audience.translator
    if view.phase == "lobby" and view.role == "watching":
        return (_("You are watching. Nothing has been dealt yet."),)
    if view.phase == "lobby" and view.seat is None:
        return (
            _("All four seats are taken.") if view.is_full else _("Touch a chair to sit down."),
        )
    if view.phase == "lobby":
        # Translators: to change seats. To deal is to give out the cards.
        return (_("Touch a chair to move. Deal when everyone is here."),)
    if view.phase == "over":
        taught = view.kind.guided and view.the_match().hands
        result = result_text("taught" if taught else "agreed", view, audience)
        return joined("\n", (result, tally_text(view, audience), round_result(view, audience)))
    if view.held or view.role == "away":
        return away_text(view, _)
    if view.role == "cutting":
        return (_("Your cut: touch the pack. You keep a wild or a red three that shows."),)
    if (turn := view.own_turn) and view.kind.one_move and not turn.taking:
        opening = opening_text(turn, _) if turn.picking and turn.drafted.me.still_needs else ()
        return joined(" ", (("🎯 ", _("Find a better move.")), opening))
    if view.own_turn:
        return _own_turn(view.own_turn, _)
    if view.unready and not view.awaits_next_hand:
        return (_waiting_for(view, audience),)
    if view.interval or view.board is None:
        return between_hands(view, audience, timed=False)
    if view.covered and view.seat == view.to_act:
        return (_(Say.TIME_UP.value),)
    # Translators: it is this player's turn. Names cannot be declined.
    return (_("{name} to play", name=plain_names(view.who, audience)[view.to_act]),)


def _waiting_for(view: TableView, audience: Audience) -> str:
    """Whom the interval waits for. The page shows its clock beside this."""
    _, names = audience.translator, plain_names(view.who, audience)
    awaited = [seat for seat, who in enumerate(view.who) if who in view.unready]
    others = [names[seat] for seat in awaited if seat != view.seat]
    listed = _.listed(others)
    if view.seat not in awaited:
        # Translators: names cannot be declined. Guess no gender.
        return _("Waiting for {names} to tap Ready, or for the time to run out.", names=listed)
    if not others:
        # Translators: Ready is the button's label.
        return _("Tap Ready for the next hand, or wait for the time to run out.")
    # Translators: names cannot be declined. Guess no gender.
    return _(
        "Tap Ready for the next hand. Also waiting for {names}, until time is up.", names=listed
    )


def _own_turn(turn: TurnView, _: Translator) -> Text:
    if turn.guidance:
        return ("🎓 ", *fill(_(turn.guidance)))
    if turn.taking:
        top = turn.drafted.board.pile[-1:]
        text = fill(_("Lay a new meld with {card}. The pile's cards are marked."), card=top)
    elif turn.picking and not (turn.drafted.me.opened or turn.drafted.me.still_needs):
        text = (_("Open with a meld of your own if you can, then discard."),)
    elif turn.picking:
        text = (_("Lay what you can, then discard."),)
    elif any(offer.kind == "begin_take" for offer in turn.offers):
        text = (_("Your turn: draw two, or take the pile."),)
    else:
        text = (_("Your turn: draw two."),)
    if turn.picking and turn.drafted.me.still_needs:
        return (*opening_text(turn, _), "\n", *text)
    return text


def why_no_take(turn: TurnView, _: Translator) -> str:
    if turn.picking or turn.guidance or any(offer.kind == "begin_take" for offer in turn.offers):
        return ""
    return feedback_text(cannot_take(turn.drafted.me.still_needs).feedback, _)
