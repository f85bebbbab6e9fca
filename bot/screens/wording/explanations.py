"""A computer's word to its partner, on something that it did in the hand."""

from bot.computer.explanations import Explanation
from bot.i18n.translator import Translator
from bot.screens.wording.phrases import row
from bot.screens.wording.text import Text, fill


def explanation_text(explanation: Explanation, _: Translator) -> Text:
    cards, kept = row(explanation.cards), row(explanation.kept)
    return fill(_template(explanation, _), cards=cards, kept=kept)


def _template(explanation: Explanation, _: Translator) -> str:
    match explanation.reason:
        case "to_close":
            # Translators: a computer explains itself to its partner, in this text and those after
            # it. To throw is to discard, and {cards} is one card. Computers have men's and women's
            # names: guess no gender.
            return _("I threw {cards} to close the hand.")
        case "nothing_else":
            return _("I threw {cards} because I had only wilds or red threes left.")
        case "threat":
            return _.ngettext(
                "I threw {cards} so as not to be caught with it: someone had only {n} card left.",
                "I threw {cards} so as not to be caught with it: someone had only {n} cards left.",
                explanation.count,
                cards="{cards}",
            )
        case "no_meld":
            return _("I threw {cards}: I had no other three for it, and it could have cost us 100.")
        case "race":
            return _("I put off closing: with those scores, playing on gave us a better chance.")
        case "partner":
            # Translators: a computer, to its partner. Guess the gender of neither.
            return _.ngettext(
                "I put off closing: you still held {n} card, which would have cost us.",
                "I put off closing: you still held {n} cards, which would have cost us.",
                explanation.count,
            )
        case "more_points":
            return _("I put off closing: I expected us to gain more by playing on.")
        case "kept_other":
            # Translators: {cards} and {kept} are cards, as symbols. Guess no gender.
            return _("I could have added {cards}, but I threw it so that I could keep {kept}.")
        case "in_hand":
            # Translators: to keep back is not to lay. Here {cards} may be several. Guess no
            # gender.
            return _("I kept {cards} back, hoping to close in hand.")
        case "pile":
            return _("I kept {cards} back, with an eye on the pile.")
        case "no_hurry":
            return _("I kept {cards} back: nobody was near closing, so it could wait.")
