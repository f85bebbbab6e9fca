"""The people around a match: lobby, seats, drafts, clocks and votes."""
