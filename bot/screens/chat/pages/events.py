"""Lasting messages about what happened at a table."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import assert_never

from bot.i18n.translator import Translator
from bot.rhum.faults import N_
from bot.screens.audience import Audience
from bot.screens.chat.callback_data import (
    CircleActionTap,
    JoinTap,
    NewGameTap,
    RerunTap,
    RetryTap,
    ReviewTap,
    RulesTap,
    ScoreTap,
)
from bot.screens.chat.commands import command_buttons
from bot.screens.chat.grid import grid
from bot.screens.chat.names import contenders, html_sides, name_at, place, seal_link, seat_names
from bot.screens.chat.pages.winners import celebration
from bot.screens.chat.screen import (
    CAPTION_LIMIT,
    TEXT_LIMIT,
    Screen,
    Shortenable,
    as_html,
    button,
    compose,
    escape,
    in_rows,
    link_button,
    time_tag,
)
from bot.screens.links import group_link, join_start
from bot.screens.wording.evening import moment_text, round_result, round_text
from bot.screens.wording.phrases import (
    clock_text,
    command_label,
    duration,
    faces,
    feedback_text,
    figure,
    period_text,
    signed,
)
from bot.screens.wording.rules import rule_text
from bot.screens.wording.status import comparison, quick_text, result_text, tally_text
from bot.screens.wording.text import FACES, Time
from bot.table import events
from bot.table.feedback import Feedback
from bot.table.views import FinishedHandView, TableView

# The events that `event` words. Each of the others has a function of its own.
News = (
    events.Seated | events.Shuffled | events.PackCut | events.EndedWithoutYou
    | events.WentBack | events.MonthWon | events.Absent | events.SeatTaken | events.Returned
    | events.SkipProposed | events.PauseChanged | events.ClockChanged | events.Reminder
    | events.TurnMissed
)  # fmt: skip


def lobby_opened(view: TableView, invite: str, audience: Audience) -> Screen | None:
    if view.phase != "lobby":
        return None
    _ = audience.translator
    # Translators: a button, up to 14 letters. It seats me in the lobby, or signs me up for an
    # evening.
    row = [link_button(_("Join"), audience.link(join_start(view.id, invite)))]
    if view.kind.chatless:
        row = [
            button(_("Join"), JoinTap(view.id), "success"),
            # Translators: a button, up to 16 letters. Do not tell me when a lobby opens.
            button(_("Mute calls"), CircleActionTap("mute")),
        ]
    # Translators: {place} is a title, which cannot be declined.
    text = _("A lobby has opened in <b>{place}</b>.", place=place(view, audience))
    if view.evening:
        # Translators: {place} is a title, which cannot be declined.
        text = _("Sign-ups for an evening are open in <b>{place}</b>.", place=place(view, audience))
        text += "\n" + escape(moment_text(view.evening.begins, view.options, _, offset=True))
    return Screen(text, [row], loud=True)


def event(notice: News, view: TableView, audience: Audience) -> Screen | None:
    """An event's message, or None if the table has moved on and it is no longer worth sending."""
    _, where = audience.translator, place(view, audience)

    def news(text: str) -> Screen:
        return Screen(_naming(view, text, audience))

    match notice:
        case events.Seated() if view.phase == "lobby":
            # Translators: Deal is the button's label. {place} is a title, which cannot be
            # declined.
            text = _(
                "You have a seat in <b>{place}</b>. Once someone taps Deal there, your cards "
                "come here, and I write to you whenever it is your turn.",
                place=where,
            )
            return Screen(text, loud=notice.waited)
        case events.Shuffled():
            return _shuffled(notice, view, audience)
        case events.PackCut():
            return _cut(notice, view, audience)
        case events.WentBack():
            return Screen(_naming(view, went_back(notice.dealt_again, _), audience), loud=True)
        case events.MonthWon():
            month = period_text(notice.month, _).capitalize()
            # Translators: {month} is like "November 2026". {names} is one player or several.
            # Neither can be declined.
            text = _.ngettext(
                "🏅 <b>{month}</b> went to <b>{names}</b>, with {n} win.",
                "🏅 <b>{month}</b> went to <b>{names}</b>, with {n} wins.",
                notice.wins,
                month=month,
                names=_.listed(seat_names(notice.winners, audience)),
            )
            return news(text)
        case events.EndedWithoutYou():
            # Translators: {place} is a title, which cannot be declined. Guess no gender.
            text = _("The match that you left in {place} is over.", place=where)
            return Screen(text, [[button(_("Score"), ScoreTap(view.id, in_place=False))]])
        case events.Absent(why="removed") if notice.who == audience.reader:
            # Translators: {place} is a title, which cannot be declined. Guess no gender.
            return Screen(_("You have been removed from the table in {place}.", place=where))
        case events.Absent() if notice.who == audience.reader:
            # Translators: {place} is a title, which cannot be declined. Guess no gender.
            return Screen(_("An admin has removed you from the table in {place}.", place=where))
        case events.SeatTaken() if notice.instead_of == audience.reader:
            name = name_at(view, notice.who, audience)
            return Screen(
                # Translators: {place} is a title, which cannot be declined. Guess no gender.
                _("{name} has taken the seat that you left in {place}.", name=name, place=where)
            )
        case events.Returned():
            # Translators: guess no gender: use the present tense, or a label.
            return news(_("{name} is back.", name=name_at(view, notice.who, audience)))
        case events.SkipProposed() if any(ballot.id == notice.ballot for ballot in view.ballots):
            template = (
                # Translators: {place} is a title, which cannot be declined. Guess no gender.
                N_("Your rival in {place} asks to skip your turn. Any tap stops that.")
                if len(view.seats) == 2
                # Translators: {place} is a title, which cannot be declined.
                else N_("The others in {place} are voting to skip your turn. Any tap stops that.")
            )
            return Screen(_(template, place=where), loud=True)
        case events.Absent(why="left" | "left_group" | "forgotten" | "removed") if view.round:
            name = name_at(view, notice.who, audience)
            # Translators: guess no gender: use the present tense, or a label.
            return news(_("{name} has left. The computer minds the seat.", name=name))
        case events.Absent() if view.phase != "over":
            return news(_(_absence(notice.why), name=name_at(view, notice.who, audience)))
        case events.SeatTaken():
            new, old = (name_at(view, who, audience) for who in (notice.who, notice.instead_of))
            # Translators: names cannot be declined. Guess no gender.
            return news(_("{name} takes the seat of {other}.", name=new, other=old))
        case events.PauseChanged(paused=True):
            text = _("⏸ The match is paused, for as long as you like.")
            resume = command_buttons("resume", view, _)
            return Screen(_naming(view, text, audience), in_rows(resume, 1))
        case events.PauseChanged():
            waits = view.held and not view.paused
            text = (
                _("The pause is over, but everyone is away. Play goes on when someone is back.")
                if waits
                else _("▶️ The match goes on.")
            )
            return news(text)
        case events.ClockChanged():
            # Translators: {clock} is the time for a turn, "2 minutes", or "no clock".
            return news(_("⏱ From now on: {clock}.", clock=clock_text(notice.clock, _)))
        case events.Reminder() if notice.turn == view.turn and not view.computer_to_act:
            return _reminder(notice, view, audience)
        case events.TurnMissed() if view.held and not view.paused:
            return Screen(
                # Translators: {place} is a title, which cannot be declined. Guess no gender.
                _(
                    "⏱ You missed your turn in {place}. The table waits until someone is back.",
                    place=where,
                )
            )
        case events.TurnMissed():
            # Translators: {place} is a title, which cannot be declined. Guess no gender.
            text = _("⏱ You missed your turn in {place}, so the computer plays it.", place=where)
            if notice.draft_dropped:
                # Translators: guess no gender: use the present tense, or a label.
                text += " " + _("What you had laid in that turn went back to your hand first.")
            return Screen(text)
        case events.Seated() | events.SkipProposed() | events.Absent() | events.Reminder():
            return None
        case _:
            assert_never(notice)


