"""A pack's seal, folded away until it is asked for."""

from bot.i18n.translator import Translator


def folded_seal(seal: str, hand: int, _: Translator) -> str:
    # A folded quotation shows three lines, so the digits begin on the fourth.
    title = _("🔏 Seal of hand {n}", n=hand)
    why = _("The pack is fixed before the cut.\nCheck it later with /export.")
    return f"<blockquote expandable>{title}\n{why}\n<code>{seal}</code></blockquote>"
