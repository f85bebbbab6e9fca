"""A player's statistics and a group's table."""

from collections.abc import Mapping

from bot.screens.screen import Audience, Screen, Spare, compose
from bot.screens.text.names import seat_names
from bot.screens.text.phrases import figure
from bot.table.careers import Career
from bot.table.people import Key

TOP, RIVALS = 15, 12
_MEDALS = ("🥇", "🥈", "🥉")


def career_lines(career: Career, audience: Audience) -> list[str | Spare]:
    _ = audience.translator
    rivals = sorted(career.opponents, key=lambda key: -sum(career.opponents[key]))[:RIVALS]
    partner = career.best_partner
    whom = list(dict.fromkeys([*rivals, *filter(None, [partner])]))
    names = dict(zip(whom, seat_names(whom, audience), strict=True))
    lines: list[str | Spare] = [
        _("Matches: {matches} · wins: {wins}", matches=career.matches, wins=career.wins)
    ]
    if career.rated:
        lines.append(_("Rating: {rating}", rating=career.rating))
    if career.best_hand is not None:
        mean, best = figure(round(career.points / career.hands)), figure(career.best_hand)
        lines += [
            _("Hands: {hands} · points a hand: {mean}", hands=career.hands, mean=mean),
            _("Best hand: {best}", best=best),
            _("Closes: {n} · in hand: {in_hand}", n=career.closes, in_hand=career.closes_in_hand),
        ]
    if partner:
        won, lost = career.partners[partner]
        lines.append(
            _(
                "Best partner: {name} ({won} won, {lost} lost)",
                name=names[partner],
                won=won,
                lost=lost,
            )
        )
    for rival in rivals:
        won, lost = career.opponents[rival]
        lines.append(
            Spare(
                _("Against {name}: {won} won, {lost} lost", name=names[rival], won=won, lost=lost),
                1,
            )
        )
    return lines


def stats(careers: list[tuple[str, Career]], audience: Audience) -> Screen:
    """Each career comes with its heading, in HTML."""
    _ = audience.translator
    if not careers:
        return Screen(_("No figures yet: they are counted when a match ends."))
    return Screen(
        compose(*([f"📈 <b>{title}</b>", *career_lines(c, audience)] for title, c in careers))
    )


def ranking(careers: Mapping[Key, Career]) -> list[Key]:
    """The rated first, by rating; then the others, by wins."""

    def merit(person: Key) -> tuple[bool, int, int, int]:
        career = careers[person]
        return career.rated > 0, career.rating, career.wins, -career.matches

    return sorted((key for key in careers if careers[key].matches), key=merit, reverse=True)


def top_lines(careers: Mapping[Key, Career], audience: Audience, most: int = TOP) -> list[str]:
    _ = audience.translator
    whom = [person for person in ranking(careers) if person in audience.names][:most]
    lines = [_("🏅 <b>The group's table</b>")] if whom else []
    for place, (person, name) in enumerate(zip(whom, seat_names(whom, audience), strict=True)):
        career = careers[person]
        mark = "•" if not career.rated else _MEDALS[place] if place < 3 else f"{place + 1}."
        rating = f"<b>{career.rating}</b>" if career.rated else _("not rated")
        won = _("won {wins} of {matches}", wins=career.wins, matches=career.matches)
        lines.append(f"{mark} {name}: {rating} · {won}")
    return lines


def top(careers: Mapping[Key, Career], audience: Audience) -> Screen:
    _ = audience.translator
    lines = top_lines(careers, audience) or [_("No match has been finished here yet.")]
    note = _("<i>A match is rated if it began with a person in every seat and was finished.</i>")
    return Screen(compose(lines, [note]))
