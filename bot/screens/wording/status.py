"""How a table stands: what it is waiting for, its votes, and how a hand or the match ended."""

from collections.abc import Sequence

from bot.i18n.translator import Translator
from bot.rhum.rules import CLOSE_IN_HAND_BONUS
from bot.rhum.view import Standing
from bot.screens.audience import Audience
from bot.screens.wording.daily import try_text
from bot.screens.wording.names import plain_contenders, plain_name_at, plain_names
from bot.screens.wording.phrases import after_text, clock_text, signed
from bot.screens.wording.review import retry_text
from bot.screens.wording.text import Bold, Text, Time, fill, joined
from bot.table.events import BallotBox, Ending
from bot.table.views import (
    UNOPPOSED_SKIP,
    BallotView,
    FinishedHandView,
    Rerun,
    Result,
    TableView,
    TurnView,
)


def _in(seconds: int, game_time: float, audience: Audience) -> Text:
    fallback = after_text(seconds, audience.translator)
    return (Time(round(audience.epoch + game_time), fallback),)


def clock_end(view: TableView, audience: Audience) -> Text:
    """When the running clock ends. Empty if none runs."""
    return () if view.deadline is None else _in(view.allowed, view.deadline, audience)


def progress_text(view: TableView, _: Translator) -> Text:
    """Which hand this is, and how long the match will be."""
    rules = view.options.rules
    if rules.one_hand:
        return fill(_("**One hand** · the best score wins"))
    if rules.hands:
        return fill(_("**Hand {n}** of {hands}"), n=view.hand_number, hands=rules.hands)
    # Translators: {target} is the points that win the match.
    return fill(_("**Hand {n}** · first to {target}"), n=view.hand_number, target=rules.target)


def to_go_text(points: int, _: Translator) -> str:
    # Translators: the points that a side still needs to win.
    return _.ngettext("{n} to go", "{n} to go", points)


def quick_text(view: TableView, _: Translator) -> str:
    """Says that a game was a quick one, and which. Empty for any other."""
    rules = view.options.rules
    if rules.one_hand:
        return _("⚡ A quick game of one hand. It counts in no statistics.")
    return _("⚡ A quick game to 500. It counts in no statistics.") if rules.quick else ""


def hold_text(view: TableView, _: Translator) -> Text:
    """Why play stands still. Empty if it does not."""
    if view.paused:
        return fill(_("⏸ **The match is paused.**"))
    if view.held:
        return fill(_("⏸ **Everyone is away.** Play goes on when someone is back."))
    return ()


def away_text(view: TableView, _: Translator) -> Text:
    return hold_text(view, _) or (_("The computer is minding your seat until you are back."),)


def between_hands(view: TableView, audience: Audience, timed: bool = True) -> Text:
    """Who deals or cuts. `timed` is false for a face that shows the clock elsewhere."""
    _, names = audience.translator, plain_names(view.who, audience)
    dealer = names[view.the_match().dealer]
    if view.held or view.awaits_next_hand or (view.interval and not timed):
        return hold_text(view, _) or fill(_("{name} deals next."), name=dealer)
    if view.unready:
        # This stays true when the last of them is ready, so no message needs an edit then.
        # Translators: {when} is a whole phrase, like "in 2 minutes".
        template = _("{name} deals {when}, or sooner if everyone at the live table is ready.")
        return fill(template, name=dealer, when=clock_end(view, audience))
    if view.interval:
        # Translators: {when} is a whole phrase, like "in 2 minutes".
        return fill(_("{name} deals {when}."), name=dealer, when=clock_end(view, audience))
    return fill(_("✂️ **{name}** is cutting the pack."), name=names[view.to_act])


def unopened_text(standing: Standing, _: Translator) -> str:
    if standing.needs:
        # Translators: beside a player, up to 18 letters: their first melds must be worth {n}
        # points.
        return _("needs {n}", n=standing.needs)
    # Translators: beside a player who has laid no meld in this hand, up to 14 letters. Guess no
    # gender.
    return _("not opened")


def opening_text(turn: TurnView, _: Translator) -> Text:
    need = turn.drafted.me.needs
    # Translators: the points of my first melds so far, and those that they need.
    return fill(_("Opening: **{worth} of {need}**"), worth=turn.staged_worth, need=need)


def vote_question(box: BallotBox, view: TableView, audience: Audience) -> str:
    _ = audience.translator
    match box.about:
        case "skip":
            name = plain_name_at(view, box.value, audience)
            # Translators: names cannot be declined. Guess no gender.
            return _("Let the computer play this turn for {name}?", name=name)
        case "clock":
            # Translators: {clock} is the time for a turn, "2 minutes", or "no clock".
            return _("Change the turn clock to: {clock}?", clock=clock_text(box.value, _))
        case "match" if view.kind.stop_question:
            return _(view.kind.stop_question)
        case "match":
            alone = sum(seat.person is not None for seat in view.seats) == 1
            return _("End this match?") if alone else _("End this match for everyone?")
        case "evening":
            return _("End the evening for everyone?")
        case "lobby":
            return _("Close this lobby?")
        case None:
            return ""


