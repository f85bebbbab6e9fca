"""The Bot API server: what the bot talks to."""
