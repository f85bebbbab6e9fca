"""The Bot API: its client, its errors and its updates."""