def _absence(why: events.Absence) -> str:
    match why:
        case "left" | "left_group":
            # Translators: guess no gender: use the present tense, or a label.
            return N_("{name} has left. The computer minds the seat, and anyone here may take it.")
        case "blocked":
            # Translators: names cannot be declined. Guess no gender.
            return N_(
                "I cannot reach {name} in private. The computer minds the seat until they are back."
            )
        case "missed":
            # Translators: guess no gender: use the present tense, or a label.
            return N_(
                "{name} has missed two turns. The computer minds the seat until they are back."
            )
        case "forgotten":
            # Translators: guess no gender: use the present tense, or a label.
            return N_(
                "{name} has left. The computer minds the seat, and from the next hand anyone may "
                "take it."
            )
        case "removed":
            # Translators: guess no gender: use the present tense, or a label.
            return N_(
                "{name} has been removed. The computer minds the seat, and anyone here may take it."
            )
        case "kicked":
            # Translators: names cannot be declined. Guess no gender.
            return N_("An admin has removed {name} from the table.")


def went_back(dealt_again: bool, _: Translator) -> str:
    text = _("⏪ I was restored from a backup, so the latest play is lost. Sorry.")
    again = _("The hand is dealt afresh, with the totals as they were then. No turn above counts.")
    return f"{text} {again}" if dealt_again else text


