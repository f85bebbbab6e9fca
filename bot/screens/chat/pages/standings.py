"""A player's statistics and a group's table."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeVar

from bot.i18n.translator import Translator
from bot.screens.audience import Audience
from bot.screens.chat.callback_data import SeasonTap, StatsTap, Tap, TopTap
from bot.screens.chat.live.lobby import choice
from bot.screens.chat.names import seat_names
from bot.screens.chat.screen import Button, Keyboard, Screen, Shortenable, button, compose, escape
from bot.screens.wording.feats import feat_names
from bot.screens.wording.names import tidy
from bot.screens.wording.phrases import figure, period_text
from bot.table.people import Key
from bot.table.stats.careers import Career, by_seniority
from bot.table.stats.seasons import Season, is_year
from bot.table.views import Feat

T = TypeVar("T")

PLAYERS_A_PAGE, GROUPS_A_PAGE, RIVALS = 15, 3, 12
UNDER_A_SCORE = 8
_MEDALS = ("🥇", "🥈", "🥉")


def career_lines(career: Career, audience: Audience) -> list[str | Shortenable]:
    _ = audience.translator
    rivals = sorted(career.opponents, key=lambda key: -sum(career.opponents[key]))[:RIVALS]
    partner = career.best_partner
    whom = list(dict.fromkeys([*rivals, *filter(None, [partner])]))
    names = dict(zip(whom, seat_names(whom, audience), strict=True))
    lines: list[str | Shortenable] = [
        _("Matches: {matches} · wins: {wins}", matches=career.matches, wins=career.wins)
    ]
    if career.rated:
        lines.append(_("Rating: {rating}", rating=career.rating))
    if career.best_hand is not None:
        mean, best = figure(round(career.points / career.hands)), figure(career.best_hand)
        lines += [
            # Translators: deals played, and the average points in one.
            _("Hands: {hands} · points a hand: {mean}", hands=career.hands, mean=mean),
            # Translators: the most points in one deal.
            _("Best hand: {best}", best=best),
            # Translators: hands that this player closed, and how many of those were a close in
            # hand.
            _("Closes: {n} · in hand: {in_hand}", n=career.closes, in_hand=career.closes_in_hand),
        ]
    if partner:
        results = _results(*career.partners[partner], _)
        # Translators: {results} is like "3 won, 1 lost". Guess no gender.
        lines.append(_("Best partner: {name} ({results})", name=names[partner], results=results))
    for rival in rivals:
        lines += (Shortenable(line, 1) for line in _against(career, rival, names[rival], _))
    if more := len(career.opponents) - len(rivals):
        # Translators: ends a list of players.
        lines.append(Shortenable(_("…and {n} more", n=more), 1))
    return lines


def _results(won: int, lost: int, _: Translator) -> str:
    # Translators: matches. A label will do: "wins: 3".
    wins = _.ngettext("{n} won", "{n} won", won)
    # Translators: matches. A label will do: "wins: 3".
    losses = _.ngettext("{n} lost", "{n} lost", lost)
    return f"{wins}, {losses}"


def _against(career: Career, rival: Key, name: str, _: Translator) -> Iterator[str]:
    """All matches against a rival, then those head to head. If they are the same, one line."""
    every, alone = career.opponents[rival], career.head_to_head.get(rival)
    if every != alone:
        # Translators: {results} is like "3 won, 1 lost". Names cannot be declined.
        yield _("Against {name}: {results}", name=name, results=_results(*every, _))
    if alone:
        # Translators: in matches of two players. Names cannot be declined.
        yield _("Head to head with {name}: {results}", name=name, results=_results(*alone, _))


def page_of(items: Sequence[T], size: int, page: int) -> Sequence[T]:
    """The last page, if that one is no longer there."""
    return items[min(page, _last_page(len(items), size)) * size :][:size]


def _last_page(items: int, size: int) -> int:
    return max(0, items - 1) // size


def _turning(
    items: int, size: int, page: int, tap: Callable[[int], Tap], audience: Audience
) -> tuple[list[str], Keyboard]:
    """The line and the buttons that lead to the other pages, if there are any."""
    _, last = audience.translator, _last_page(items, size)
    if not last:
        return [], []
    page = min(page, last)
    row = [button(_("« Back"), tap(page - 1))] if page else []
    row += [button(_("Next »"), tap(page + 1))] if page < last else []
    return [_("Page {n} of {pages}", n=page + 1, pages=last + 1)], [row]


def stats(
    shown: Sequence[tuple[str, Career, Audience]],
    page: int,
    homes: int,
    audience: Audience,
    feats: Sequence[Feat] = (),
) -> Screen:
    """A page of careers, each with its heading in HTML and the audience that has its names."""
    _ = audience.translator
    if not shown:
        nothing = _("No figures yet: they are counted when a match is played to a win.")
        return Screen(compose([nothing], _feats(feats, _)))
    where, keyboard = _turning(homes, GROUPS_A_PAGE, page, StatsTap, audience)
    careers = ([f"📈 <b>{title}</b>", *career_lines(c, circle)] for title, c, circle in shown)
    return Screen(compose(*careers, [] if page else _feats(feats, _), where), keyboard)


def _feats(earned: Sequence[Feat], _: Translator) -> list[str]:
    """Those that a person has, with the others folded away."""
    # Translators: above the feats, or achievements, that are not yet earned.
    names, to_do = feat_names(_), _("Still to do")
    rest = "\n".join(escape(name) for feat, name in names.items() if feat not in earned)
    return [
        _("🎖 <b>Feats: {n} of {all}</b>", n=len(earned), all=len(names)),
        *(escape(names[feat]) for feat in earned),
        rest and f"<blockquote expandable><i>{to_do}</i>\n{rest}</blockquote>",
    ]


def ranking(careers: Mapping[Key, Career]) -> list[Key]:
    """The rated first, by rating; then the others, by wins."""

    def merit(person: Key) -> tuple[bool, int, int, int]:
        career = careers[person]
        return career.rated > 0, career.rating, career.wins, -career.matches

    return sorted((p for p in by_seniority(careers) if careers[p].matches), key=merit, reverse=True)


def place_mark(ahead: int, medals: bool) -> str:
    """There are no medals until someone has won: a walk-out alone must not earn the gold."""
    return _MEDALS[ahead] if medals and ahead < 3 else f"{ahead + 1}."


def _won(wins: int, matches: int, shown: str, _: Translator) -> str:
    # Translators: matches, after a player's name. The form follows {wins}. Guess no gender: use
    # the present tense, or a label.
    return _.ngettext(
        "won {wins} of {matches}", "won {wins} of {matches}", wins, wins=shown, matches=matches
    )


def _points(points: int, _: Translator) -> str:
    return _.ngettext("{points} point", "{points} points", abs(points), points=figure(points))


def _places(whom: Sequence[Key], careers: Mapping[Key, Career], audience: Audience) -> list[str]:
    _, lines = audience.translator, []
    ratings = [career.rating for career in careers.values() if career.rated]
    medals = any(career.rated and career.wins for career in careers.values())
    for person, name in zip(whom, seat_names(whom, audience), strict=True):
        career = careers[person]
        ahead = sum(rating > career.rating for rating in ratings)  # so equals share a place
        mark = place_mark(ahead, medals) if career.rated else "•"
        # Translators: in place of a player's rating. Guess no gender.
        rating = f"<b>{career.rating}</b>" if career.rated else _("not rated")
        won = _won(career.wins, career.matches, str(career.wins), _)
        lines.append(f"{mark} {name}: {rating} · {won}")
    return lines


def leaders(careers: Mapping[Key, Career], audience: Audience) -> list[str]:
    """The head of the group's table, to stand under a score."""
    _, ranked = audience.translator, ranking(careers)
    lines = _places(ranked[:UNDER_A_SCORE], careers, audience)
    if more := len(ranked) - len(lines):
        lines.append(_("…and {n} more", n=more) + ": /top")
    # Translators: here a table is a ranking.
    return [_("🏅 <b>The group's table</b>"), *lines] if lines else []


