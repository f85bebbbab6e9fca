"""An evening: rounds at several tables, with one list of players and one standings."""