def _reminder(notice: events.Reminder, view: TableView, audience: Audience) -> Screen:
    _, where = audience.translator, place(view, audience)
    # Translators: {time} is like "1 minute", in the nominative. Put it after a colon if a verb
    # would have to agree with it. {place} is a title, which cannot be declined.
    text = _(
        "⏱ {time} left for your turn in {place}.",
        time=duration(notice.seconds, _),
        place=where,
    )
    if view.deadline is not None:
        ends = audience.epoch + view.deadline
        time = Time(round(ends), _.date(datetime.fromtimestamp(ends, UTC), "Hm") + " UTC")
        # Translators: "it" is the turn. {time} is a time of day.
        text += " " + _("It ends at {time}.", time=time_tag(time, "t"))
    return Screen(text, loud=True)


def _naming(view: TableView, text: str, audience: Audience) -> str:
    """A text headed by its table's name in private, where someone may sit at several."""
    return f"<b>{place(view, audience)}</b>\n{text}" if audience.private else text


def said_at(view: TableView, feedback: Feedback, audience: Audience) -> Screen:
    return Screen(_naming(view, escape(feedback_text(feedback, audience.translator)), audience))


def _shuffled(notice: events.Shuffled, view: TableView, audience: Audience) -> Screen:
    _, names = audience.translator, seat_names(view.who, audience)
    rounds = [
        " · ".join(f"{names[seat]} {FACES[card]}" for seat, card in drawn) for drawn in notice.draw
    ]
    # Translators: each player draws a card, and the highest deals.
    draw = [_("<b>The draw for dealer</b>"), *rounds[:1]] if rounds else []
    # Translators: {cards} is each player's name and new card.
    draw += [_("A tie, so again: {cards}", cards=cards) for cards in rounds[1:]]
    deals = _("<b>Hand {n}</b>: {name} deals.", n=notice.hand, name=names[notice.dealer])
    seal = seal_link(notice.seal, _("Seal"), view, audience)
    text = compose([*draw, f"{deals} {seal}".rstrip()])
    if view.round and notice.draw:
        first, second = html_sides(names)
        sides = _("{first} against {second}", first=first, second=second)
        length = rule_text(view.options.rules, "target", _)
        text = compose([f"🏆 {round_text(view.round, _)} · {length}", sides], [text])
        return Screen(_naming(view, text, audience), loud=True)
    return Screen(_naming(view, text, audience) if view.kind.chatless else text)


