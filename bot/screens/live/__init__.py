"""The messages that are edited as a table changes: one in its group, one for each player."""
