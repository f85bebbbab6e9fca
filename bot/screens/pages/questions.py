"""The questions asked at a table: a vote, a choice of seat, and whom to remove."""

from bot.screens.callback_data import (
    JoinTap,
    KickTap,
    VoteTap,
)
from bot.screens.live.group_table import seat_buttons
from bot.screens.screen import Audience, Screen, button, compose, escape
from bot.screens.text.names import plain_names, seat_names
from bot.screens.text.phrases import clock_text, duration, remark_text
from bot.table.remarks import Remark, Say
from bot.table.state import UNOPPOSED_SKIP, Table
from bot.table.votes import ayes, majority


def ballot_box(ballot_id: int, table: Table, audience: Audience) -> Screen:
    _ = audience.translator
    ballot = next((ballot for ballot in table.ballots if ballot.id == ballot_id), None)
    if ballot is None:
        return Screen(_("That vote is over."))
    aye, no = _("Yes"), _("No")
    if ballot.motion == "skip":
        name = seat_names(table.who, audience)[table.to_act]
        question = _("Let the computer play this turn for {name}?", name=name)
    elif ballot.motion == "clock":
        question = _("Change the turn clock to: {clock}?", clock=clock_text(ballot.value, _))
    else:
        question = _("End this match for everyone?") if table.playing else _("Close this lobby?")
        aye, no = _("Yes, end it"), _("No, play on")
    needed = majority(table, ballot.motion)
    count = _("Votes: {n} of the {needed} needed.", n=ayes(table, ballot), needed=needed)
    if ballot.motion == "skip" and not ballot.noes:
        wait = duration(UNOPPOSED_SKIP, _)
        count += " " + _("If nobody says No, it passes after {time}.", time=wait)
    row = [
        button(
            aye, VoteTap(table.id, ballot.id, True), "danger" if ballot.motion == "end" else None
        ),
        button(no, VoteTap(table.id, ballot.id, False)),
    ]
    return Screen(compose([f"<b>{question}</b>", count if needed > 1 else ""]), [row], loud=True)


def invitation(why: Remark | None, table: Table, audience: Audience) -> Screen:
    _ = audience.translator
    if why:
        text = escape(remark_text(why, _))
    elif table.phase == "lobby":
        text = _("Your cards come in private, and I cannot write first. Tap Join, then Start.")
    else:
        text = _("Choose a seat. You get its cards and its score.")
    if table.phase == "lobby":
        return Screen(text, [[button(_("Join"), JoinTap(table.id), "success")]])
    seats = seat_buttons(table, audience) if table.playing else []
    return Screen(text, seats) if seats else Screen(escape(_(Say.NO_OPEN_SEAT.value)))


def kick_whom(table: Table, audience: Audience) -> Screen:
    _ = audience.translator
    rows = [
        [button(name, KickTap(table.id, seat.person), "danger")]
        for seat, name in zip(table.seats, plain_names(table.who, audience), strict=True)
        if seat.person and seat.presence != "kicked"
    ]
    return Screen(_("Who leaves the table? Only an admin can choose."), rows)
