"""Names, cards and rules, as they are written in any message."""
