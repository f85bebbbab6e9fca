"""A player who knows only what is on the screen, in English."""

import re

CARD = re.compile(r"✓*(?:(?:10|[2-9JQKA])[♤♥♦♧♡♢]|🃏)")
_IN_ORDER_OF_LIKING = (
    "Next hand",
    "✂️",
    "Take with",
    "Take pile",
    "Draw two",
    "Lay all",
    "Yes, discard",
    "Discard ",
)


def either_way(label):
    """Matches a label whether its red suits are solid or, on a coloured button, hollow."""
    return re.compile(re.escape(label).replace("♥", "[♥♡]").replace("♦", "[♦♢]"))


def card_buttons(message):
    return [b for b in message.buttons if CARD.match(b.text) and "→" not in b.text]


def seals_in(*messages):
    """The seals that these messages carry in their links."""
    links = (entity.url or "" for message in messages for entity in message.entities)
    return re.findall(r"start=([0-9a-f]{64})\b", " ".join(links))


def next_tap(message, rng):
    """The button to tap on a private message, or None if it asks for nothing."""
    for liked in _IN_ORDER_OF_LIKING:
        for button in message.buttons:
            if button.text.removeprefix("🏁 ").startswith(liked):
                return button
    cards = card_buttons(message)
    if any(button.text.startswith("✓") for button in cards):
        return message.button("Clear")
    plain = [button for button in cards if not re.search("[★💯🃏]", button.text)]
    return rng.choice(plain or cards) if cards else None


def turn_message(user, title=""):
    """The newest private message that waits for this person, at the table of that group."""
    pattern = re.compile(rf"\A(Your turn|Your cut|Next) · {re.escape(title)}")
    return user.chat.find(
        lambda m: pattern.match(m.text) and (m.text[0] == "Y" or m.find("Next hand"))
    )
