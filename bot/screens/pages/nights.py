"""The settings of a home's time zone and quiet hours."""

from bot.i18n.translator import Translator
from bot.screens.audience import Audience
from bot.screens.callback_data import SetTap, SettingsTap
from bot.screens.live.lobby import after, choice
from bot.screens.screen import Button, Keyboard, Screen, button, compose, escape, in_rows
from bot.screens.text.names import tidy
from bot.screens.text.phrases import quiet_text
from bot.table.nights import local
from bot.table.people import DAWNS, DUSKS, USUAL_NIGHT, Options
from bot.table.zones import city

_ZONES = ("Europe/Rome", "Europe/London", "America/New_York", "America/Los_Angeles")


def _zones(offered: tuple[str, ...], chosen: str, _: Translator) -> Keyboard:
    keys = [
        choice(city(zone, _.language), zone == chosen, SetTap("zone", _named(zone), "nights"))
        for zone in offered
    ]
    return in_rows(keys, 2)


def _named(zone: str) -> str:
    return zone.partition("/")[2]


def _hours(label: str, dusk: int, dawn: int) -> Button:
    return button(label, SetTap("quiet", f"{dusk}.{dawn}", "nights"))


def _circle(audience: Audience) -> str:
    """In private, where someone may be in several."""
    return f"<b>{escape(tidy(audience.title, 32))}</b>" if audience.private else ""


def _elsewhere(_: Translator) -> str:
    return _("Somewhere else? Send your city, like <code>/timezone Sao Paulo</code>.")


def nights(options: Options, date: float, audience: Audience) -> Screen:
    _ = audience.translator
    now = _("It is {time} there now.", time=local(options, date).strftime("%H:%M"))
    text = compose(
        [_circle(audience), _("🌙 <b>Nights</b>"), quiet_text(options, _), now],
        [
            _(
                "In quiet hours the 1-hour and 24-hour clocks stand still, and messages come "
                "without sound. The time zone also says when a month ends, for /top."
            )
        ],
        [_elsewhere(_)],
    )
    rows = [[_hours(_("Quiet hours: off"), *USUAL_NIGHT)]]
    if options.quiet:
        dusk, dawn = options.quiet
        rows = [
            [
                _hours(_("From {hour}:00 ↻", hour=dusk), after(dusk, DUSKS), dawn),
                _hours(_("Until {hour}:00 ↻", hour=dawn), dusk, after(dawn, DAWNS)),
            ],
            [button(_("Quiet hours: on"), SetTap("quiet", "off", "nights"))],
        ]
    back = [button(_("« Back"), SettingsTap(""))]
    return Screen(text, [*rows, *_zones(_ZONES, options.zone, _), back])


def nights_question(options: Options, audience: Audience) -> Screen:
    _, (dusk, dawn) = audience.translator, USUAL_NIGHT
    question = _(
        "🌙 <b>Shall the clock stand still at night?</b> Then nobody misses a turn between "
        "{dusk}:00 and {dawn}:00.",
        dusk=dusk,
        dawn=dawn,
    )
    no = [button(_("No, let it run"), SetTap("quiet", "off", "nights"))]
    if options.zone != Options().zone:
        yes = _hours(_("Yes, {city} time", city=city(options.zone, _.language)), dusk, dawn)
        return Screen(compose([_circle(audience), question]), [[yes], no])
    text = compose(
        [_circle(audience), question], [_("For yes, tap your time zone."), _elsewhere(_)]
    )
    return Screen(text, [*_zones(_ZONES, "", _), no])
