"""The house rules in words."""

from bot.i18n.translator import Translator
from bot.rhum.faults import N_
from bot.rhum.rules import CHOICES, Rules

_WORDING = {
    ("twos", "spades_diamonds"): N_("Wild twos: ♤ and ♦"),
    ("twos", "all"): N_("Wild twos: all four suits"),
    ("wilds", "half"): N_("Wilds: up to half a meld"),
    ("wilds", "one"): N_("Wilds: one in a meld"),
    ("wilds", "any"): N_("Wilds: any number"),
    ("ace", "both"): N_("Ace: high or low"),
    ("ace", "high"): N_("Ace: high only"),
    ("sets", "any"): N_("Sets: suits may repeat"),
    ("sets", "distinct_suits"): N_("Sets: no suit twice"),
    ("sets", "distinct_to_lay"): N_("Sets: repeats only by adding"),
    ("empty_stock", "reshuffle"): N_("Empty stock: reshuffle the pile"),
    ("empty_stock", "end"): N_("Empty stock: the hand ends"),
}


def rule_text(rules: Rules, name: str, _: Translator) -> str:
    if name == "target":
        return _("First to {target}", target=rules.target)
    return _(_WORDING[name, getattr(rules, name)])


def changed(rules: Rules) -> list[str]:
    return [name for name, values in CHOICES.items() if getattr(rules, name) != values[0]]
