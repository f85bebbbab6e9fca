"""How a try at the day's deal has gone."""

from bot.i18n.translator import Translator
from bot.screens.wording.text import Bold, Text, joined
from bot.table.views import Try


def streak_text(days: int, _: Translator) -> str:
    # Translators: the days in a row on which the reader has played the day's deal.
    return _.ngettext("🔥 {n} day running", "🔥 {n} days running", days)


def try_text(daily: Try, _: Translator) -> Text:
    if daily.result is None:
        return ("📅 ", Bold((_("Your try was left unfinished."),)))
    gain = daily.result.lead - daily.hard.lead
    if gain > 0:
        # Translators: the reader's result, beside that of the level "hard" on the same cards.
        verdict = _.ngettext(
            "{n} point better than the hard computer!",
            "{n} points better than the hard computer!",
            gain,
        )
    elif gain < 0:
        verdict = _.ngettext(
            "{n} point short of the hard computer.", "{n} points short of the hard computer.", -gain
        )
    else:
        verdict = _("Just as good as the hard computer.")
    # Translators: the reader's rank among those who have played the day's deal.
    place = _("Place {place} of {among} so far", place=daily.place, among=daily.among)
    streak = streak_text(daily.streak, _)
    standing = [(place,)] * (daily.among > 1) + [(streak,)] * (daily.streak > 0)
    return joined("\n", (("📅 ", Bold((verdict,))), joined(" · ", standing)))