def top(
    careers: Mapping[Key, Career], asker: Key | None, page: int, month: int, audience: Audience
) -> Screen:
    _, ranked = audience.translator, ranking(careers)
    shown = page_of(ranked, PLAYERS_A_PAGE, page)
    if shown:
        heading = _("🏅 <b>The group's table</b>")
        heading = f"🏅 <b>{escape(tidy(audience.title, 32))}</b>" if audience.private else heading
    elif careers:  # everyone who has sat at a match has one, even if nothing was counted
        heading = _(
            "No match has been played to a win here yet. One that is ended early does not count."
        )
    else:
        heading = _("No match has been finished here yet.")
    own = [person for person in ranked if person == asker and person not in shown]
    where, keyboard = _turning(len(ranked), PLAYERS_A_PAGE, page, TopTap, audience)
    note = _(
        "<i>In order of rating, which rises most for beating strong players. A match is rated if "
        "it began with a person in every seat.</i>"
    )
    keyboard.append(_periods(0, month, audience))
    lines = [heading, *_places(shown, careers, audience)]
    return Screen(compose(lines, _places(own, careers, audience), [*where, note]), keyboard)


def _periods(period: int, month: int, audience: Audience) -> list[Button]:
    """`month` is today's."""
    _ = audience.translator
    return [
        # Translators: a button, up to 11 letters.
        choice(_("Month"), not is_year(period), SeasonTap(month)),
        # Translators: a button, up to 11 letters.
        choice(_("Year"), period > 0 and is_year(period), SeasonTap(month // 100)),
        # Translators: a button, up to 11 letters.
        choice(_("All time"), not period, TopTap(0)),
    ]


def season_top(
    season: Season, asker: Key | None, page: int, month: int, audience: Audience
) -> Screen:
    _, ranked, period = audience.translator, season.ranked, season.period
    shown = page_of(ranked, PLAYERS_A_PAGE, page)
    listed = [*shown, *(t for t in ranked if t.person == asker and t not in shown)]
    lines = [
        place_mark(sum(other.merit > tally.merit for other in ranked), ranked[0].wins > 0)
        + f" {name}: "
        + _won(tally.wins, tally.matches, f"<b>{tally.wins}</b>", _)
        + f" · {_points(tally.points, _)}"
        for tally, name in zip(
            listed, seat_names([t.person for t in listed], audience), strict=True
        )
    ]
    where, keyboard = _turning(
        len(ranked), PLAYERS_A_PAGE, page, partial(SeasonTap, period), audience
    )
    title = f"🏅 <b>{period_text(period, _).capitalize()}</b>"
    title += f" · {escape(tidy(audience.title, 32))}" if audience.private else ""
    around = [
        button(arrow.format(period_text(other, _)), SeasonTap(other))
        for arrow, other in (("« {}", season.earlier), ("{} »", season.later))
        if other
    ]
    text = compose(
        # Translators: in that month or year.
        [title, *(lines or [_("No match was played to a win then.")])],
        [*where, _("<i>In order of wins, and then of the points scored.</i>")],
    )
    return Screen(
        text, [row for row in (around, *keyboard, _periods(period, month, audience)) if row]
    )
