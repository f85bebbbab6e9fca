"""The settings of a group, a circle or a player, and a home's time zone and quiet hours."""

from bot.i18n import LANGUAGES
from bot.i18n.translator import Translator
from bot.rhum.faults import N_
from bot.rhum.rules import CHOICES
from bot.screens.audience import Audience
from bot.screens.chat.callback_data import CircleTap, SetTap, SettingsTap, tap_for
from bot.screens.chat.live.lobby import after, choice
from bot.screens.chat.screen import Button, Keyboard, Screen, button, compose, escape, in_rows
from bot.screens.wording.names import tidy
from bot.screens.wording.phrases import clock_text, command_label, quiet_text
from bot.screens.wording.rules import changed, rule_text
from bot.table.nights import local
from bot.table.people import (
    CLOCKS,
    DAWNS,
    DUSKS,
    USUAL_NIGHT,
    Circle,
    Group,
    Options,
    Person,
    Profile,
)
from bot.table.views import TableView
from bot.table.zones import city

_LANGUAGES = {code: language.name for code, language in LANGUAGES.items()}
_SWITCHES = {
    # Translators: a button, up to 16 letters. It shows a setting as it stands.
    ("ideas", True): N_("Ideas: on"),
    # Translators: a button, up to 16 letters. It shows a setting as it stands.
    ("ideas", False): N_("Ideas: off"),
    # Translators: a button, up to 16 letters. It shows a setting as it stands.
    ("pictures", True): N_("Pictures: on"),
    # Translators: a button, up to 16 letters. It shows a setting as it stands.
    ("pictures", False): N_("Pictures: off"),
}


def _switch(name: str, on: bool, _: Translator) -> Button:
    return button(_(_SWITCHES[name, on]), SetTap(name, str(int(not on)), ""))


def setting_text(name: str, profile: Profile, _: Translator) -> str:
    """One setting as it now stands."""
    options = profile.options
    if name in CHOICES:
        return rule_text(options.rules, name, _)
    if name == "clock":
        return f"⏱ {clock_text(options.clock, _)}"
    if name in ("zone", "quiet"):
        return quiet_text(options, _)
    if name == "language":
        # Translators: a button, up to 12 letters. In place of a language: follow Telegram's.
        return _LANGUAGES.get(profile.language or "", _("As Telegram"))
    if name == "order" and isinstance(profile, Person):
        # Translators: a button, up to 16 letters. So is the next. A rank is 7, Q, K and so on.
        return _("Sort by suit") if profile.order == "suit" else _("Sort by rank")
    return _(
        _SWITCHES[(name, options.ideas) if name == "ideas" else ("pictures", profile.pictures)]
    )


def settings(page: str, profile: Profile, view: TableView | None, audience: Audience) -> Screen:
    _, options = audience.translator, view.options if view else profile.options
    # Translators: a button, up to 16 letters. It opens the quiet hours and the time zone.
    nights = button(_("🌙 Nights »"), SettingsTap("nights"))
    if isinstance(profile, Group) and view and view.playing:
        text = _(
            "⚙️ <b>Settings</b> change between matches. During one, any player can set the nights, "
            "and a majority can change the turn clock:"
        )
        clocks = [
            choice(
                command_label(c, _), c.command.value == options.clock, tap_for(view.id, c.command)
            )
            for c in view.listed("clock")
        ]
        return Screen(text, [*in_rows(clocks, 3), [nights]])
    if page == "rules":
        return _house_rules(options, _)
    if page == "language" and not isinstance(profile, Circle):
        return _language_picker(profile, _)
    # Translators: a button, up to 22 letters. Leave "changed" out if it does not fit.
    house = _.ngettext(
        "House rules ({n} changed) »", "House rules ({n} changed) »", len(changed(options.rules))
    )
    house_button = button(
        # Translators: a button, up to 20 letters. The variants that this table plays by.
        house if changed(options.rules) else _("House rules »"),
        SettingsTap("rules"),
    )
    if isinstance(profile, Person):
        text = _("⚙️ <b>Your settings</b>\nThe house rules here are for your practice matches.")
        return Screen(text, [*_personal(profile, _), [house_button]])
    text = _(
        "⚙️ <b>Settings of this group</b>\nAn admin or a seated player can change them. "
        "⏱ is the time for each turn."
    )
    clocks = [
        choice(f"⏱ {clock_text(clock, _)}", clock == options.clock, SetTap("clock", str(clock), ""))
        for clock in CLOCKS
    ]
    pages = [house_button, nights]
    ideas = _switch("ideas", options.ideas, _)
    if isinstance(profile, Circle):  # each member has their own language and pictures
        # Translators: {place} is a title, which cannot be declined.
        text = _(
            "⚙️ <b>Settings of {place}</b>\nIts admin or a seated player can change them. "
            "⏱ is the time for each turn.",
            place=escape(tidy(audience.title, 32)),
        )
        return Screen(
            text, [*in_rows([*clocks, ideas], 2), pages, [button(_("Circle"), CircleTap())]]
        )
    return Screen(
        text,
        [
            [_language_button(_)],
            *in_rows(clocks, 2),
            [
                _switch("pictures", profile.pictures, _),
                ideas,
            ],
            pages,
        ],
    )


