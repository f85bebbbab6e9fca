"""Who may use the bot at all: its owners, the door, and the links that open it."""
