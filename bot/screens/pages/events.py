"""Lasting messages about what happened at a table, and the questions asked there."""

from bot.rhum.faults import N_
from bot.screens.callback_data import (
    JoinTap,
    KickTap,
    LessonTap,
    NewGameTap,
    RematchTap,
    ResumeTap,
    RulesTap,
    ScoreTap,
    VoteTap,
)
from bot.screens.links import group_link
from bot.screens.live.group_table import seat_buttons
from bot.screens.screen import Audience, Screen, button, compose, escape, link_button
from bot.screens.text.names import name_at, place, plain_names, seat_names, side_names
from bot.screens.text.phrases import FACES, clock_text, duration, faces, figure, remark_text
from bot.table import notices
from bot.table.remarks import Say
from bot.table.state import UNOPPOSED_SKIP, Table
from bot.table.votes import ayes, majority

_ABSENCES = {
    "left": N_("{name} has left. The computer minds the seat, and anyone here may take it."),
    "blocked": N_(
        "I cannot reach {name} in private. The computer minds the seat until they are back."
    ),
    "missed": N_("{name} has missed two turns. The computer minds the seat until they are back."),
    "kicked": N_("An admin has removed {name} from the table."),
}


def join_start(table: Table, seat: int | None = None) -> str:
    """The parameter of the start link that seats whoever opens it."""
    return f"join-{table.id}-{table.invite}" + ("" if seat is None else f"-{seat}")


def event(notice: notices.AtTable, table: Table, audience: Audience) -> Screen | None:
    """None if it is no longer worth saying."""
    _, where = audience.translator, place(table, audience)
    match notice:
        case notices.Seated() if table.phase == "lobby":
            text = _(
                "You have a seat in <b>{place}</b>. Once someone taps Deal there, your cards "
                "come here, and I write to you whenever it is your turn.",
                place=where,
            )
            return Screen(text)
        case notices.LobbyOpened() if table.phase == "lobby":
            join = link_button(_("Join"), audience.link(join_start(table)))
            return Screen(
                _("A lobby has opened in <b>{place}</b>.", place=where), [[join]], loud=True
            )
        case notices.Shuffled():
            return _shuffled(notice, table, audience)
        case notices.PackCut():
            return _cut(notice, table, audience)
        case notices.Ended():
            return _ended(notice, table, audience)
        case notices.Absent():
            wording = _ABSENCES.get(notice.why, _ABSENCES["left"])
            return Screen(_(wording, name=name_at(table, notice.who, audience)))
        case notices.SeatTaken():
            new, old = (name_at(table, who, audience) for who in (notice.who, notice.instead_of))
            return Screen(_("{name} takes the seat of {other}.", name=new, other=old))
        case notices.PauseChanged(paused=True):
            resume = button(_("Resume"), ResumeTap(table.id))
            return Screen(_("⏸ The match is paused, for as long as you like."), [[resume]])
        case notices.PauseChanged():
            return Screen(_("▶️ The match goes on."))
        case notices.ClockChanged():
            return Screen(_("⏱ From now on: {clock}.", clock=clock_text(notice.clock, _)))
        case notices.Reminder() if notice.turn == table.turn and not table.computer_to_act:
            left = duration(notice.seconds, _)
            return Screen(
                _("⏱ {time} left for your turn in {place}.", time=left, place=where), loud=True
            )
        case notices.TurnMissed():
            text = _("⏱ You missed your turn in {place}, so the computer finished it.", place=where)
            if notice.draft_dropped:
                text += " " + _("What you had laid in that turn went back to your hand first.")
            return Screen(text)
        case notices.BallotBox():
            return _ballot(notice, table, audience)
        case notices.Invitation():
            return _invitation(notice, table, audience)
        case notices.KickWhom():
            names = zip(table.seats, plain_names(table.who, audience), strict=True)
            rows = [
                [button(name, KickTap(table.id, seat.person), "danger")]
                for seat, name in names
                if seat.person and seat.presence != "kicked"
            ]
            return Screen(_("Who leaves the table? Only an admin can choose."), rows)
    return None


