"""The questions asked at a table: a vote, a choice of seat, whom to remove, and at which table."""

from collections.abc import Mapping

from bot.i18n import LANGUAGES
from bot.screens.audience import Audience
from bot.screens.chat.callback_data import (
    AtTableTap,
    CancelTap,
    CommandTap,
    JoinTap,
    KickTap,
    StopAllWaitingTap,
    StopWaitingTap,
    TableCommand,
)
from bot.screens.chat.commands import command_button, command_buttons
from bot.screens.chat.live.group_table import seat_buttons
from bot.screens.chat.names import name_at, place
from bot.screens.chat.screen import Button, Screen, as_html, button, compose, escape, in_rows
from bot.screens.wording.names import plain_names
from bot.screens.wording.phrases import feedback_text
from bot.screens.wording.status import vote_count, vote_outcome, vote_question
from bot.table.events import BallotBox
from bot.table.feedback import Feedback, Say
from bot.table.people import Key
from bot.table.views import TableView


def ballot_box(box: BallotBox, view: TableView, audience: Audience) -> Screen:
    _, question = audience.translator, escape(vote_question(box, view, audience))
    ballot = next((ballot for ballot in view.ballots if ballot.id == box.ballot), None)
    if ballot is None:
        return Screen(compose([question, vote_outcome(box.ballot, view, _)]))
    # Translators: who proposed the vote. Guess no gender: use the present tense, or a label.
    asker = _("Asked by {name}.", name=name_at(view, box.who, audience)) if box.who else ""
    row = [
        command_button(
            c, view, _, "danger" if (ballot.motion, c.command.name) == ("end", "aye") else None
        )
        for c in view.answers(ballot.id)
    ]
    where = place(view, audience) if view.kind.chatless else ""
    return Screen(
        compose([where, f"<b>{question}</b>", asker, as_html(vote_count(ballot, view, audience))]),
        [row],
        loud=True,
    )


def invitation(why: Feedback | None, view: TableView, audience: Audience) -> Screen:
    _ = audience.translator
    if why:
        text = escape(feedback_text(why, _))
    elif view.phase == "lobby" or view.is_full:
        # Translators: Join is our button. Start is Telegram's own.
        text = _("Your cards come in private, and I cannot write first. Tap Join, then Start.")
    elif view.options.rules.quick:
        text = _("Choose a seat. You get its cards and its score.")
    else:
        text = _(
            "Choose a seat. You get its cards and its score. The match counts for you if you play "
            "half of that seat's turns."
        )
    if view.phase == "over":
        return Screen(escape(_(Say.NO_TABLE.value)))
    if view.phase == "lobby" or view.is_full:
        return Screen(text, [[button(_("Join"), JoinTap(view.id), "success")]])
    return Screen(text, seat_buttons(view, audience))


def whom_to_play(view: TableView, audience: Audience) -> Screen | None:
    """What Deal asks one or two people."""
    _ = audience.translator
    if together := command_buttons("together", view, _):
        question = _("There are two of you. How do you want to play?")
        rows = [command_buttons("head_to_head", view, _, "primary"), together]
    elif fill := command_buttons("fill", view, _, "primary"):
        question = _("Nobody else has joined. Play with computers, or wait for a friend?")
        rows = [fill, command_buttons("head_to_head", view, _)]
    else:
        return None
    where = f"<b>{place(view, audience)}</b>" if audience.private else ""
    # Cancel takes the bottom row, where Deal has just been.
    return Screen(compose([where, question]), [*rows, [button(_("Cancel"), CancelTap())]])


def queued(gave_way: bool, view: TableView, audience: Audience) -> Screen | None:
    if view.phase == "over" or audience.reader not in view.queue:
        return None
    _ = audience.translator
    # Translators: {place} is a title, which cannot be declined.
    text = _(
        "⏳ You are number {n} in the queue at <b>{place}</b>. I write when a seat is free; at the "
        "next Rematch, those who wait sit down first.",
        n=view.queue.index(Key(audience.reader)) + 1,
        place=place(view, audience),
    )
    why = _("It is someone else's turn to sit, so you are out for this match.") if gave_way else ""
    # Translators: a button, up to 11 letters.
    watch = Button(_("Watch"), web_app=audience.page(view.id))
    # Translators: a button, up to 28 letters.
    stop = [button(_("Stop waiting"), StopWaitingTap(view.id))]
    return Screen(compose([why, text]), [[watch], stop] if audience.live_table else [stop])


def seat_offer(view: TableView, audience: Audience) -> Screen | None:
    _, seats = audience.translator, seat_buttons(view, audience)
    if not (view.playing and seats and audience.reader in view.queue):
        return None
    # Translators: {place} is a title, which cannot be declined.
    text = _(
        "A seat is free in <b>{place}</b>. The first to take it gets its cards and its score.",
        place=place(view, audience),
    )
    return Screen(text, seats, loud=True)


def which_table(message: int, places: Mapping[str, str], audience: Audience) -> Screen:
    """Asks at which table a typed move is meant. `places` has each table's name, by its id."""
    _ = audience.translator
    rows = [[button(place, AtTableTap(table_id, message))] for table_id, place in places.items()]
    return Screen(_("It is your turn at several tables. Which one?"), rows)


def which_for(
    command: TableCommand, word: str, places: Mapping[str, str], audience: Audience, waits: bool
) -> Screen:
    """`word` is the command as it was typed, if that is known.

    `waits`: the reader also waits for a table that is yet to open, and may mean that.
    """
    _ = audience.translator
    rows = [[button(place, CommandTap(table_id, command))] for table_id, place in places.items()]
    cancel = [button(_("Cancel"), CancelTap())]
    if waits:
        text = _("You are also waiting for another game. Leave a table, or stop waiting?")
        return Screen(text, [*rows, [button(_("Stop waiting"), StopAllWaitingTap())], cancel])
    return Screen(
        # Translators: {command} is a command's name.
        _(
            "You sit at several tables. Which is /{command} for?",
            command=word or LANGUAGES[_.language].name_of(command),
        ),
        [*rows, cancel],
    )


def kick_whom(view: TableView, audience: Audience) -> Screen:
    _ = audience.translator
    seated = [seat.person for seat in view.seats if seat.person and seat.presence != "kicked"]
    people = view.queue if view.evening else seated
    keys = [
        button(name, KickTap(view.id, person), "danger")
        for person, name in zip(people, plain_names(people, audience), strict=True)
    ]
    rows = in_rows(keys, 2 if view.evening else 1)
    cancel = [button(_("Cancel"), CancelTap())]
    where = f"<b>{place(view, audience)}</b>" if audience.private else ""
    # Translators: above a button for each player who could be removed.
    text = compose([where, _("Who leaves the table? Only an admin can choose.")])
    return Screen(text, [*rows, cancel])
