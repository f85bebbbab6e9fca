"""A person's turn: the draft, what it offers, and moves that are typed."""