def _language_button(_: Translator) -> Button:
    """The globe is for someone who cannot read the present language."""
    return button(f"🌐 {_LANGUAGES[_.language]} »", SettingsTap("language"))


def _language_picker(profile: Profile, _: Translator) -> Screen:
    personal = isinstance(profile, Person)
    chosen = (profile.language or "auto") if personal else _.language

    def key(code: str, name: str) -> Button:
        return choice(name, code == chosen, SetTap("language", code, ""))

    keys = [key(code, _LANGUAGES[code]) for code in sorted(_LANGUAGES, key=_LANGUAGES.__getitem__)]
    back = [button(_("« Back"), SettingsTap(""))]
    if personal:
        rows = [*in_rows(keys, 2), [key("auto", _("As Telegram"))], back]
        return Screen(_("🌐 <b>Your language</b>"), rows)
    text = _("🌐 <b>Language of this group</b>\nIn private, each player has their own.")
    return Screen(text, [*in_rows(keys, 2), back])


def _personal(person: Person, _: Translator) -> Keyboard:
    orders = {"suit": _("Sort by suit"), "rank": _("Sort by rank")}
    return [
        [_language_button(_)],
        [
            choice(text, order == person.order, SetTap("order", order, ""))
            for order, text in orders.items()
        ],
        [_switch("pictures", person.pictures, _)],
    ]


def _house_rules(options: Options, _: Translator) -> Screen:
    rules = options.rules
    rows = [
        [
            button(
                f"{rule_text(rules, name, _)} ↻",
                SetTap(name, str(after(getattr(rules, name), values)), "rules"),
                "primary" if name in changed(rules) else None,
            )
        ]
        for name, values in CHOICES.items()
    ]
    text = compose(
        [_("⚙️ <b>House rules</b>"), _("Tap one to change it. Blue ones differ from the default.")]
    )
    return Screen(text, [*rows, [button(_("« Back"), SettingsTap(""))]])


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
    """The circle's name, shown in private, where someone may be in several."""
    return f"<b>{escape(tidy(audience.title, 32))}</b>" if audience.private else ""


def _elsewhere(_: Translator) -> str:
    # Translators: keep the city's name as it is.
    return _("For another place, send a command like <code>/timezone Sao Paulo</code>.")


def nights(options: Options, date: float, audience: Audience) -> Screen:
    _ = audience.translator
    # Translators: in the chosen time zone. {time} is like 21:30.
    now = _("It is {time} there now.", time=_.date(local(options, date), "Hm"))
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
    # Translators: a button, up to 28 letters. It shows the setting as it stands.
    rows = [[_hours(_("Quiet hours: off"), *USUAL_NIGHT)]]
    if options.quiet:
        dusk, dawn = options.quiet
        rows = [
            [
                # Translators: a button, up to 16 letters. {hour} is 0 to 23.
                _hours(_("From {hour}:00 ↻", hour=dusk), after(dusk, DUSKS), dawn),
                # Translators: a button, up to 16 letters. {hour} is 0 to 23.
                _hours(_("Until {hour}:00 ↻", hour=dawn), dusk, after(dawn, DAWNS)),
            ],
            # Translators: a button, up to 28 letters. It shows the setting as it stands.
            [button(_("Quiet hours: on"), SetTap("quiet", "off", "nights"))],
        ]
    back = [button(_("« Back"), SettingsTap(""))]
    return Screen(text, [*rows, *_zones(_ZONES, options.zone, _), back])


def nights_question(options: Options, audience: Audience) -> Screen:
    _, (dusk, dawn) = audience.translator, USUAL_NIGHT
    # Translators: {dusk} and {dawn} are hours, 0 to 23.
    question = _(
        "🌙 <b>Shall the clock stand still at night?</b> Then nobody misses a turn between "
        "{dusk}:00 and {dawn}:00.",
        dusk=dusk,
        dawn=dawn,
    )
    # Translators: a button, up to 28 letters.
    no = [button(_("No, let it run"), SetTap("quiet", "off", "nights"))]
    if options.zone != Options().zone:
        # Translators: a button: the time zone of that city, whose name cannot be declined.
        yes = _hours(_("Yes, {city} time", city=city(options.zone, _.language)), dusk, dawn)
        return Screen(compose([_circle(audience), question]), [[yes], no])
    text = compose(
        [_circle(audience), question], [_("For yes, tap your time zone."), _elsewhere(_)]
    )
    return Screen(text, [*_zones(_ZONES, "", _), no])
