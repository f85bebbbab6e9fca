"""Views as their readers see them, in each language: in the chat, and on the live table."""
