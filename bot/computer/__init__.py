"""Computer players and hints. They are given a seat's view and nothing more."""