def _shuffled(notice: notices.Shuffled, table: Table, audience: Audience) -> Screen:
    _, names = audience.translator, seat_names(table.who, audience)
    rounds = [
        " · ".join(f"{names[seat]} {FACES[card]}" for seat, card in drawn) for drawn in notice.draw
    ]
    draw = [_("<b>The draw for dealer</b>"), *rounds[:1]] if rounds else []
    draw += [_("A tie, so again: {cards}", cards=cards) for cards in rounds[1:]]
    deals = _("<b>Hand {n}</b>: {name} deals.", n=notice.hand, name=names[notice.dealer])
    seal = (
        _("🔏 Seal of the shuffled pack, to check later with /export:")
        + f"\n<code>{notice.seal}</code>"
    )
    return Screen(compose(draw, [deals, seal]))


def _cut(notice: notices.PackCut, table: Table, audience: Audience) -> Screen:
    _, name = audience.translator, seat_names(table.who, audience)[notice.cutter]
    values = {
        "name": name,
        "n": notice.depth,
        "card": faces([notice.shown] if notice.shown else []),
    }
    if notice.kept:
        text = _(
            "✂️ {name} cuts {n} cards, keeps {kept}, and shows {card}.",
            kept=faces(notice.kept),
            **values,
        )
    else:
        text = _("✂️ {name} cuts {n} cards and shows {card}.", **values)
    return Screen(text)


def _ended(notice: notices.Ended, table: Table, audience: Audience) -> Screen:
    _ = audience.translator
    again = button(_("New game"), NewGameTap())
    if notice.how == "taught":
        text = _(
            "🎓 <b>That is Rhum.</b> A match goes on, hand after hand, until a side has 2000. "
            "From 1300, your first melds of a hand must be worth 150."
        )
        practise = button(_("Practice match"), NewGameTap(), "primary")
        group = link_button(_("Add me to a group"), group_link(audience.bot))
        return Screen(
            text, [[practise], [group], [button(_("Rules"), RulesTap(0, in_place=False))]]
        )
    if table.match is None:
        expired = notice.how == "expired"
        return Screen(
            _("The lobby has expired.") if expired else _("The lobby is closed."), [[again]]
        )
    match, sides = table.match, side_names(seat_names(table.who, audience))
    if match.winner is None:
        result = _("<b>The match was ended early.</b>")
    else:
        players = 2 if match.players == 4 else 1
        result = _.ngettext(
            "🏆 <b>{name} wins!</b>", "🏆 <b>{name} win!</b>", players, name=sides[match.winner]
        )
    ranked = sorted(zip(match.totals, sides, strict=True), key=lambda pair: -pair[0])
    text = compose(
        [result, place(table, audience) if audience.private else ""],
        [f"{side}: <b>{figure(total)}</b>" for total, side in ranked],
    )
    rematch = button(_("Rematch"), RematchTap(table.id), "primary")
    return Screen(
        text, [[rematch, button(_("Score"), ScoreTap(table.id, in_place=False))]], loud=True
    )


def _ballot(notice: notices.BallotBox, table: Table, audience: Audience) -> Screen:
    _ = audience.translator
    ballot = next((ballot for ballot in table.ballots if ballot.id == notice.ballot), None)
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


def _invitation(notice: notices.Invitation, table: Table, audience: Audience) -> Screen:
    _ = audience.translator
    if notice.why:
        text = escape(remark_text(notice.why, _))
    elif table.phase == "lobby":
        text = _("Your cards come in private, and I cannot write first. Tap Join, then Start.")
    else:
        text = _("Choose a seat. You get its cards and its score.")
    if table.phase == "lobby":
        return Screen(text, [[button(_("Join"), JoinTap(table.id), "success")]])
    seats = seat_buttons(table, audience) if table.playing else []
    return Screen(text, seats) if seats else Screen(escape(_(Say.NO_OPEN_SEAT.value)))


def lesson_offer(audience: Audience) -> Screen:
    _ = audience.translator
    text = _("New to Rhum? A guided hand teaches it in about three minutes.")
    return Screen(text, [[button(_("🎓 Play the guided hand"), LessonTap(), "success")]])
