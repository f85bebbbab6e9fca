"""A deal that was played again: both results, side by side."""

from bot.i18n.translator import Translator
from bot.screens.text.phrases import signed
from bot.table.views import Rerun, Result


def verdict(rerun: Rerun, _: Translator) -> str:
    if rerun.now is None:
        return _("That hand was left unfinished.")
    if (gain := rerun.now.lead - rerun.then.lead) == 0:
        return _("Against the others, your side did just as well as the first time.")
    if gain > 0:
        return _("Against the others, your side did {n} points better than the first time.", n=gain)
    return _("Against the others, your side did {n} points worse than the first time.", n=-gain)


def comparison(rerun: Rerun, players: int, _: Translator) -> list[tuple[str, ...]]:
    """Rows of three cells, under a heading. None until the hand is over."""
    if rerun.now is None:
        return []

    def cells(result: Result) -> list[str]:
        ours = [signed(result.ours)] if players == 4 else []
        return [signed(result.own), *ours, signed(result.theirs), signed(result.lead)]

    sides = [_("Us"), _("Them")] if players == 4 else [_("Best rival")]
    titles = [_("You"), *sides, _("Lead")]
    rows = zip(titles, cells(rerun.then), cells(rerun.now), strict=True)
    return [("", _("Then"), _("Now")), *rows]
