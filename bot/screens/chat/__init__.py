"""Views as Telegram messages: HTML, buttons and pictures."""