def vote_count(ballot: BallotView, view: TableView, audience: Audience) -> Text:
    """How an open vote stands. Empty if one vote decides it."""
    _ = audience.translator
    if ballot.needed is None and ballot.passes_at is not None:
        when = _in(UNOPPOSED_SKIP, ballot.passes_at, audience)
        # Translators: {when} is a whole phrase, like "in 2 minutes".
        return fill(_("It passes {when}. Any tap by the player on turn stops it."), when=when)
    if ballot.needed is None or ballot.needed <= 1:
        return ()
    said = [fill(_("Votes: {n} of the {needed} needed."), n=ballot.ayes, needed=ballot.needed)]
    if ballot.motion == "end":
        said.append((_("An admin can end it without waiting for the votes."),))
    if ballot.box.about == "match" and not view.options.rules.quick:
        said.append((_("If that admin is playing, they risk a loss; the other players do not."),))
    if ballot.passes_at is not None:
        when = _in(UNOPPOSED_SKIP, ballot.passes_at, audience)
        # Translators: {when} is a whole phrase, like "in 2 minutes".
        said.append(fill(_("If nobody says No, it passes {when}."), when=when))
    return joined(" ", said)


def vote_outcome(ballot_id: int, view: TableView, _: Translator) -> str:
    passed = next((v.passed for v in view.verdicts if v.ballot == ballot_id), None)
    if passed is None:
        return _("That vote is over, with no result.")
    # Translators: this and the next end a vote, or an admin's decision.
    return _("Decided: yes.") if passed else _("Decided: no. Nothing changes.")


def ending_text(hand: FinishedHandView, names: Sequence[str], _: Translator) -> str:
    if (closer := hand.sheet.closer) is None:
        return _("The stock ran out, so nobody closed.")
    if hand.sheet.bonus == CLOSE_IN_HAND_BONUS:
        # Translators: guess no gender: use the present tense, or a label.
        return _("{name} closed in hand!", name=names[closer])
    # Translators: played their last card, which ends the hand. Guess no gender: use the present
    # tense, or a label.
    return _("{name} closed.", name=names[closer])


def result_text(how: Ending, view: TableView, audience: Audience) -> Text:
    """The headline of a table that is over."""
    _, match = audience.translator, view.match
    if how == "taught":
        return fill(
            # Translators: 2000, 1300 and 150 are points.
            _(
                "🎓 **That is Rhum.** A match goes on, hand after hand, until a side has 2000. "
                "From 1300, your first melds of a hand must be worth 150."
            )
        )
    if match is None:
        return (_("The lobby has expired.") if how == "expired" else _("The lobby is closed."),)
    if view.rerun and view.rerun.retry:
        return retry_text(view.rerun.retry, _)
    if view.daily:
        return try_text(view.daily, _)
    if view.rerun:
        return ("🔁 ", Bold((_rerun_verdict(view.rerun, _),)))
    if how == "closed":
        return fill(_("**The host of this bot has ended the match.**"))
    if match.winner is None:
        return fill(_("**The match was ended early.**"))
    winner = plain_contenders(view, audience)[match.winner]
    if match.players == 4:
        # Translators: {names} is a pair, "Anna & Carla".
        return fill(_("🏆 **{names} win!**"), names=winner)
    return fill(_("🏆 **{name} wins!**"), name=winner)


def tally_text(view: TableView, audience: Audience) -> Text:
    """How two rivals stand after their match, the leader first. Empty for any other table."""
    if not view.tally:
        return ()
    people, (wins, losses) = zip(*sorted(view.tally, key=lambda pair: -pair[1]), strict=True)
    _, (first, second) = audience.translator, plain_names(people, audience)
    # Translators: two players' names, and the matches that each has won against the other.
    template = _("Head to head: {first} **{wins}–{losses}** {second}")
    return fill(template, first=first, wins=wins, losses=losses, second=second)


def _rerun_verdict(rerun: Rerun, _: Translator) -> str:
    if rerun.now is None:
        return _("That hand was left unfinished.")
    if (gain := rerun.now.lead - rerun.then.lead) == 0:
        return _("Against the others, your side did just as well as the first time.")
    if gain > 0:
        return _.ngettext(
            "Against the others, your side did {n} point better than the first time.",
            "Against the others, your side did {n} points better than the first time.",
            gain,
        )
    return _.ngettext(
        "Against the others, your side did {n} point worse than the first time.",
        "Against the others, your side did {n} points worse than the first time.",
        -gain,
    )


def comparison(view: TableView, _: Translator) -> list[tuple[str, ...]]:
    """Two results of the same deal, in rows under a heading. Empty until it is played out."""
    players, rerun, daily = len(view.seats), view.rerun, view.daily
    if rerun and rerun.now:
        # Translators: a column, up to 7 letters: the first time that this deal was played.
        first = _("Then")
        # Translators: a column, up to 7 letters: this time.
        second = _.pgettext("column", "Now")
        then, now = rerun.then, rerun.now
    elif daily and daily.result:
        # Translators: a column, up to 9 letters: the hard computer's result.
        first = _("Hard")
        second = _("You")
        then, now = daily.hard, daily.result
    else:
        return []

    def cells(result: Result) -> list[str]:
        ours = [signed(result.ours)] if players == 4 else []
        return [signed(result.own), *ours, signed(result.theirs), signed(result.lead)]

    sides = {
        # Translators: a row of points, up to 10 letters.
        2: [_("Rival")],
        # Translators: a row of points, up to 10 letters.
        3: [_("Best rival")],
        4: [_("Us"), _("Them")],
    }[players]
    titles = [
        # Translators: a row of points, up to 10 letters: made with the reader's cards.
        _("Your seat") if daily else _("You"),
        *sides,
        # Translators: a row, up to 10 letters: our points less the rivals'.
        _("Lead"),
    ]
    return [("", first, second), *zip(titles, cells(then), cells(now), strict=True)]
