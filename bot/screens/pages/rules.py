"""How to play, by the rules of the reader's table."""

from bot.rhum.rules import Rules
from bot.screens.audience import Audience
from bot.screens.callback_data import LessonTap, RulesTap
from bot.screens.screen import Screen, as_html, button, compose, escape, link_button
from bot.screens.text.rules import changed, rule_sections


def rules_page(page: int, rules: Rules, where: str, audience: Audience) -> Screen:
    """`where` names the table, for a player who may sit at several."""
    _ = audience.translator
    sections = rule_sections(rules, _)
    pages = len(sections)
    page %= pages
    heading, text = sections[page]
    title = _("📖 Rhum, page {n} of {pages}", n=page + 1, pages=pages)
    title += f" · {escape(where)}" if where else ""
    special = changed(rules) and page < pages - 1
    note = _("<i>These pages follow this table's house rules.</i>") if special else ""
    turning = [
        button(_("« Back"), RulesTap((page - 1) % pages)),
        button(_("Next »"), RulesTap((page + 1) % pages)),
    ]
    guide = _("🎓 Play the guided hand")
    lesson = (
        button(guide, LessonTap())
        if audience.private
        else link_button(guide, audience.link("lesson"))
    )
    return Screen(
        compose([title], [f"<b>{heading}</b>", as_html(text)], [note]), [turning, [lesson]]
    )
