"""Looking back on a finished hand: its review, its turns one by one, and its deal played again."""
