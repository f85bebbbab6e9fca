"""A person's turn: the draft, and what it offers in the chat and on the live table."""
