"""The settings of a home's time zone and quiet hours."""

from bot.i18n.translator import Translator
from bot.screens.callback_data import SetTap, SettingsTap
from bot.screens.live.lobby import after, choice
from bot.screens.screen import Button, Screen, button, compose, in_rows
from bot.screens.text.phrases import quiet_text
from bot.table.nights import city
from bot.table.people import DAWNS, DUSKS, Options

_ZONES = ("Europe/Rome", "Europe/London", "America/New_York", "America/Los_Angeles")


def nights(options: Options, _: Translator) -> Screen:
    text = compose(
        [_("🌙 <b>Nights</b>"), quiet_text(options, _)],
        [
            _(
                "In quiet hours the 1-hour and 24-hour clocks stand still, and messages come "
                "without sound. The time zone also says when a month ends, for /top."
            )
        ],
        [_("For another zone, send its city, like <code>/timezone Sao Paulo</code>.")],
    )

    def hours(label: str, dusk: int, dawn: int) -> Button:
        return button(label, SetTap("quiet", f"{dusk}.{dawn}", "nights"))

    zones = [
        choice(
            city(zone, _.language),
            zone == options.zone,
            SetTap("zone", zone.partition("/")[2], "nights"),
        )
        for zone in _ZONES
    ]
    rows = [[hours(_("Quiet hours: off"), 23, 8)]]
    if options.quiet:
        dusk, dawn = options.quiet
        rows = [
            [
                hours(_("From {hour}:00 ↻", hour=dusk), after(dusk, DUSKS), dawn),
                hours(_("Until {hour}:00 ↻", hour=dawn), dusk, after(dawn, DAWNS)),
            ],
            [button(_("Quiet hours: on"), SetTap("quiet", "off", "nights"))],
        ]
    return Screen(text, [*rows, *in_rows(zones, 2), [button(_("« Back"), SettingsTap(""))]])
