"""Rhum for Telegram. The game alone, `bot.rhum`, is the public Python interface."""
