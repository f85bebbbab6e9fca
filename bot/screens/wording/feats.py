"""The feats, by name."""

from collections.abc import Sequence

from bot.i18n.translator import Translator
from bot.screens.audience import Audience
from bot.screens.wording.names import plain_names
from bot.screens.wording.text import Text, fill
from bot.table.stats import feats
from bot.table.views import Feat, FinishedHandView


def feat_names(_: Translator) -> dict[Feat, str]:
    return {
        # Translators: this and the next eleven name feats, or achievements. A close in hand is
        # opening and closing in a single turn.
        "close_in_hand": _("A close in hand"),
        "close_without_wilds": _("A close with no wild laid"),
        "red_threes": _("All four red threes"),
        "big_hand": _.ngettext("{n} point in one hand", "{n} points in one hand", feats.BIG_HAND),
        "big_pile": _.ngettext(
            "A pile of {n} card taken", "A pile of {n} cards taken", feats.BIG_PILE
        ),
        "long_run": _.ngettext("A run of {n} card", "A run of {n} cards", feats.LONG_RUN),
        "win": _("A first match won"),
        # Translators: "hard" is their level.
        "win_against_hard": _("A win against hard computers"),
        "comeback": _.ngettext(
            "A win from {n} point behind", "A win from {n} points behind", feats.FAR_BEHIND
        ),
        # Translators: a feat: a match won with the most points in each of its hands.
        "sweep": _("Every hand of a match won"),
        "daily_above_hard": _("The hard computer beaten at the day's deal"),
        # Translators: played on so many days in a row.
        "daily_streak": _.ngettext(
            "The day's deal, {n} day running", "The day's deal, {n} days running", feats.LONG_STREAK
        ),
    }


def new_feats(hand: FinishedHandView, audience: Audience) -> Sequence[Text]:
    """A line for each feat that someone has earned for the first time with this hand."""
    _ = audience.translator
    names, named = plain_names([each.person for each in hand.feats], audience), feat_names(_)
    # Translators: {feat} is a feat's name, such as "A close in hand".
    line = _("🎖 {name} earns a feat: **{feat}**")
    return [
        fill(line, name=name, feat=named[each.feat])
        for name, each in zip(names, hand.feats, strict=True)
    ]