def _cut(notice: events.PackCut, view: TableView, audience: Audience) -> Screen:
    _, name = audience.translator, seat_names(view.who, audience)[notice.cutter]
    values = {"name": name, "card": faces([notice.shown] if notice.shown else [])}
    if notice.kept:
        # Translators: cutting the pack. {kept} and {card} are cards, as symbols.
        text = _.ngettext(
            "✂️ {name} cuts {n} card, keeps {kept}, and shows {card}.",
            "✂️ {name} cuts {n} cards, keeps {kept}, and shows {card}.",
            notice.depth,
            kept=faces(notice.kept),
            **values,
        )
    else:
        text = _.ngettext(
            "✂️ {name} cuts {n} card and shows {card}.",
            "✂️ {name} cuts {n} cards and shows {card}.",
            notice.depth,
            **values,
        )
    return Screen(text)


def ended(
    notice: events.Ended, view: TableView, hands: Sequence[FinishedHandView], audience: Audience
) -> Screen:
    _, result = audience.translator, as_html(result_text(notice.how, view, audience))
    # Translators: a button, up to 16 letters.
    again = button(_("New game"), NewGameTap())
    if notice.how == "taught":
        # Translators: a button, up to 16 letters.
        practise = button(_("Practice match"), NewGameTap(), "primary")
        # Translators: a button, up to 28 letters.
        group = link_button(_("Add me to a group"), group_link(audience.bot))
        return Screen(
            result,
            # Translators: a button, up to 11 letters.
            [[practise], [group], [button(_("Rules"), RulesTap(0, in_place=False))]],
        )
    if view.match is None:
        at_home = view.kind.solo or not audience.private
        return Screen(result, [[again]]) if at_home else Screen(_naming(view, result, audience))
    if (rerun := view.rerun) and rerun.retry:
        where = (rerun.table, rerun.hand, rerun.retry.page)
        retry = [button(command_label(c, _), RetryTap(*where)) for c in view.listed("again")]
        # Translators: a button, up to 14 letters. A noun: the computer's analysis of how I played
        # a hand.
        return Screen(result, [[*retry, button(_("🎓 Review"), ReviewTap(*where))]])
    if view.is_compared:
        rows, unfinished = comparison(view, _), None if view.match.hands else view.rerun
        source = RerunTap(unfinished.table, unfinished.hand) if unfinished else RerunTap(view.id, 1)
        note = _("It counts in no statistics. /hand brings back any match that you are in.")
        if view.daily and (view.daily.home in view.who or audience.circle_link):
            note = _("/daily has the day's results, and a new deal tomorrow.")
        elif view.daily:
            note = _("The day's results are in the group. A new deal comes tomorrow.")
        text = compose(
            [place(view, audience) if view.daily else "", result],
            [grid(rows) if rows else ""],
            [note],
        )
        return Screen(text, [[button(command_label(c, _), source)] for c in view.listed("again")])
    match, sides = view.match, contenders(view, audience)
    whose = _("<i>Ratings, of those who began the match</i>")
    if match.winner is None:
        whose = _("<i>It counts only as a loss for whoever walked out, or ended it alone</i>")
    ranked = sorted(zip(match.totals, sides, strict=True), key=lambda pair: -pair[0])
    picture, story = (None, []) if view.round else celebration(view, hands, audience)
    text = compose(
        [result, place(view, audience) if audience.private else ""],
        [f"{side}: <b>{figure(total)}</b>" for total, side in ranked],
        [as_html(tally_text(view, audience)), quick_text(view, _)],
        [as_html(round_result(view, audience))],
        [Shortenable(line, len(story) - n) for n, line in enumerate(story)],
        [whose, *_ratings(view, audience)] if view.ratings else [],
        limit=CAPTION_LIMIT if picture else TEXT_LIMIT,
    )
    rematch = command_buttons("again", view, _, "primary")
    return Screen(
        text,
        [[*rematch, button(_("Score"), ScoreTap(view.id, in_place=False))]],
        picture,
        loud=True,
    )


def _ratings(view: TableView, audience: Audience) -> list[str]:
    ranked = sorted(view.ratings, key=lambda rating: -rating[2])
    names = seat_names([person for person, _, _ in ranked], audience)
    return [
        f"{name}: {after} ({signed(after - before)})"
        for name, (_, before, after) in zip(names, ranked, strict=True)
    ]
